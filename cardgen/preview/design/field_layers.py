"""Turns what a theme prints for one field into the layer that prints it alike."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from cardgen.assets import colors
from cardgen.faces.themed.contents import Contents
from cardgen.faces.themed.design import Rect
from cardgen.faces.themed.figures import Placed
from cardgen.model.deck import Deck
from cardgen.model.expressions.evaluator import FUNCTIONS
from cardgen.model.typed import is_number, shown
from cardgen.placement.items import Item
from cardgen.placement.placement import Placement

Entry = dict[str, Any]

_TAKEN = {"card", "deck", "look", "back", "index", "item", "players", "range", "namespace", "self", "loop"}
_TAKEN |= {"and", "or", "not", "in", "is", "if", "else", "true", "false", "none", *FUNCTIONS}
_LABELS = {"type": "look.type_label", "pile": "look.pile_label"}


def quote(value: object) -> str:
    """As a value in an expression."""
    if is_number(value):
        return shown(value)
    return "'" + re.sub(r"['\\]", r"\\\g<0>", shown(value)).replace("\n", "\\n") + "'"


def reference(deck: Deck, name: str) -> str:
    """How an expression names a field. It goes through `card` where the bare name would not do."""
    if not (name.isidentifier() and name.isascii()):
        return f"card[{quote(name)}]"
    return (
        f"card.{name}" if name in _TAKEN or name in deck.spec.values or name in deck.spec.formulas else name
    )


def expression_for(deck: Deck, name: str) -> str:
    return f"{{{{ {_LABELS.get(name) or reference(deck, name)} }}}}"


def literal(text: str) -> str:
    """Writes text so that a layer prints it as it is, even where it holds `{{`."""
    return f"{{{{ {quote(text)} }}}}" if re.search(r"\{[{%#]", text) else text


def box(rect: Rect) -> list[float]:
    return [round(side, 1) for side in rect]


class FieldLayers:
    """Makes the layers for the fields of cards that will share one layer file."""

    def __init__(self, placement: Placement, alike: Sequence[Contents]) -> None:
        self.placement, self.deck, self.alike = placement, placement.deck, alike

    def _items(self, name: str) -> list[tuple[Contents, Item]]:
        placed = ((each, item) for each in self.alike for items in each.items.values() for item in items)
        return [(each, item) for each, item in placed if item.field == name]

    def first_at(self, place: str) -> str | None:
        """The first field that any of the cards prints in a place."""
        return next((item.field for each in self.alike for item in each.at(place)), None)

    def all_at(self, place: str) -> list[Item]:
        """One item for each field that any of the cards prints in a place."""
        return list({item.field: item for each in self.alike for item in each.at(place)}.values())

    def condition(self, name: str) -> Entry:
        """`when`, unless every card prints the field."""
        printing = {each for each, _ in self._items(name)}
        if len(printing) == len(self.alike):
            return {}
        blank = dict.fromkeys(
            quote(e.fields[name]) for e in self.alike if e not in printing and name in e.fields
        )
        field = reference(self.deck, name)
        return {"when": f"{field} not in [none, {', '.join(blank)}]" if blank else f"{field} is not none"}

    def by_value(self, name: str, part: str, place: str) -> str | None:
        """An item's icon or colour: one for all cards, or else an expression that looks it up."""
        items = ((each, item) for each in self.alike for item in each.at(place) if item.field == name)
        found = {shown(each.fields[name]): getattr(item, part) for each, item in items if getattr(item, part)}
        if len(set(found.values())) < 2:
            return next(iter(found.values()), None)
        pairs = ", ".join(f"{quote(value)}: {quote(each)}" for value, each in found.items())
        return f"{{{{ {{{pairs}}}[{reference(self.deck, name)}] }}}}"

    def value(self, item: Item) -> str:
        ticked = item.text.startswith("{check") and item.text != shown(
            self._items(item.field)[0][0].fields[item.field]
        )
        return item.text if ticked else expression_for(self.deck, item.field)

    def line(self, place: str) -> str:
        """The fields of a place, with a dot between those that a card has."""
        items = self.all_at(place)
        parts = []
        for item in items:
            lead = " ".join(filter(None, (item.icon and f"{{{item.icon}}}", item.label)))
            field = _LABELS.get(item.field) or reference(self.deck, item.field)
            if item.text == item.label or (len(items) == 1 and not lead):
                parts.append(field)
            else:
                parts.append(f"({quote(lead + ' ')} ~ {field} if {field} is not none)" if lead else field)
        parts += ["look.number"] * (place == "footer" and self.deck.spec.numbered)
        if len(parts) < 2:
            return f"{{{{ {parts[0]} }}}}" if parts else ""
        return f"{{{{ [{', '.join(parts)}] | reject('none') | join(' · ') }}}}"

    def _stack(self, placed: Placed, parts: list[Entry], down: bool) -> Entry:
        name = placed.item.field
        entry = {"name": name, "box": box(placed.rect), **self.condition(name)}
        entry |= {"font": "narrow", "size": placed.size, "bold": True, "line_height": 1, "wrap": False}
        entry |= {"align": "center", "valign": "middle"}
        if len(parts) == 1 and "text" in parts[0]:
            return {"name": name, **parts[0], **entry}
        return entry | {"stack": "down" if down else "across", "gap": 0, "group": parts}

    def _pips(self, item: Item) -> Entry:
        return {"icon": item.icon, "repeat": expression_for(self.deck, item.field)}

    def badge(self, placed: Placed, colored: Entry, takes_color: bool) -> Entry:
        item, upright = placed.item, placed.corner.startswith("top") or placed.item.kind == "index"
        parts: list[Entry] = [{"text": self.value(item)}] if item.pips is None else [self._pips(item)]
        if item.icon and item.pips is None:
            parts.insert(int(upright), {"icon": item.icon, "size": round(placed.size * 0.66, 1)})
            parts[int(upright)] |= (
                {"color": colors.on_white(item.color)} if item.color and not takes_color else {}
            )
        if item.label:
            label = "{{ value_label }}" if item.field == "value" else literal(item.label)
            parts = parts if upright or len(parts) == 1 else [{"stack": "across", "gap": 0, "group": parts}]
            parts.append({"text": label, "size": 6, "wrap": True})
        entry = self._stack(placed, parts, upright or bool(item.label)) | colored
        if takes_color and item.color:
            entry |= {"fill": self.by_value(item.field, "color", placed.corner) or item.color}
            entry |= {"color": colors.ink_on(item.color)}
        turned = item.kind == "index" and placed.corner.startswith("bottom")
        return entry | ({"name": f"{item.field} turned", "rotate": 180} if turned else {})

    def stat(self, placed: Placed, ink: str, quiet: str) -> Entry:
        item = placed.item
        color = colors.on_white(item.color) if item.color and quiet == "deep" else quiet
        heading: list[Entry] = [{"icon": item.icon, "size": 10}] if item.icon and item.pips is None else []
        heading += [{"text": literal(item.label), "size": 6.25}] * bool(item.label)
        if len(heading) > 1:
            heading = [{"stack": "across", "gap": 0, "size": 6.25, "group": heading}]
        value: Entry = {"text": self.value(item)}
        if item.pips is not None:
            value = {"stack": "across", "gap": 0, "size": placed.size * 0.8, "group": [self._pips(item)]}
        return self._stack(placed, [*(h | {"color": color} for h in heading), value], True) | {"color": ink}

    def running(self, items: Sequence[Item], strip: Rect, ink: str) -> Entry:
        """The figures that a card has, one after another."""
        parts = []
        for item in items:
            lead = " ".join(filter(None, (item.icon and f"{{{item.icon}}}", literal(item.label))))
            text = f"{lead} ".lstrip().replace(" ", "\u00a0") + f"**{self.value(item)}**"
            parts.append({"name": item.field, "text": text, **self.condition(item.field)})
        style = {"font": "narrow", "size": 9, "color": ink, "align": "center", "valign": "middle"}
        return {"name": "figures", "box": box(strip), **style, "stack": "across", "gap": 3, "group": parts}

    def paragraphs(self, size: float, quiet: str) -> list[Entry]:
        items: dict[tuple[str, bool], Item] = {}
        for each in self.alike:
            items |= {(item.field, item.kind == "heading"): item for item in each.body}
        order = {"keyword": 0, "text": 1, "flavor": 3}
        entries = []
        for item in sorted(items.values(), key=lambda item: order.get(item.kind, 2)):
            text, values = (
                expression_for(self.deck, item.field),
                [e.fields.get(item.field) for e in self.alike],
            )
            parts = (part for value in values for part in (value if isinstance(value, tuple) else (value,)))
            if item.kind == "text" and any(isinstance(part, dict | tuple) for part in parts):
                # Only the theme knows how to write nested values as lines.
                text = f"{{% for each in look.places.text if each.field == {quote(item.field)} %}}"
                text += "{{ each.value }}{% endfor %}"
            entry: Entry = {"name": item.field, "text": text}
            if item.kind == "heading":
                entry = {"text": literal(item.text), "bold": True, **self.condition(item.field)}
            elif item.label:
                entry["text"] = f"**{literal(item.label)}{':' * (item.kind != 'option')}** {text}"
                entry |= self.condition(item.field)
            elif item.kind == "item" and all(isinstance(v, tuple | None) for v in values):
                entry |= {"text": "{{ item }}", "repeat": text}
            if item.kind == "option":
                entry |= {
                    "align": "left",
                    "color": "#1c1917",
                    "fill": "wash",
                    "radius": 3,
                    "padding": [2, 0.6],
                }
            entry |= {"bullet": item.icon} if item.icon else {}
            entry |= {"bold": True} if item.kind == "keyword" else {}
            entry |= (
                {"size": round(size * 0.9, 1), "italic": True, "color": quiet}
                if item.kind == "flavor"
                else {}
            )
            entries.append(entry)
        return entries
