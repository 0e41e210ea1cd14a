"""Finds the fonts, pictures and icons that layers name. Each method raises Mistake."""

from __future__ import annotations

import os
import re
from pathlib import Path

from markupsafe import Markup

from cardgen.assets.fonts import ROLES, font_files
from cardgen.assets.icon_search import nearest_icon
from cardgen.assets.icons import Icons, is_picture
from cardgen.assets.store import AssetStore
from cardgen.model.measures import Size
from cardgen.placement.items import icon_in_cell
from cardgen.placement.placement import placement_of
from cardgen.problems import Mistake, Position, quoted
from cardgen.support.cache import digest


class Resources:
    def __init__(self, store: AssetStore, icons: Icons) -> None:
        self.deck, self.store, self.icons = store.deck, store, icons
        self._pictures: dict[tuple[object, ...], str] = {}
        self._fonts: dict[str, tuple[str, str]] = {}

    def font(self, name: str) -> tuple[str, str]:
        """Its `font-family`, and the @font-face rules that this needs."""
        if name.lower() in ROLES:
            return f"var(--font-{name.lower()})", ""
        if name not in self._fonts:
            names = self.deck.spec.fonts.get(name, (name,))
            files = [file for each in names for file in font_files(self.deck, each)]
            faces = [(self.store.font(file.path, file.identity), file) for file in files]
            family = (
                f"Layer {digest(*(a for a, _ in faces))[:8]}" if files else re.sub(r"[^\w .-]", "", names[0])
            )
            # A lone weight stands for bold too, as it does under `fonts`.
            alone = len({file.weight for file in files}) == 1
            rules = "".join(
                f"@font-face{{font-family:'{family}';src:url({address});font-weight:{weight};"
                f"font-style:{'italic' if file.italic else 'normal'}}}"
                for address, file in faces
                for weight in ((400, 700) if alone or file.variable else (file.weight,))
            )
            generic = family in ("serif", "sans-serif", "monospace", "cursive", "fantasy")
            self._fonts[name] = f"{family if generic else repr(family)},var(--font-body)", rules
        return self._fonts[name]

    def picture(self, name: str, size: Size, folder: Path, cell: Position | None, color: str | None) -> str:
        """`cell` is the field that gave the name, beside whose list the file may lie."""
        key = name, size, folder, cell and Path(cell.file).parent, color
        if key not in self._pictures:
            self._pictures[key] = self._picture(name, size, folder, cell, color)
        return self._pictures[key]

    def _picture(self, name: str, size: Size, folder: Path, cell: Position | None, color: str | None) -> str:
        try:
            path = self.store.find(name, [folder])
        except Mistake as mistake:
            if cell is None or mistake.rule != "missing-file":
                raise
            path = placement_of(self.deck).find_picture(name, cell)
        if color and path.suffix.lower() == ".svg":
            return self.store.colored_drawing(path, size, color[:7])
        return self.store.picture(os.path.relpath(path, self.deck.folders[0]), size)

    def icon(self, name: str, own_color: bool, from_card: bool) -> Markup:
        """A cell may hold a word, such as `Gold`, that an icon fits."""
        name = name.strip("{}")
        if from_card and not self.icons.knows(name):
            name = icon_in_cell(placement_of(self.deck), name) or name
        if is_picture(name) and name not in self.store.assets:
            self.deck.find(name)
        if (icon := self.icons.html(name, own_color)) is None:
            close = nearest_icon(name)
            hint = f"did you mean {close}? Else search" if close else "search"
            raise Mistake(f"there is no icon {quoted(name)}", f"{hint} with `cardgen icons WORD`")
        return icon
