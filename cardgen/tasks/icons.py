"""Searches the built-in icons and a deck's own, and draws the matches as one picture."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from cardgen.assets.built_in_icons import built_in_path
from cardgen.assets.fonts import ROLES, packaged_file
from cardgen.assets.icon_search import search
from cardgen.assets.icon_sets import read_set
from cardgen.assets.icons import Icons
from cardgen.assets.store import AssetStore
from cardgen.model.deck import Deck
from cardgen.problems import DeckError, Mistake, UsageError

MOST_PICTURED = 120
_COLUMNS, _CELL, _ICON, _LINE = 8, 170, 88, 17  # px


def find_icons(phrase: str, deck: Deck | None) -> list[str]:
    """Raises DeckError for an icon set that cannot be read."""
    names: list[str] = list(deck.spec.icons) if deck else []
    for number, name in enumerate(deck.spec.icon_sets if deck else ()):
        assert deck
        try:
            names += read_set(deck, name).names()
        except Mistake as mistake:
            raise DeckError(mistake.at(deck.where("icon_sets", number))) from None
    return search(phrase, names)


def _drawing(name: str, icons: Icons | None) -> str:
    """One icon as an SVG file."""
    markup = icons.html(name) if icons else Markup('<path d="{}"/>').format(built_in_path(name))
    if icons and icons.store and markup and markup.startswith("<img"):
        from cardgen.assets.art import MEDIA_TYPES
        from cardgen.assets.drawings import data_address

        asset = markup.split('"')[3]
        address = data_address(MEDIA_TYPES[asset.rpartition(".")[2]], icons.store.assets[asset]())
        markup = Markup('<image width="24" height="24" href="{}"/>').format(address)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{markup}</svg>'


def icons_picture(names: Sequence[str], deck: Deck | None, file: Path) -> bytes:
    """A PNG of the first icons, each over its name."""
    import textwrap

    import resvg_py
    from PIL import Image, ImageDraw, ImageFont

    if file.suffix.lower() != ".png":
        raise UsageError(f"--picture writes a PNG file; call it {file.stem}.png")
    names = names[:MOST_PICTURED]
    icons = Icons(deck, AssetStore(deck)) if deck else None
    columns = min(_COLUMNS, len(names))
    sheet = Image.new("RGB", (columns * _CELL, math.ceil(len(names) / columns) * _CELL), "white")
    pen, font = (
        ImageDraw.Draw(sheet),
        ImageFont.truetype(str(packaged_file(ROLES["narrow"], False)), _LINE - 1),
    )
    for number, name in enumerate(names):
        x, y = number % columns * _CELL + _CELL // 2, number // columns * _CELL + 14
        drawn = resvg_py.svg_to_bytes(svg_string=_drawing(name, icons), width=_ICON, skip_system_fonts=True)
        icon = Image.open(io.BytesIO(bytes(drawn))).convert("RGBA")
        sheet.paste(icon, (x - _ICON // 2, y), icon)
        for line, words in enumerate(textwrap.wrap(name, 21)[:3]):
            pen.text((x, y + _ICON + 6 + line * _LINE), words, "#1c1917", font, anchor="ma")
    sheet.save(output := io.BytesIO(), "PNG")
    return output.getvalue()
