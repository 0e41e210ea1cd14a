import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from cardgen.model.loader import load_deck
from cardgen.reports.schema import deck_schema
from cardgen.support.shipped_files import shipped

COPY = Path(__file__).parents[2] / "docs" / "deck.schema.json"
VALIDATOR = Draft7Validator(deck_schema())


class Yaml12(yaml.SafeLoader):
    """The core schema of YAML 1.2, as editors read it: `off` and `12:30` are text, and so are dates."""

    yaml_implicit_resolvers = {}  # noqa: RUF012


for tag, pattern in {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?[0-9]+",
    "float": r"[-+]?(\.[0-9]+|[0-9]+\.[0-9]*)([eE][-+]?[0-9]+)?",
    "merge": r"<<",
}.items():
    Yaml12.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"^(?:{pattern})$"), None)
Yaml12.add_constructor("tag:yaml.org,2002:int", lambda loader, node: int(node.value))


def with_text_keys(node):
    if isinstance(node, dict):
        return {str(key): with_text_keys(value) for key, value in node.items()}
    return list(map(with_text_keys, node)) if isinstance(node, list) else node


def faults(text):
    return [error.message for error in VALIDATOR.iter_errors(with_text_keys(yaml.load(text, Yaml12)))]


def test_the_copy_in_the_repository_is_current(cardgen_cli):
    advice = "run: cardgen schema > docs/deck.schema.json"
    assert cardgen_cli("schema").stdout == COPY.read_text(encoding="utf-8"), advice


def test_it_is_a_schema_with_a_description_for_every_key():
    schema = deck_schema()
    Draft7Validator.check_schema(schema)
    parts = {"deck": schema, **schema["definitions"]}
    keys = {
        (name, key): field
        for name, part in parts.items()
        for key, field in part.get("properties", {}).items()
    }
    assert {("CardFields", "count"), ("Card", "from"), ("FromSpec", "sheet"), ("PrintSpec", "paper")} <= set(
        keys
    )
    assert [key for key, field in keys.items() if not field.get("description")] == []


def test_every_shipped_deck_fits():
    files = [*shipped("decks").rglob("*.yaml"), *shipped("templates").rglob("deck.yaml")]
    texts = {file: file.read_text(encoding="utf-8") for file in files}
    decks = {file: text for file, text in texts.items() if re.search("^(title|extends):", text, re.MULTILINE)}
    assert decks
    assert {file: found for file, text in decks.items() if (found := faults(text))} == {}


RIGHT = [
    "title: 1984\nversion: 1.10\nplayers: 2+\nsize: Mini Euro\ncolour: teal\nsubtitle:",
    "format: 1\nplayers: 3\nsize: 2.5 x 3.5in\nshape: hex\nback: none\nlint: {unused: off}",
    "values: {n: 2}\ncards: [{count: '{{ n }}', landscape: yes, tags: [a, 1], cost: {gold: 2}}]",
    "cards: [&raid {name: No, value: +2, text: }, {<<: *raid, back: {template: front, name: B}}]",
    "cards: [{each: {n: [1, 2]}}, {each: [{name: A}, {name: B, count: 2}]}]",
    "cards: [{from: named.csv}, {from: {file: cards.csv, columns: {name: 1}, header: no}, type: a}]",
    "types: {a: , b: {label: Bee, color: red}}\npiles: {p: , q: {back: {text: Q}}}",
    "composition: {total: 1, value: {1: 0, 2-3: 0+}}\nfields: {value: {range: 1-5, required: false}}",
    "setup: [{deal: all}, {place: players - 1, from: {name: A}}]\nchecks: [{that: true, level: warning}]",
    "rules: [{title: A, sections: [{title: B, text: C, related: A}]}]\nfaq: [{q: Why, a: No}]",
    "print: {paper: letter, layout: duplex, bleed: 3, low_ink: true}",
    "print: {paper: A4, layout: Duplex, offset: [1, -0.5], margin: 5mm}",
    "extends: base.yaml\ntables: {t: {rows: [[1, 3]]}}\nglossary: {Old: }",
]
WRONG = [
    "titel: Duel",
    "format: 2",
    "players: two",
    "size: pocker",
    "cards: {name: A}",
    "cards: [Raid]",
    "cards: [{count: -1}]",
    "cards: [{count: 1.5}]",
    "cards: [{count: three}]",
    "cards: [{cuont: 3}]",
    "cards: [{text: {coin}}]",
    "cards: [{landscape: maybe}]",
    "cards: [{back: blue}]",
    "cards: [{lint: {overflow: quiet}}]",
    "cards: [{each: {n: 1}}]",
    "cards: [{from: {sheet: A}}]",
    "cards: [{from: {file: cards.csv, shet: A}}]",
    "types: {a: {count: many}}\ncards: [{type: a}]",
    "piles: {p: {lable: P}}",
    "composition: {type: {a: lots}}",
    "composition: {type: 3}",
    "setup: [{deal: 1, place: 1}]",
    "setup: [{from: {type: a}}]",
    "checks: [{why: Because}]",
    "tables: {t: {rows: [[1]]}}",
    "rules: [{text: Untitled}]",
    "rules: [{title: A, text: B, file: c.md}]",
    "fields: {value: {type: int}}",
    "print: {layout: duplx}",
]


@pytest.mark.parametrize("text", RIGHT + WRONG)
def test_the_schema_and_the_loader_agree(write, text):
    write("Raid\n", "cards.csv")
    write("name\nWall\n", "named.csv")
    write("tables: {t: {columns: [a, b], rows: []}}\nglossary: {Old: Gone}", "base.yaml")
    whole = text if "cards:" in text else f"{text}\ncards: [{{name: A}}]"
    problems = [problem for problem in load_deck(write(whole)).problems if problem.level != "note"]
    assert (bool(faults(whole)), bool(problems)) == (text in WRONG, text in WRONG), (faults(whole), problems)
