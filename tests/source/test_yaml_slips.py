"""One slip of the finger on any line of a deck is an error at that line, or changes nothing."""

import random
import shutil

import pytest
import yaml
from list_files import cards_of, error_of

from cardgen.pipeline.checking import check_deck
from cardgen.problems import DeckError, has_errors
from cardgen.source.yaml_file import parse_yaml
from cardgen.support.shipped_files import shipped

DECKS = sorted(shipped("decks").glob("*/deck.yaml"))


def slips_in(text):
    """For each line of structure, every slip that can be made on it, as (kind, the mistyped line)."""
    lines, found = text.split("\n"), {}

    def add(kind, mark, start, end, typed=""):
        line = lines[mark.line]
        found.setdefault(mark.line, []).append((kind, line[:start] + typed + line[end:]))

    for token in yaml.scan(text, yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader):
        start, end = token.start_mark, token.end_mark
        if isinstance(token, yaml.ValueToken):
            add("colon", start, start.column, start.column + 1)
        elif isinstance(token, yaml.BlockEntryToken):
            add("dash", start, start.column, start.column + 2)
            add("dash to space", start, start.column, start.column + 1, " ")
        elif isinstance(token, yaml.ScalarToken) and token.style in ("'", '"'):
            add("quote", end, end.column - 1, end.column)
    for number, slips in found.items():
        slips.append(("tab", "\t" + lines[number].lstrip(" ")))
    return found


def as_lists(tree):
    """One text under these keys means a list of that text."""
    texts = {key: [tree[key]] for key in ("credits", "components") if isinstance(tree.get(key), str)}
    return {**tree, **texts}


def outcome(path, text, tree):
    """The problems of a deck with this text, or None where it means the same as `tree`."""
    problems = []
    try:
        if as_lists(parse_yaml(text, str(path), problems)) == as_lists(tree) and not has_errors(problems):
            return None
    except DeckError as error:
        problems += error.problems
    if not has_errors(problems):
        path.write_text(text, "utf-8")
        problems = check_deck(path).problems
    return problems


def misses(deck, folder, choose):
    """Makes the chosen slips of each line in turn, and gives those that are not blamed on their line."""
    path = shutil.copytree(deck.parent, folder / deck.parent.name) / deck.name
    text = deck.read_text("utf-8")
    tree, lines = parse_yaml(text, str(path), []), text.split("\n")
    for number, slips in slips_in(text).items():
        for kind, line in choose(slips):
            problems = outcome(path, "\n".join([*lines[:number], line, *lines[number + 1 :]]), tree)
            here = [p for p in problems or () if (p.file, p.line) == (str(path), number + 1)]
            if problems is not None and not has_errors(here):
                yield kind, number + 1, line, [p for p in problems if p.level == "error"][:1] or here


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.parent.name)
def test_a_slip_on_any_line_is_blamed_on_that_line(deck, tmp_path):
    chance = random.Random(deck.parent.name)
    assert list(misses(deck, tmp_path, lambda slips: [chance.choice(slips)])) == []


@pytest.mark.parametrize(
    ("lines", "number", "mended"),
    [
        (
            ["- name: A", '  text: "Draw.', "  count: 2", "- name: B", '  color: "#b45309"'],
            3,
            'text: "Draw."',
        ),
        (["- name: A", "  text: 'Draw.", "- name: B", "  text: The players'"], 3, "text: 'Draw.'"),
        (["- name: A", '  text: "Draw.', "- name: B", '  text: A nail of 5"'], 3, 'text: "Draw."'),
        (["- name: A", '  text: "Draw.', "- name: B", '  text: ""'], 3, 'text: "Draw."'),
        (["- name: A", '  text: "Draw', "    two.", "- name: B"], 4, 'two."'),
        (['- {name: "A, count: 2}', '- {name: "B"}'], 2, '- {name: "A", count: 2}'),
        (['- {name: "A, color: "#fff"}', "- {name: B}"], 2, '- {name: "A", color: "#fff"}'),
        (["- name: A", "  count 2", "  text: Draw."], 3, "count: 2"),
        (["- name A", "  count: 2"], 2, "- name: A"),
        (["- name: A", "  text Choose one: draw"], 3, 'text: "Choose one: draw"'),
        (["- name: A", "  back {text: Market}"], 3, "back: {text: Market}"),
        (["- name: A", "  count: 2", "name: B", "  count: 3"], 4, "- name: B"),
        (["- name: A", "  count: 2", "  name: B", "  count: 3"], 4, "- name: B"),
        (["  name: A", "  count: 2", "- name: B"], 2, "- name: A"),
        (["  name: A", "  count: 2"], 2, "- name: A"),
    ],
)
def test_the_hint_is_the_mended_line(write, lines, number, mended):
    error = error_of(write("\n".join(["cards:", *(f"  {line}" for line in lines), ""]).encode()))
    assert error.line == number and f"`{mended}`" in error.hint


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (['text: "Draw', '  two."'], "Draw two."),
        (['text: "Flying.', 'Cost: 2 gold."'], "Flying. Cost: 2 gold."),
        (['text: "Choose one:', "- Draw.", '- Pass."  # new'], "Choose one: - Draw. - Pass."),
        (["text: 'It''s", "  name: yours'"], "It's name: yours"),
        (['text: "Choose: "'], "Choose: "),
        (["text:", '  "Draw, then', '  count: all."'], "Draw, then count: all."),
        (["text:", "  Choose one", "  - or pass"], "Choose one - or pass"),
        (["text: |", '  name: "A', "  - count 2"], 'name: "A\n- count 2'),
    ],
)
def test_text_that_really_runs_over_several_lines_passes(write, lines, text):
    deck = "\n".join(["cards:", "  - name: A", *(f"    {line}" for line in lines), "  - name: B", ""])
    assert [card.get("text") for card in cards_of(write(deck.encode()))] == [text, None]
