"""Finds where each field of a card lies on its face.

Themes and layers mark a field's box. In any other template, a field is found by its words or its picture.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardgen.assets import system_fonts
from cardgen.assets.icons import is_picture
from cardgen.faces.face import Face
from cardgen.model.card import BUILT_IN, Card
from cardgen.model.typed import Flag, shown
from cardgen.problems import Mistake
from cardgen.rulebook.writer import Writer
from cardgen.support.cache import digest
from cardgen.text.card_text import card_html
from cardgen.weasy.library import weasyprint

_PRINTED = ("name", "type", "pile", "text", "flavor", "value", "icon", "image", "tags")
_LETTER = re.compile(r"[^\W_]")


class Area(NamedTuple):
    """Shares of the face's width and height, from its top left corner."""

    left: float
    top: float
    right: float
    bottom: float
    is_picture: bool = False


class _Part(NamedTuple):
    kind: str
    value: str
    field: str
    area: Area


class _Letter(NamedTuple):
    part: int
    area: Area
    opens_word: bool
    closes_word: bool


def _parts_of(writer: Writer, face: Face) -> list[_Part]:
    cache, key = writer.store.cache, digest("face parts", system_fonts.fingerprint(), face.key, face.html)
    if (known := cache.get(key)) is None:
        weasyprint()
        from cardgen.weasy.face_parts import face_parts

        known = json.dumps(face_parts(face.html, writer.faces.css, writer.faces.assets, face.size)).encode()
        cache.put(key, known)
    return [
        _Part(kind, value, field, Area(left, top, right, bottom, kind == "picture"))
        for kind, value, field, (left, top, right, bottom) in json.loads(known)
    ]


def _around(areas: Iterable[Area]) -> Area:
    lefts, tops, rights, bottoms, pictures = zip(*areas, strict=True)
    return Area(min(lefts), min(tops), max(rights), max(bottoms), any(pictures))


def _size(area: Area) -> float:
    return (area.right - area.left) * (area.bottom - area.top)


def _letters_of(text: str) -> str:
    return "".join(_LETTER.findall(text.casefold()))


