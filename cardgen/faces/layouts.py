"""Lays out the markup of faces: from the cache where it can, else on every core."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from cardgen.assets import system_fonts
from cardgen.checks.measurements import DrawnArt
from cardgen.faces.addresses import ASSET
from cardgen.faces.batch_worker import laid_out, practise, warm_up
from cardgen.faces.batches import Batch, LaidOut, cut
from cardgen.faces.face import Face, Progress
from cardgen.faces.markup import FaceMarkup
from cardgen.faces.templates import FaceTemplates
from cardgen.model.card import Card
from cardgen.problems import DeckError, Mistake, Position
from cardgen.support.cache import digest
from cardgen.support.workers import Team, cores, has_idle_helper, prepare_helpers

_FACES_A_PROCESS = 64  # fewer are done before another process has started
_FACES_A_PICTURE, _FACES_A_DRAWING = 20, 2  # what scaling a photograph and painting an SVG cost


class FaceLayouts:
    def __init__(
        self, templates: FaceTemplates, progress: Progress, meanwhile: Callable[[], object] | None
    ) -> None:
        self.templates, self.progress, self.meanwhile = templates, progress, meanwhile
        self.options, self.store = templates.options, templates.store
        self.faces: dict[str, Face] = {}
        self.reports: list[tuple[list[FaceMarkup], LaidOut]] = []
        self._setting = digest(system_fonts.fingerprint(), str(self.options.draft))

    def overflows(self, marked_up: FaceMarkup) -> bool:
        return any(spill.edge != "safe" for spill in self.faces[marked_up.key].measured.spills)

    def make(self, groups: Iterable[Iterable[tuple[str, FaceMarkup]]]) -> None:
        """Lays out each face that is neither known nor in the cache. Each comes with its card's id.

        No batch mixes groups, so the fronts come out the same with or without the backs. A group may run its
        templates as it is read, since helpers begin on the first batches meanwhile.
        """
        seen = set(self.faces)
        waiting: dict[str, Batch] = {}

        def new(group: Iterable[tuple[str, FaceMarkup]]) -> Iterator[tuple[str, FaceMarkup]]:
            for card_id, marked_up in group:
                if marked_up.key not in seen:
                    seen.add(marked_up.key)
                    yield card_id, marked_up

        with Team(laid_out) as team:
            for group in groups:
                for markups in cut(new(group), len(self.templates.deck.cards)):
                    key = digest("faces", self._setting, *(marked_up.key for marked_up in markups))
                    if (known := self.store.cache.get(key)) is None:
                        team.add(waiting.setdefault(key, self._batch(markups)))
                    else:
                        self._keep(markups, LaidOut.unpacked(known))
            if waiting:
                self._wait_for(team, waiting)

    def prepare_helpers_for(self, card: Card) -> None:
        """Has idle helpers load the card's style sheets and fonts, while the first batch's templates run."""
        if has_idle_helper() and (sample := self.templates.sample(card)):
            prepare_helpers(practise, self._batch([sample]))

    def _wait_for(self, team: Team[Batch, LaidOut], waiting: dict[str, Batch]) -> None:
        batches = list(waiting.values())
        done, total = 0, sum(len(batch.faces) for batch in batches)
        work = total + _FACES_A_PICTURE * len({name for batch in batches for name in batch.pixels})
        work += _FACES_A_DRAWING * len({n for batch in batches for n in batch.assets if n.endswith(".svg")})
        jobs = min(self.options.jobs or cores(), math.ceil(work / _FACES_A_PROCESS))
        self.progress("Laying out faces", 0, total)
        try:
            pictures_only = all(batch.faces[0].finished for batch in batches)
            results = team.results(jobs, None if pictures_only else warm_up, self.meanwhile)
            for result, (key, batch) in zip(results, waiting.items(), strict=True):
                # What a new font or a mended file would change is never kept.
                if not any(m.missing for m in result.measured) and not any(r.asset for r in result.reports):
                    self.store.cache.put(key, result.packed())
                self._keep(batch.faces, result)
                self.progress("Laying out faces", done := done + len(batch.faces), total)
        except Mistake as mistake:
            deck, first = self.templates.deck, batches[0].faces[0]
            # A limit may be met in a template's own styles too.
            in_template = mistake.rule == "limit" and not deck.spec.css and not first.placed
            position = Position(first.template) if in_template else deck.where("css")
            raise DeckError(mistake.at(position, "template")) from None

    def _batch(self, markups: list[FaceMarkup]) -> Batch:
        styles = self.templates.kit(markups[0].placed).styles
        texts = [*(sheet.css for sheet in styles.sheets), *(marked_up.markup for marked_up in markups)]
        names = {name for text in texts for name in ASSET.findall(text)}
        assets = {name: self.store.assets[name] for name in sorted(names) if name in self.store.assets}
        pixels = {name: self.store.originals[name].width for name in assets if name in self.store.originals}
        return Batch(markups, styles.sheets, styles.key, assets, pixels, self.options)

    def _keep(self, markups: list[FaceMarkup], result: LaidOut) -> None:
        self.reports.append((markups, result))
        for page, (marked_up, html, measured) in enumerate(
            zip(markups, result.html, result.measured, strict=True)
        ):
            if measured.art:
                art = (DrawnArt(self.store.originals[a.name].path.name, a.dpi) for a in measured.art)
                measured = replace(measured, art=tuple(art))
            look = marked_up.key, marked_up.size, marked_up.shape, self.options.bleed
            self.faces[marked_up.key] = Face(*look, result.pdf, page, html, measured, result.forms)
