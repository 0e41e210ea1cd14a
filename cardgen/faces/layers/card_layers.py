"""Works out what each layer is on one card: its repeats, its values and the fields that it prints."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from markupsafe import escape

from cardgen.faces.layers.evaluating import Evaluator, Names, Slip, blaming
from cardgen.faces.layers.geometry import Style
from cardgen.faces.layers.reading import Layer
from cardgen.faces.themed.design import Rect
from cardgen.model.card import Card
from cardgen.model.typed import typed
from cardgen.problems import Mistake
from cardgen.source.values import Scalar

_MOST_DRAWN = 1_200
BY_REPEAT = re.compile(r"\b(index|item)\b")


class Seen(NamedTuple):
    """Where a layer lies on a face, for the Design view."""

    box: Rect
    within: Rect  # the box that its own is measured from
    rotate: float
    drawn: bool
    art: str = ""  # the <img> of a picture that the card names


class CardLayers:
    def __init__(self, card: Card, evaluator: Evaluator, report: Callable[[Slip], None]) -> None:
        self.card, self.evaluator, self.report = card, evaluator, report
        self.seen: dict[Layer, Seen] = {}
        self._drawn = 0

    def each(self, layers: Iterable[Layer], draw: Callable[[Layer], Iterable[str]]) -> list[str]:
        """Draws each layer. One with a slip is left out, so that the rest can still be seen."""
        parts: list[str] = []
        for layer in layers:
            try:
                parts += filter(None, draw(layer))
            except Slip as slip:
                self.report(slip)
        return parts

    def style(self, layer: Layer, names: Names, handed: Style) -> dict[str, Any]:
        """The layer's values for this card, over those that its group has `handed` on."""
        self._drawn += 1
        if self._drawn > _MOST_DRAWN:
            message = f"this draws more than the limit of {_MOST_DRAWN:,} layers on one card"
            raise Slip(Mistake(message, "repeat less", "limit"), layer.source.position)
        keys = (key for key in layer.varying if key not in ("text", "repeat"))
        found = {key: value for key in keys if (value := self.evaluator.value(layer, key, names)) is not None}
        wanted = handed if layer.kind in ("text", "group", "icon") else {}
        return {**wanted, **layer.fixed, **found}

    def repeats(self, layer: Layer, names: Names) -> list[Names]:
        """The names that each repeat sees. `when` is asked first, unless it names `index` or `item`."""
        by_repeat = "repeat" in layer.source and BY_REPEAT.search(layer.fixed.get("when", ""))
        if not by_repeat and not self.evaluator.holds(layer, names):
            return []
        if layer.source.get("repeat") is None:
            return [names]
        items = self.evaluator.value(layer, "repeat", names) or []
        position = layer.source.position
        values = (typed(Scalar(item, position)) if isinstance(item, str) else item for item in items)
        return [{**names, "index": index, "item": item} for index, item in enumerate(values, 1)]

    def printed(self, layer: Layer) -> list[str]:
        """The fields of the card that the layer prints."""
        sources = (layer.varying.get(key) for key in (layer.kind, "repeat"))
        with blaming(layer, layer.kind, {}):
            named = [name for text in sources if isinstance(text, str) for name in self.evaluator.named(text)]
        return [name for name in dict.fromkeys(named) if name in self.card.fields]

    def is_art(self, layer: Layer) -> bool:
        """Whether a field gives the whole name of the picture, so that the card's own crop applies."""
        return bool(self.printed(layer)) and str(layer.source["image"]).strip().endswith("}}")

    def field_attribute(self, layer: Layer) -> str:
        printed = self.printed(layer)
        return f' data-field="{escape(" ".join(printed))}"' if printed else ""