class FieldBoxes:
    def __init__(self, writer: Writer, card: Card, face: Face) -> None:
        self.writer, self.card, self.face = writer, card, face
        self._parts = _parts_of(writer, face)
        self._letters: list[_Letter] = []
        self._text = "".join(self._spell(number, part) for number, part in enumerate(self._parts))
        self._claimed: set[int] = set()

    def _spell(self, number: int, part: _Part) -> str:
        """Notes where each letter of a line lies, as if all were equally wide."""
        text = part.value.casefold() if part.kind == "text" else ""
        left, top, right, bottom, _ = part.area
        step = (right - left) / (len(text) or 1)
        for at in (match.start() for match in _LETTER.finditer(text)):
            area = Area(left + at * step, top, left + (at + 1) * step, bottom)
            before, after = text[max(at - 1, 0) : at], text[at + 1 : at + 2]
            self._letters.append(_Letter(number, area, not before.isalnum(), not after.isalnum()))
        return _letters_of(text)

    @property
    def printed(self) -> list[Area]:
        """Every line of words and every icon."""
        return [part.area for part in self._parts if part.kind in ("text", "icon")]

    def fields(self) -> dict[tuple[str, ...], Area]:
        """Each printed field's area. Fields that share one marked box share a key."""
        if any(part.field for part in self._parts):
            return self._marked()
        names = [name for name in self.card.fields if self._is_printed(name)]
        # Longer texts choose first, so that a name is not found within the sentence that mentions it.
        names.sort(key=lambda name: -len(self._words_of(name)))
        return {(name,): area for name in names if (area := self.find(name, again=False))}

    def _marked(self) -> dict[tuple[str, ...], Area]:
        runs: dict[str, list[Area]] = {}
        # Words come first, since a layer's frame or backdrop may depend on a field that is also spelt out.
        for part in sorted(self._parts, key=lambda part: part.kind in ("picture", "box")):
            areas = runs.setdefault(part.field, [])
            # A field that is printed twice, as an index is, is pointed out where it first stands.
            if not areas or (part.kind in ("text", "icon") and _touches(_around(areas), part.area)):
                areas.append(part.area)
        found: dict[tuple[str, ...], Area] = {}
        for field, areas in runs.items():
            taken = {name for names in found for name in names}
            if names := tuple(n for n in field.split() if n not in taken and self._is_printed(n)):
                found[names] = _around(areas)
        return found

    def _is_printed(self, name: str) -> bool:
        return name in self.card.fields and (name in _PRINTED or name not in BUILT_IN)

    def find(self, name: str, again: bool = True) -> Area | None:
        """The area of a field, or else of these very words. With `again`, even within another field."""
        value = self.card.fields.get(name)
        if value is None:
            return self._words(name, again)
        if isinstance(value, Flag | bool):
            return self._words(name, again) if value else None
        if name == "image" or (name != "icon" and is_picture(shown(value))):
            return self._picture(shown(value), name == "image")
        icon = self._largest(p.area for p in self._parts if p.kind == "icon" and p.value == shown(value))
        if name == "icon":
            return icon
        if (whole := self._words(self._words_of(name), again)) or not isinstance(value, tuple):
            return whole or icon
        return next(filter(None, (self._words(shown(item), again) for item in value)), None)

    def _words_of(self, name: str) -> str:
        deck, text = self.writer.deck, shown(self.card.fields[name])
        text = {"type": deck.types, "pile": deck.piles}.get(name, {}).get(text, text)
        return card_html(text, deck, self.writer.icons).striptags()

    def _largest(self, areas: Iterable[Area]) -> Area | None:
        return max(areas, key=_size, default=None)

    def _picture(self, file: str, or_any: bool) -> Area | None:
        pictures = [part for part in self._parts if part.kind == "picture"]
        address = None
        with suppress(Mistake):
            address = self.writer.store.picture(file, self.face.size)
        found = self._largest(part.area for part in pictures if part.value == address)
        # At another resolution the same file has another address.
        return found or self._largest(part.area for part in pictures if or_any and _size(part.area) < 0.9)

    def _words(self, words: str, again: bool) -> Area | None:
        wanted = _letters_of(words)
        places = [
            range(match.start(), match.start() + len(wanted))
            for match in (re.finditer(f"(?={re.escape(wanted)})", self._text) if wanted else ())
        ]
        if wanted.isascii():  # other scripts may have no spaces between their words
            places = [
                p for p in places if self._letters[p[0]].opens_word and self._letters[p[-1]].closes_word
            ]
        free = [place for place in places if self._claimed.isdisjoint(place)]
        best = max(free or (places if again else []), key=self._prominence, default=None)
        if best is None:
            return None
        self._claimed.update(best)
        if self._fills_lines(best):
            return self._with_icons(_around(self._parts[self._letters[at].part].area for at in best))
        return _around(self._letters[at].area for at in best)

    def _with_icons(self, area: Area) -> Area:
        """Takes in an icon that stands right beside the words, so that no line is drawn over it."""
        icons = (part.area for part in self._parts if part.kind == "icon")
        level = (icon for icon in icons if area.top < (icon.top + icon.bottom) / 2 < area.bottom)
        return _around([area, *(i for i in level if max(i.left - area.right, area.left - i.right) < 0.04)])

    def _fills_lines(self, place: Sequence[int]) -> bool:
        letters = self._letters
        ends = ((place[0], place[0] - 1), (place[-1], place[-1] + 1))
        return all(
            not 0 <= beyond < len(letters) or letters[beyond].part != letters[at].part for at, beyond in ends
        )

    def _prominence(self, place: Sequence[int]) -> tuple[bool, float]:
        area = self._letters[place[0]].area
        return self._fills_lines(place), round(area.bottom - area.top, 3)


def _touches(one: Area, other: Area) -> bool:
    """Whether the second goes on from the first, on its line or on the next."""
    if other.top - one.bottom > 0.08 or one.top - other.bottom > 0.08:
        return False
    return other.top >= one.bottom - 0.01 or max(other.left - one.right, one.left - other.right) < 0.25
