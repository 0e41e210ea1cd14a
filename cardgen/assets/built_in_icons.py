"""The icons that every deck has: Material Design Icons, those made for games, and the hobby's words."""

from __future__ import annotations

import re
from functools import lru_cache

import material_design_icons_pack as pack

from cardgen.assets import icon_words
from cardgen.assets.game_icons import OWN, rpg_names, rpg_path

RPG = "rpg:"  # reaches an RPG Awesome icon whose name is taken
MATERIAL_CREDIT = "Material Design Icons by Pictogrammers (Apache 2.0)"
RPG_CREDIT = "RPG Awesome by Daniela Howe and Ivan Montiel (SIL OFL 1.1), after Game-icons.net"


def _slug(name: str) -> str:
    return name.lower().replace("_", "-").replace(" ", "-")


def _material(slug: str) -> str | None:
    if not slug.isascii():
        return None
    # `get_icon` also knows other names, but prints to the terminal for an icon that is to be withdrawn.
    icon = getattr(pack, slug.upper().replace("-", "_"), None)
    icon = icon if hasattr(icon, "svg") else pack.get_icon(slug)
    return " ".join(re.findall(r' d="([^"]+)"', icon.svg)) if icon else None


def drawn_path(name: str) -> str | None:
    """The path of the icon that has exactly this name."""
    slug = _slug(name)
    if slug.startswith(RPG):
        return rpg_path(slug.removeprefix(RPG))
    return _material(slug) or OWN.get(slug) or rpg_path(slug)


@lru_cache(maxsize=1024)
def built_in_path(name: str) -> str | None:
    """SVG path data on a grid of 24 by 24. A Material name wins, and then a word such as `health`."""
    if path := _material(_slug(name)):
        return path
    return drawn_path(icon_words.hobby_icon(name) or name)


def is_rpg_icon(name: str) -> bool:
    drawn = _slug(name) if _material(_slug(name)) else icon_words.hobby_icon(name) or _slug(name)
    return drawn.startswith(RPG) or (drawn in rpg_names() and drawn not in OWN and not _material(drawn))


@lru_cache(maxsize=1)
def built_in_names() -> tuple[str, ...]:
    icons = (getattr(pack, constant) for constant in dir(pack) if constant.isupper())
    names = {icon.slug for icon in icons if hasattr(icon, "slug")} | set(OWN)
    taken = {name for name in rpg_names() if name in names or icon_words.hobby_icon(name) not in (None, name)}
    return tuple(sorted(names | {RPG + name if name in taken else name for name in rpg_names()}))
