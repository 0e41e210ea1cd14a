"""Reads the Iconify sets that a deck names under `icon_sets`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from cardgen.assets.store import file_bytes
from cardgen.model.deck import Deck
from cardgen.problems import Mistake, quoted

_VIEW = {"left": 0, "top": 0, "width": 16, "height": 16}
_MOST_ALIASES = 24


@dataclass(frozen=True, eq=False)
class IconSet:
    prefix: str
    data: dict[str, Any]
    credit: str  # empty where the set does not say who made it

    def _entry(self, name: str) -> dict[str, Any] | None:
        for kind in ("icons", "aliases"):
            if isinstance(listed := self.data.get(kind), dict) and isinstance(listed.get(name), dict):
                return dict(listed[name])
        return None

    def names(self) -> Iterator[str]:
        """The icons' names, with their prefix. A withdrawn icon still draws, but is not listed."""
        for kind in ("icons", "aliases"):
            for name in listed if isinstance(listed := self.data.get(kind), dict) else ():
                if (entry := self._entry(name)) and not entry.get("hidden"):
                    yield f"{self.prefix}:{name}"

    def svg(self, name: str) -> bytes | None:
        """The icon as a drawing of its own, which is as untrusted as any file."""
        chain: list[dict[str, Any]] = []
        while len(chain) < _MOST_ALIASES and (entry := self._entry(name)):
            chain.append(entry)
            if isinstance(entry.get("body"), str):
                with suppress(TypeError, ValueError, OverflowError):
                    return self._drawing(chain)
                break
            name = str(entry.get("parent"))
        return None

    def _drawing(self, chain: list[dict[str, Any]]) -> bytes:
        left, top, width, height = (
            float(next(each[key] for each in (*chain, self.data, _VIEW) if key in each)) for key in _VIEW
        )
        turns = sum(int(entry.get("rotate", 0)) for entry in chain) % 4
        across, down = (-1 if sum(bool(e.get(key)) for e in chain) % 2 else 1 for key in ("hFlip", "vFlip"))
        centre = f"{-left - width / 2:g} {-top - height / 2:g}"
        move = f"rotate({90 * turns}) scale({across} {down}) translate({centre})"
        width, height = (height, width) if turns % 2 else (width, height)
        view = f"{-width / 2:g} {-height / 2:g} {width:g} {height:g}"
        opening = f'<svg xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="{view}">'
        return f'{opening}<g transform="{move}">{chain[-1]["body"]}</g></svg>'.encode(errors="replace")


def _json(path: Path) -> Any:
    data = file_bytes(path)
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def _credit(info: Any) -> str:
    def part(key: str, inner: str) -> str:
        return str(info[key].get(inner) or "") if isinstance(info.get(key), dict) else ""

    if not isinstance(info, dict) or not info.get("name"):
        return ""
    author, licence = part("author", "name"), part("license", "title") or part("license", "spdx")
    return f"{info['name']}{f' by {author}' * bool(author)}{f' ({licence})' * bool(licence)}"[:300]


@lru_cache(maxsize=8)
def _read(path: Path, info: Path | None, changed: object) -> IconSet:
    data = _json(path)
    if not (
        isinstance(data, dict) and isinstance(data.get("prefix"), str) and isinstance(data.get("icons"), dict)
    ):
        hint = "use a set's icons.json, which has `prefix` and `icons`"
        raise Mistake(f"{quoted(path.name)} is not an Iconify set", hint, "schema")
    return IconSet(data["prefix"].lower(), data, _credit(data.get("info") or (info and _json(info))))


def read_set(deck: Deck, name: str) -> IconSet:
    """Reads the set in the deck's file of this name. Raises Mistake."""
    path, info = deck.find(name), None
    with suppress(Mistake):  # the packages on npm keep the credit in a file of its own
        info = deck.root.find("info.json", [path.parent])
    states = [file.stat() for file in (path, info) if file]
    return _read(path, info, tuple((state.st_mtime_ns, state.st_size) for state in states))


def icon_sets(deck: Deck) -> dict[str, IconSet]:
    """The deck's sets by prefix. `references` reports those that cannot be read."""
    sets = {}
    for name in deck.spec.icon_sets:
        with suppress(Mistake):
            found = read_set(deck, name)
            sets[found.prefix] = found
    return sets
