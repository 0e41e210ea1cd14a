"""Turns icon names, and a deck's own tokens, into inline pictures."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

import material_design_icons_pack as pack
from markupsafe import Markup

from cardgen.assets.game_icons import OWN, rpg_path
from cardgen.assets.placeholder import placeholder
from cardgen.assets.store import PICTURE_SUFFIXES, AssetStore
from cardgen.model.deck import Deck
from cardgen.model.measures import Size
from cardgen.problems import Mistake, nearest

ICON_CSS = ".icon { width: 1.15em; height: 1.15em; vertical-align: -0.22em; object-fit: contain }"
_NAME = r"[^\W_][\w-]{0,60}"
_PICTURE_SIZE = Size(40_000, 40_000)  # an icon may stand in for a card's art


@lru_cache(maxsize=1024)
def built_in_path(name: str) -> str | None:
    """SVG path data on a grid of 24 by 24."""
    slug = name.lower().replace("_", "-").replace(" ", "-")
    if slug.startswith("rpg:"):
        return rpg_path(slug[4:])
    if icon := pack.get_icon(slug) if slug.isascii() else None:
        return " ".join(re.findall(r' d="([^"]+)"', icon.svg))
    return OWN.get(slug) or rpg_path(slug)


@lru_cache(maxsize=1)
def built_in_names() -> tuple[str, ...]:
    icons = (getattr(pack, constant) for constant in dir(pack) if constant.isupper())
    return tuple(sorted(icon.slug for icon in icons if hasattr(icon, "slug")))


def search(word: str) -> list[str]:
    """The built-in names that hold every word given, whole words and short names first."""
    words = re.findall(r"[a-z0-9]+", word.lower())
    found = [name for name in built_in_names() if words and all(word in name for word in words)]
    return sorted(found, key=lambda name: (not set(words) <= set(name.split("-")), name.count("-"), name))


@lru_cache(maxsize=256)
def nearest_icon(name: str) -> str | None:
    alike = [known for known in built_in_names() if known[0] == name[:1].lower()]
    return next(iter(search(name)), None) or nearest(name, alike)


def is_picture(name: str) -> bool:
    return name.lower().endswith(PICTURE_SUFFIXES)


class Icons:
    """Finds and draws a deck's icons.

    Without a store it can tell which names are icons, but cannot draw those that are files.
    """

    def __init__(self, deck: Deck, store: AssetStore | None = None) -> None:
        self.own, self.store = deck.spec.icons, store
        self.faults: dict[str, Mistake] = {}  # by name, for the pictures that could not be drawn
        self._drawn: dict[str, Markup | None] = {}
        tokens = sorted(
            (key for key in self.own if key and not re.fullmatch(_NAME, key)), key=len, reverse=True
        )
        self._token = re.compile("|".join([*map(re.escape, tokens), rf"\{{({_NAME})\}}"]))

    def knows(self, name: str) -> bool:
        return name in self.own or built_in_path(name) is not None

    def tokens(self, text: str) -> Iterator[tuple[int, int, str, bool]]:
        """The start, end and name of each icon in a text, and whether it is a known one."""
        for found in self._token.finditer(text):
            name = found[1] or found[0]
            yield found.start(), found.end(), name, self.knows(name)

    def html(self, name: str) -> Markup | None:
        """Draws one icon as markup. None for a name that gives no icon; `references` reports those."""
        if name not in self._drawn:
            self._drawn[name] = self._draw(name, self.own.get(name, name))
        return self._drawn[name]

    def _draw(self, name: str, target: str) -> Markup | None:
        if is_picture(target) and self.store:
            try:
                address = self.store.picture(target, _PICTURE_SIZE)
            except Mistake as mistake:
                self.faults[name] = mistake
                address = self.store.add(placeholder(target), "svg")
            return Markup('<img class="icon" src="{}" alt="{}">').format(address, name)
        if (path := built_in_path(target)) is None:
            return None
        return Markup(
            '<svg class="icon" data-icon="{0}" role="img" aria-label="{0}" viewBox="0 0 24 24">'
            '<path fill="currentColor" d="{1}"/></svg>'
        ).format(name, path)
