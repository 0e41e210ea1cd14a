"""The reference covers every rule, is up to date, and its examples give just what they say."""

import ast
import re
from pathlib import Path

import pytest
from PIL import Image

import cardgen
from cardgen.checks.catalog import RULES
from cardgen.pipeline.options import BuildOptions
from cardgen.problems import DeckError
from cardgen.reports.rule_reference import rule_reference
from cardgen.tasks.check import check
from cardgen.tasks.export import ExportOptions, export_deck

PROJECT = Path(__file__).parents[2]
BLOCK = re.compile(r"(?:`([\w./]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
COMMENT = re.compile(r"  (?:#|/\*|<!--) (error|warning|note)(?:: (.*?))?(?: \*/| -->)?$")
# The place of the rule among the arguments of each call that takes one.
RULE_ARGUMENT = {"Problem": 0, "Mistake": 2, "UnknownName": 2, "OverLimit": 2, ".at": 1}


def test_the_page_is_up_to_date():
    page = (PROJECT / "docs/rule-reference.md").read_text(encoding="utf-8")
    assert page == rule_reference(), "run: python -m cardgen.reports.rule_reference > docs/rule-reference.md"


def rule_expressions(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            name = node.func.id if isinstance(node.func, ast.Name) else f".{getattr(node.func, 'attr', '')}"
            place = RULE_ARGUMENT.get(name)
            yield from node.args[place : place + 1] if place is not None else ()
            yield from (keyword.value for keyword in node.keywords if keyword.arg == "rule")
        elif isinstance(node, ast.Assign) and re.search(r"(?i)(^|\.)_?rule$", ast.unparse(node.targets[0])):
            yield node.value


def words_in(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return {node.value}
    choices = node.values if isinstance(node, ast.BoolOp) else []
    choices = [node.body, node.orelse] if isinstance(node, ast.IfExp) else choices
    return set().union(*map(words_in, choices))


def test_the_catalog_holds_exactly_the_rules_that_the_source_reports():
    trees = [ast.parse(path.read_bytes()) for path in (PROJECT / "cardgen").rglob("*.py")]
    reported = set().union(*(words_in(node) for tree in trees for node in rule_expressions(tree)))
    assert {word for word in reported if re.fullmatch("[a-z-]+", word)} == set(RULES)


def problems_for(rule, path):
    output = path.parent.parent / "output"
    try:
        if rule.id == "paper":
            cardgen.build(path, output)
        if rule.id == "preflight":
            return export_deck(path, ExportOptions("tgc", BuildOptions(output=output, jobs=1))).problems
        return check(
            path, render=rule.package == "layout", proofread=rule.package == "proofreading", jobs=1
        ).faults
    except DeckError as error:
        return error.problems


# No deck can show `preview`, which reports faults of the machine.
@pytest.mark.parametrize("rule", [r for r in RULES.values() if r.id != "preview"], ids=lambda rule: rule.id)
def test_an_example_gives_the_problems_that_it_shows(rule, write):
    expected = []
    for name, language, text in BLOCK.findall(rule.manual):
        if language == "text":
            expected += [(f, int(n), *rest) for f, n, *rest in re.findall(r"(.*?):(\d+): (\w+): (.*)", text)]
            continue
        path = write(text, name or "deck.yaml")
        for number, line in enumerate(text.splitlines(), 1):
            expected += [(path.name, number, *found) for found in COMMENT.findall(line)]
    assert expected, "a rule's docstring holds an example"
    path = write(BLOCK.search(rule.manual)[3])
    Image.new("RGB", (100, 100)).save(path.parent / "small.png")

    problems = check(path).problems if rule.levels == ("note",) else problems_for(rule, path)
    problems = sorted(problems, key=lambda p: (Path(p.file).name, p.line))
    assert [(Path(p.file).name, p.line, p.level) for p in problems] == [e[:3] for e in sorted(expected)]
    for problem, (*_, start) in zip(problems, sorted(expected), strict=True):
        assert (problem.rule, problem.message[: len(start)]) == (rule.id, start)
        assert problem.level in rule.levels
