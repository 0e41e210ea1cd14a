"""A whole column of a deck, and what sort of thing it holds."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from cardgen.model.reading.card_fields import list_items
from cardgen.model.typed import Flag, Value, is_number, shown
from cardgen.placement.color_words import named_color
from cardgen.placement.headers import role_of
from cardgen.source.lists import words
from cardgen.source.lists.columns import emoji_name
from cardgen.text.widths import columns_of

_ICON = re.compile(r"\{[^{}\s]+\}")
# 2d6+1, 3/4, 2-5, +2, X, 2WW, 10%, *
_FIGURE = re.compile(
    r"[-+−±×x~<>≤≥$€£]?[\d.,]*\d(?:[dDwW]\d+|\s?[-–/+]\s?[\dX*]+|[A-Z+*%€]){0,5}|[-+]?[dDwW]\d+|\W{1,4}"
)
_ADDRESS = re.compile(
    r"\w+://\S+|www\.\S+|\S+@\S+\.\w+|(?:[A-Za-z]:|\.{0,2})?[^\n]*[/\\][^/\\\n]+\.[A-Za-z]\w{1,4}"
)
_SENTENCE_END = re.compile(r"[.!?。！？…]\W{0,2}$")
_YES, _NO = {"y", "ja", "oui", "sí", "si", "wahr", "vrai", "✓", "✔"}, {"n", "nein", "non", "falsch", "faux"}
NOTHING = {"-", "--", "–", "—", "n/a"}
_MOST_KINDS = 14  # of a few repeated words


def as_flag(value: Value) -> bool | None:
    """None for a value that is neither yes nor no."""
    if isinstance(value, bool | Flag):
        return bool(value)
    word = value.lower() if isinstance(value, str) else ""
    return True if word in _YES else False if word in _NO else None


def is_figure(text: str) -> bool:
    text = _ICON.sub("*", text)
    short = len(text) == 1 or (len(text) <= 3 and text.isupper() and text.isascii())
    return short or words.is_number(text) or (len(text) <= 10 and bool(_FIGURE.fullmatch(text)))


@dataclass(frozen=True)
class Column:
    name: str
    header: str
    values: tuple[Value, ...]  # of the filled cells
    cards: int  # with those that leave it blank
    printed: bool = True  # false where each card prints it already, or it comes from `each`
    formula: bool = False  # a spreadsheet works it out
    listed: bool = False  # it comes from a card list
    names_icons: bool = False
    has_files: bool = True  # false for file names of which not one is there

    @cached_property
    def role(self) -> str:
        if self.name == emoji_name(self.header):  # a row of emoji stays a row
            return ""
        return role_of(self.header) or role_of(self.name.removeprefix("own_"))

    @cached_property
    def texts(self) -> tuple[str, ...]:
        """Each distinct value once, and no dash that stands for nothing."""
        return tuple(text for text in dict.fromkeys(map(shown, self.values)) if text.lower() not in NOTHING)

    @cached_property
    def widest(self) -> int:
        return max((columns_of(_ICON.sub("xx", text)) for text in self.texts), default=0)

    def _most(self, test: Callable[[str], object], share: float = 0.7) -> bool:
        misses = accumulate(not test(text) for text in self.texts)
        return all(len(self.texts) - missed >= share * len(self.texts) for missed in misses)

    @cached_property
    def holds(self) -> str:
        """Nothing, addresses, nested, lists, pictures, flags, figures, colors, phrases or sentences."""
        if not self.texts:
            return "nothing"
        items = [item for value in self.values if isinstance(value, tuple) for item in value]
        if any(isinstance(value, dict) for value in (*self.values, *items)):
            return "nested"
        if items:
            return "addresses" if all(_ADDRESS.fullmatch(shown(item)[:400]) for item in items) else "lists"
        if self._most(lambda text: words.is_picture(text) and "://" not in text):
            return "pictures"
        if self._most(lambda text: text.count(" ") < 6 and _ADDRESS.fullmatch(text[:400])):
            return "addresses"
        if all(as_flag(value) is not None or shown(value) in NOTHING for value in self.values):
            return "flags"
        if self._most(named_color, 0.75) and not self._most(is_figure, 0.01):
            return "colors"
        if self.widest <= 12 and self._most(is_figure):
            return "figures"
        if self._are_lists():
            return "lists"
        ends = self._most(lambda text: (" " in text or "。" in text) and _SENTENCE_END.search(text), 0.5)
        return "sentences" if self.widest > 28 or ends or "\n" in "".join(self.texts) else "phrases"

    def _are_lists(self) -> bool:
        cells = [list_items(text) for text in self.texts[:300]]
        short = all(len(item) < 26 and not _SENTENCE_END.search(item) for items in cells for item in items)
        return short and sum(len(items) > 1 for items in cells) >= len(cells) / 4

    @property
    def repeats(self) -> bool:
        """Whether it holds a few words that the cards share."""
        few = len(self.texts) <= min(_MOST_KINDS, 0.67 * len(self.values))
        return few and self.holds in ("phrases", "colors")

    @property
    def names_colors(self) -> bool:
        """Whether a list tells its cards apart by words such as Red and Blue."""
        return (
            self.listed
            and self.holds == "colors"
            and len(self.texts) > 1
            and all(map(str.isalpha, self.texts))
        )

    @property
    def is_serial(self) -> bool:
        return len(self.texts) == len(self.values)

    @property
    def has_digits(self) -> bool:
        return self._most(lambda text: text[:1].isdigit(), 0.3)

    @property
    def mostly_zero(self) -> bool:
        """Whether a third or more of the column is zero or blank."""
        zeros = sum(is_number(value) and value == 0 for value in self.values)
        return zeros > 0 and 3 * (zeros + self.cards - len(self.values)) >= self.cards
