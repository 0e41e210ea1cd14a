"""Where one field is printed, and how."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from cardgen.model.typed import Value


@dataclass(frozen=True)
class Choice:
    """All that an entry under `fields` can say, whether the deck said it or cardgen chose it."""

    name: str
    places: tuple[str, ...]  # empty where the field is not printed
    label: str = ""  # empty where it prints none
    icon: str | None = None
    color: str | None = None
    colors: Mapping[str, str] = field(default_factory=dict)  # by value, in lower case
    pips: bool = False
    blank: tuple[Value, ...] = ()
    role: str = ""  # what its header means; see `headers`
    guessed: bool = False  # the deck gives no `show`
    reason: str = ""  # why cardgen left it off
    label_with_icon: bool = False  # the deck names both, or the icon alone would not tell it from another
