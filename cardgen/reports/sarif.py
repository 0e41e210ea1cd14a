"""Turns problems into a SARIF 2.1.0 log, for code scanning."""

from __future__ import annotations

import re
from collections.abc import Sequence
from urllib.parse import quote

from cardgen.checks.catalog import RULES, Rule
from cardgen.checks.checked import Checked, faults_of
from cardgen.problems import Problem
from cardgen.reports.excerpts import Excerpts
from cardgen.reports.repository import repository_path
from cardgen.support.safe_text import json_text
from cardgen.version import __version__

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def sarif(results: Sequence[Checked]) -> str:
    problems, excerpts = faults_of(results), Excerpts()
    # A clean run still names every rule, which tells a reader what was looked for.
    driver = {"name": "cardgen", "version": __version__, "rules": [_rule(rule) for rule in RULES.values()]}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(problem, excerpts) for problem in problems],
    }
    return json_text({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _literal(text: str) -> str:
    """Doubles each brace, since SARIF takes a single one for a placeholder such as `{0}` (section 3.11.5)."""
    return text.replace("{", "{{").replace("}", "}}")


def _rule(rule: Rule) -> dict[str, object]:
    # The example is left out, and so are the words that lead into it.
    prose = " ".join(rule.manual.partition("```")[0].split())
    prose = re.sub(r"(?<=\.) [^.]*(\.\w+[^.]*)*:$", "", prose)
    return {
        "id": rule.id,
        "shortDescription": {"text": _literal(rule.summary)},
        "fullDescription": {"text": _literal(prose)},
        "help": {"text": _literal(prose), "markdown": _literal(rule.manual)},
        "defaultConfiguration": {"level": rule.levels[0]},
    }


def _result(problem: Problem, excerpts: Excerpts) -> dict[str, object]:
    path = repository_path(problem.file)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    # GitHub asks for all four corners, also where there is no line to quote, as in a workbook.
    start, end = max(problem.column, 1), max(problem.column, 1) + 1
    excerpt = excerpts.at(problem.position, problem.message)
    if excerpt and excerpt.end > excerpt.start:
        start, end = excerpt.start + 1, excerpt.end + 1
    line = max(problem.line, 1)
    region = {"startLine": line, "startColumn": start, "endLine": line, "endColumn": end}
    return {
        "ruleId": problem.rule,
        "level": problem.level,
        "message": {"text": _literal(problem.message + (f"\nhint: {problem.hint}" if problem.hint else ""))},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    }
