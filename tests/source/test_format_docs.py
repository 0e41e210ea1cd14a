"""The reference pages name every key, and their examples load."""

import re
from pathlib import Path

import pytest
from list_files import cards_of

from cardgen.model.card import BUILT_IN
from cardgen.model.measures import CARD_SIZES
from cardgen.model.spec.card_list import FromSpec
from cardgen.model.spec.deck import DeckSpec
from cardgen.source.lists.words import meanings

DOCS = Path(__file__).parents[2] / "docs"
FORMAT = (DOCS / "deck-format.md").read_text(encoding="utf-8")
LISTS = (DOCS / "card-lists.md").read_text(encoding="utf-8")


def test_every_key_is_in_the_reference():
    assert [key for key in [*DeckSpec.known_keys(), *BUILT_IN, *CARD_SIZES] if f"`{key}`" not in FORMAT] == []
    assert [key for key in FromSpec.known_keys() if f"| `{key}` |" not in LISTS] == []


@pytest.mark.parametrize(
    "example", re.findall(r"```yaml\n(.*?)```", FORMAT, re.DOTALL), ids=lambda text: text[:5]
)
def test_the_examples_pass_their_checks(write, cardgen_cli, example):
    result = cardgen_cli("check", write(example))
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("field", ["name", "count", "text", "type", "flavor"])
def test_the_headers_in_the_manual_are_known(field):
    headers = (
        re.search(rf"^\| `{field}` \| (.*) \|$", LISTS, re.MULTILINE)[1].partition(", and ")[0].split(", ")
    )
    assert [header for header in headers if field not in meanings(header)] == []


def test_the_shapes_in_the_manual_are_read(write):
    shapes = re.findall(r"^\| [A-Z][^|]* \| `([\[{].*Ambush.*)` \|$", LISTS, re.MULTILINE)
    assert len(shapes) == 7
    for shape in shapes:
        assert cards_of(write(shape, "cards.yaml"))[0]["name"] == "Ambush"
