"""Turns a card list's rows into card fields, keeping a column that only looks built-in as the designer's own.

`Size: Large` and `Color: Colorless` are facts about a game, and not a card size or a colour.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from cardgen.model.card import BUILT_IN
from cardgen.model.colors import given_color
from cardgen.model.reading.card_fields import field_value, has_expression
from cardgen.problems import Level, Mistake, Problem, quoted
from cardgen.source.lists.card_list import CardList, ListedCards
from cardgen.source.lists.columns import free_name
from cardgen.source.lists.formula_errors import blanked_cells
from cardgen.source.lists.words import is_picture
from cardgen.source.values import Map, Node, Scalar, Seq


def _is_file(text: str) -> bool:
    return is_picture(text) and "://" not in text


def _is_icon(text: str) -> bool:
    if _is_file(text):
        return True
    import material_design_icons_pack as pack

    return text.isascii() and pack.get_icon(re.sub("[_ ]", "-", text.lower())) is not None


# What each of these fields must hold, and a test of it where reading the field does not refuse the rest.
_KINDS: dict[str, tuple[str, Callable[[str], bool] | None]] = {
    "size": ("a card size", None),
    "shape": ("a card shape", None),
    "landscape": ("true or false", None),
    "provisional": ("true or false", None),
    "lint": ("a mapping of rules", None),
    "tags": ("a list of words", None),
    "color": ("a colour", lambda text: given_color(text) is not None),
    "icon": ("a Material icon or a picture file", _is_icon),
    "image": ("a picture file", _is_file),
    "face": ("a picture file", _is_file),
    "back": ("a picture file or `none`", lambda text: _is_file(text) or text.lower() == "none"),
    "template": ("a template", lambda text: text == "front" or text.endswith((".html", ".htm", ".jinja"))),
    **dict.fromkeys(("id", "name", "type", "pile", "text", "flavor", "value_label"), ("text", None)),
}
_DECK_DEFINES = ("icon", "template")


def label_plain_list(tree: Map, problems: list[Problem]) -> None:
    """Where the deck is only a card list, labels its own fields as their headers are written."""
    if not isinstance(cards := tree.get("cards"), ListedCards):
        return
    settle(cards.source, problems)
    fields = Map(tree.position)
    for name, label in labels(cards.source).items():
        position = cards.source.columns[name][0].position
        fields.put(name, field := Map(position))
        field.put("label", Scalar(label, position, True))
    if fields and "fields" not in tree:
        tree.put("fields", fields)


def labels(cards: CardList) -> dict[str, str]:
    """The headers that say more than their fields' names do, as `VP` and `Coût` do."""
    headers = {name: columns[0].header for name, columns in cards.columns.items()}
    return {
        name: header
        for name, header in headers.items()
        if header and name not in BUILT_IN and "." not in name
        and header not in (name, name.replace("_", " ").capitalize())
    }  # fmt: skip


def settle(cards: CardList, problems: list[Problem]) -> dict[str, str]:
    """Turns a list's columns into card fields, once, and notes which columns were used.

    A column whose cells do not suit the built-in field of its name becomes `own_NAME`.
    Gives those new names by their old.
    """
    renamed: dict[str, str] = {}
    if cards.settled:
        return renamed
    cards.settled = True
    for name in [name for name in cards.columns if name in _KINDS and name not in cards.given]:
        if name in _DECK_DEFINES and not cards.alone:
            continue
        cells = [cell for row in cards.rows if (cell := row.get(name)) is not None]
        misfits, why = _misfits(name, cells)
        if name == "template" and not misfits:
            misfits, why = _absent_templates(cells, Path(cards.position.file).parent)
        # Under a deck, a few odd values are more likely slips, and each is an error at its row.
        # So it is with art, where a column of file names is plainly meant as such.
        if not misfits or ((not cards.alone or name == "image") and 2 * len(misfits) <= len(cells)):
            continue
        renamed[name] = own = free_name(f"own_{name}", cards.columns)
        message = f"{cards.columns[name][0].label} is kept as a field of your own, `{own}`, because {why}"
        level: Level = (
            "note" if len(misfits) == len(cells) or name in ("id", "icon", "template") else "warning"
        )
        hint = f"to use it as the card's {name}, mend its values" if level == "warning" else ""
        problems.append(Problem("list", message, misfits[0].position, hint, level))
        cards.rename(name, own)
    for name, columns in cards.columns.items():
        problems += [blanked_cells(column, name) for column in columns if column.errors]
    if cards.columns:
        problems.append(cards.note())
    if any(name.partition(".")[0] == "back" for name in cards.columns):
        for row in cards.rows:
            _gather_back(row)
    return renamed


def _misfits(name: str, cells: list[Scalar | Seq | Map]) -> tuple[list[Scalar | Seq | Map], str]:
    """The cells that the built-in field could not hold, and the reason for the first."""
    misfits = [cell for cell in cells if not (has_expression(cell) or _fits(name, cell))]
    if misfits:
        first = quoted(misfits[0], 30) if isinstance(misfits[0], Scalar) else "a list or mapping"
        return misfits, f"{first} is not {_KINDS[name][0]}"
    if name != "id":
        return [], ""
    uses = Counter(map(str, cells))
    repeats = [cell for cell in cells if uses[str(cell)] > 1 and not has_expression(cell)]
    return repeats, f"{quoted(repeats[0], 30)} is on more than one card" if repeats else ""


def _absent_templates(cells: list[Scalar | Seq | Map], home: Path) -> tuple[list[Scalar | Seq | Map], str]:
    """A list that was made for another tool names that tool's files."""
    names = {str(cell) for cell in cells} - {"front"}
    absent = {name for name in names if not os.path.isfile(home / name.replace("\\", "/"))}
    misfits = [cell for cell in cells if str(cell) in absent]
    return misfits, f"there is no template {quoted(misfits[0], 30)} beside the list" if misfits else ""


def _fits(name: str, cell: Node) -> bool:
    if isinstance(cell, Scalar):
        return _KINDS[name][0] == "text" or _text_fits(name, str(cell))
    if name in ("name", "text", "flavor"):
        return isinstance(cell, Seq)  # more likely `[Action]` without quotes, which is reported later
    return isinstance(cell, Map) if name == "back" else _is_read(name, cell)


@lru_cache(maxsize=1024)
def _text_fits(name: str, text: str) -> bool:
    test = _KINDS[name][1]
    return test(text) if test else _is_read(name, text)


def _is_read(name: str, cell: object) -> bool:
    try:
        field_value(name, cell)
    except Mistake:
        return False
    return True


def _gather_back(row: Map) -> None:
    """A picture under `back` is the back's face, and a column such as `back.text` is one of its fields."""
    given, back = row.get("back"), Map(row.position)
    if isinstance(given, Map):
        back = back.overlaid(given)
    elif is_picture(given):
        back.put("face", given)
    for key in [key for key in row if key.startswith("back.")]:
        back.put(key.removeprefix("back."), row.pop(key))
    if back:
        row.put("back", back)
