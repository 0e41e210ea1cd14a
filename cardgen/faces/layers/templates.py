"""Runs a deck's layer files, and points what goes wrong at their lines."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from html import unescape
from pathlib import Path
from typing import Any

from cardgen.assets.icons import Icons
from cardgen.assets.store import AssetStore
from cardgen.checks.measurements import Side
from cardgen.faces.layers.card_layers import CardLayers, Seen
from cardgen.faces.layers.drawing import Drawing
from cardgen.faces.layers.evaluating import Evaluator, Names, Slip
from cardgen.faces.layers.painting import Painter
from cardgen.faces.layers.reading import Layer, LayerFile, read_layers
from cardgen.faces.layers.resources import Resources
from cardgen.model.card import Card
from cardgen.model.measures import Size
from cardgen.problems import Problem

_BOX = re.compile(r' data-layer="(\w+)"[^<>]*>(.*?)(?= data-layer="|\Z)', re.DOTALL)
_HINTS = {
    "overflow": "make this layer's `box` larger, or shorten the text at {}",
    "safe-zone": "move this layer's `box` further from the edge, or give it `decor: true` if it may be cut",
    "overlap": "move this layer's `box` or make it smaller, or give it `decor: true` if this is meant",
}


class LayerTemplates:
    """`report` takes a problem, and what tells it from the same problem on another card."""

    def __init__(
        self,
        store: AssetStore,
        icons: Icons,
        filters: Mapping[str, Callable[..., Any]],
        report: Callable[[Problem, object], None],
    ) -> None:
        self.deck, self._report = store.deck, report
        self._evaluator, self._resources = Evaluator(filters), Resources(store, icons)
        self._files: dict[Path, LayerFile] = {}
        self.latest: tuple[LayerFile, dict[Layer, Seen]] | None = None  # of the face that was drawn last

    def file(self, path: Path) -> LayerFile:
        if path not in self._files:
            self._files[path] = read_layers(self.deck, path)
            for problem in self._files[path].problems:
                self._report(problem, problem)
        return self._files[path]

    def markup(self, path: Path, card: Card, names: Names, size: Size, bleed: int) -> str:
        def report(slip: Slip) -> None:
            mistake = slip.mistake
            rule = mistake.rule if mistake.rule in ("limit", "outside-root", "missing-file") else "template"
            problem = Problem(
                str(rule), f"{card.label}: {mistake}", slip.position, mistake.hint, card=card.id
            )
            self._report(problem, (slip.position, mistake.message))

        file, look = self.file(path), names["look"]
        painter = Painter(look.field("color"), look.field("low_ink"))
        drawing = Drawing(CardLayers(card, self._evaluator, report), size, bleed, self._resources, painter)
        markup = drawing.markup(file.layers, names)
        self.latest = file, drawing.seen
        return markup

    def blamed(self, problem: Problem, side: Side, markup: str) -> Problem:
        """Moves a problem of a text's box from the card to the layer."""
        if problem.rule not in _HINTS or (file := self._files.get(Path(side.template))) is None:
            return problem
        spill = None if problem.rule == "overlap" else side.measured.spills[0]
        words = "".join((spill.words if spill else side.measured.overlap[0]).casefold().split())
        holding = (
            mark
            for mark, inner in _BOX.findall(markup)
            if words in "".join(unescape(re.sub("<[^>]*>?", "", inner)).casefold().split())
        )
        mark = (spill and spill.layer) or next(holding, "")
        if (layer := next((each for each in file.walk() if each.mark == mark), None)) is None:
            return problem
        at = f"{Path(problem.file).name}:{problem.line}"
        position = layer.source.key_position("box") if "box" in layer.source else layer.source.position
        return replace(problem, position=position, hint=_HINTS[problem.rule].format(at))
