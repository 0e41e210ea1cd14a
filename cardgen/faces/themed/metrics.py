"""Estimates how much room a text takes, from the widths of its font's letters. It lays nothing out."""

from __future__ import annotations

import json
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from cardgen.assets.game_icons import glyph_path
from cardgen.support.cache import Cache

PT = 25.4 / 72  # mm
_SAFETY = 1.03  # for bold words, and for rounding
_ICON, _ICON_WIDTH = "\ufffc", 1.25
_UNSEEN = re.compile(r"\*\*+|(?<![\w*])\*(?=\w)|(?<=\S)\*(?![\w*])|^#{1,4} ", re.MULTILINE)
_WORD = re.compile(
    r"[\u2e80-\ua4cf\uf900-\ufaff\uff00-\uffef][、。」）ー]?|[^\s\u2e80-\ua4cf-]*-|[^\s\u2e80-\ua4cf]+| "
)


def _stamp(font: Path) -> str:
    status = font.stat()
    return f"{font} {status.st_size} {status.st_mtime_ns}"


def _outline(font: Path, letter: str) -> str:
    from fontTools.ttLib import TTFont

    with TTFont(font, lazy=True, fontNumber=0) as file:
        name = file.getBestCmap().get(ord(letter))
        return glyph_path(file.getGlyphSet(), name, 20) if name else ""


def _advances(font: Path, cache: Cache) -> dict[str, float]:
    key = f"letter widths {_stamp(font)}"
    if (known := cache.get(key)) is None:
        from fontTools.ttLib import TTFont

        with TTFont(font, lazy=True, fontNumber=0) as file:
            em, widths = file["head"].unitsPerEm, file["hmtx"]
            letters = {chr(code): name for code, name in file.getBestCmap().items() if code < 0x2200}
            known = json.dumps({c: round(widths[name][0] / em, 3) for c, name in letters.items()}).encode()
        cache.put(key, known)
    return dict(json.loads(known))


class _Widths(dict[str, float]):
    """The widths of letters and words, in em. A letter that the font lacks gets a usual width."""

    def __missing__(self, word: str) -> float:
        if len(word) != 1:
            width = sum(self[letter] for letter in word)
        elif unicodedata.combining(word):
            width = 0
        else:
            wide = unicodedata.east_asian_width(word) in "WF"
            width = (
                _ICON_WIDTH
                if word == _ICON or ord(word) > 0x1F000
                else 1
                if wide or word > "\u2190"
                else 0.56
            )
        self[word] = width
        return width


@lru_cache(maxsize=4096)  # the preview measures every card again at each save
def _words_by_line(text: str) -> list[list[str]]:
    plain = _UNSEEN.sub("", re.sub(r"\{[^{}\s]+\}", _ICON, text))
    return [_WORD.findall(line.strip()) for line in re.sub(r"\n\s*\n", "\n\n", plain).split("\n")]


class Font:
    def __init__(self, file: Path, cache: Cache) -> None:
        self._file, self._cache, self._outlines = file, cache, dict[str, str]()
        self._widths = _Widths(_advances(file, cache))
        self._lines: dict[str, list[list[float]]] = {}

    def outline(self, letter: str) -> str:
        """SVG path data that fills a grid of 24 by 24, or nothing if the font lacks the letter."""
        if letter not in self._outlines:
            key = f"letter {_stamp(self._file)} {letter}"
            if (known := self._cache.get(key)) is None:
                self._cache.put(key, known := _outline(self._file, letter).encode())
            self._outlines[letter] = known.decode()
        return self._outlines[letter]

    def _words(self, text: str) -> list[list[float]]:
        """The widths of each line's words. A space is negative, since a line may drop it."""
        if text not in self._lines:
            self._lines[text] = [
                [self._widths[word] * (-1 if word == " " else _SAFETY) for word in line]
                for line in _words_by_line(text)
            ]
        return self._lines[text]

    def width(self, text: str, size: float) -> float:
        return max(sum(map(abs, line)) for line in self._words(text)) * size * PT

    def widest_word(self, text: str, size: float) -> float:
        return max((word for line in self._words(text) for word in line), default=0) * size * PT

    def lines(self, text: str, size: float, width: float) -> float:
        """How many lines the text takes at this width. An empty line counts for the gap that it leaves."""
        room, count = max(width / (size * PT), 1), 0.0
        for line in self._words(text):
            count, used = count + (1 if line else 0.38), 0.0
            for word in line:
                if word > 0 and used and used + word > room:
                    count, used = count + 1, 0
                used += abs(word)
                if used > room and word > room:
                    count, used = count + used // room, used % room
        return count
