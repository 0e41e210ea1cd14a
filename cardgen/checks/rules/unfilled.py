"""A `{{ }}` should stand only where cardgen fills it in, because anywhere else its braces are printed.

cardgen fills it in on the fronts and backs of cards, and in the title, the credits, the components, the
rules, the questions and the meanings in the glossary. It does not fill it in within `values`, tables, labels
or the terms of the glossary.

```yaml
values:
  hand_size: 5
  limit: "{{ hand_size + 2 }}"  # warning: {{ }} is not worked out in `values`
cards: [{name: Raid, text: "Draw {{ hand_size }}, and keep {{ limit }}."}]
```
"""

from __future__ import annotations

from collections.abc import Iterator

from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.problems import Position, Problem
from cardgen.source.values import Map, Node, Scalar, Seq

_HINTS = {
    "values": "to work a value out, write a formula: `formulas: {limit: {is: hand_size + 2}}`",
    "tables": "write the value out, and use lookup() where text needs it too",
}


def check(subject: DeckToCheck) -> Iterator[Problem]:
    for key, position in _places(subject.deck.tree):
        where = f"in `{key}`" if key in (*_HINTS, "labels") else f"in a {key}"
        hint = _HINTS.get(key, "write the words out")
        yield Problem(
            "unfilled", f"{{{{ }}}} is not worked out {where}, so it prints as typed", position, hint
        )


def _places(tree: Map) -> Iterator[tuple[str, Position]]:
    for key in (*_HINTS, "labels"):
        yield from ((key, position) for position in _braces(tree.get(key)))
    for key in ("types", "piles", "fields", "setup"):
        for entry in _items(tree.get(key)):
            for name, label in entry.items() if isinstance(entry, Map) else ():
                if name.lower() == "label":
                    yield from (("label", position) for position in _braces(label))
    if isinstance(terms := tree.get("glossary"), Map):
        yield from (("term", terms.key_position(term)) for term in terms if "{{" in term)


def _items(node: Node) -> list[Node]:
    return list(node.values()) if isinstance(node, Map) else list(node) if isinstance(node, Seq) else []


def _braces(node: Node) -> Iterator[Position]:
    if isinstance(node, Scalar) and "}}" in node.partition("{{")[2]:
        yield node.position
    for item in _items(node):
        yield from _braces(item)
