"""Turns the markup of the built-in `face` template into a face that lies at its true size."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from cardgen.assets.store import AssetStore
from cardgen.faces.face import FaceOptions
from cardgen.faces.finished_face import Finished
from cardgen.faces.markup import FaceMarkup
from cardgen.model import picture_sizes
from cardgen.model.card import Card
from cardgen.model.finished_sides import finished_side
from cardgen.model.measures import Size
from cardgen.model.typed import Value, shown
from cardgen.problems import DeckError, Mistake
from cardgen.source.files import read_text
from cardgen.support.cache import digest
from cardgen.support.shipped_files import shipped


class FinishedFaces:
    def __init__(self, store: AssetStore, options: FaceOptions) -> None:
        self.store, self.deck, self.options = store, store.deck, options
        self._built_in = shipped("templates")
        self._made: dict[tuple[str, str, str], FaceMarkup] = {}

    @cached_property
    def _restyled(self) -> bool:
        """Whether the deck's own CSS places the picture, and so expects the template's markup."""
        try:
            return any("cg-face" in read_text(self.deck.find(name)) for name in self.deck.spec.css)
        except (Mistake, DeckError):
            return False  # it is reported with the style sheets

    def of(self, card: Card, fields: Mapping[str, Value], marked_up: FaceMarkup) -> FaceMarkup:
        """Fits a finished face to its card. Any other face, or an unreadable picture, comes back as it is."""
        template = Path(marked_up.template)
        if (
            "face" not in fields
            or template.name != "face.html"
            or not template.is_relative_to(self._built_in)
        ):
            return marked_up
        key = (
            marked_up.key,
            shown(fields.get("face_area")),
            shown(fields.get("face_bleed", card.fields.get("face_bleed"))),
        )
        if key not in self._made:
            try:
                self._made[key] = self._fitted(card, fields, marked_up)
            except Mistake:
                self._made[key] = marked_up
        return self._made[key]

    def _fitted(self, card: Card, fields: Mapping[str, Value], marked_up: FaceMarkup) -> FaceMarkup:
        path, size = self.deck.find(fields["face"]), marked_up.size
        side = finished_side(path, fields, card.fields)
        if self._restyled and side.area is None:
            return marked_up
        back = ("data-side", "back") in marked_up.attributes
        fit = picture_sizes.fit(side.header, size, side.bleed, back)
        width, height, turn, area = fit.width, fit.height, fit.turn, None
        if (cell := side.area) is not None:
            more, scale = side.spare, max(width, height) / max(cell.width, cell.height)
            area = replace(
                cell,
                x=cell.x - more,
                y=cell.y - more,
                width=cell.width + 2 * more,
                height=cell.height + 2 * more,
                turn=0,
            )
            width, height = round(width + 2 * more * scale), round(height + 2 * more * scale)
            turn = (turn + cell.turn) % 360
        unturned = Size(height, width) if turn % 180 else Size(width, height)
        asset = self.store.finished(path, unturned, area)
        exported = picture_sizes.noted(side.header) is not None
        finished = Finished(
            asset,
            path.name,
            shown(fields.get("name")),
            width,
            height,
            turn,
            bool(fit.bleed or side.spare),
            exported,
            path if area else None,
            area,
        )
        # A picture that lies where release 1.0 put it keeps its key, so that --since does not print it again.
        as_released = (width, height, turn, area) == (size.width, size.height, 0, None)
        key = marked_up.key if as_released else digest(marked_up.key, asset, repr((width, height, turn)))
        if area is None and (asset.endswith(".svg") or self.deck.spec.css):
            from cardgen.faces.finished.web import markup_for_layout

            markup = markup_for_layout(finished, marked_up, self.store, self.options)
            return replace(marked_up, key=key, markup=markup)
        return replace(marked_up, key=key, markup=f'<img src="{asset}">', finished=finished)
