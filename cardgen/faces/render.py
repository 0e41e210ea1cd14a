"""Turns cards into Faces: from the cache where it can, else laid out on every core."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from cardgen.assets import system_fonts
from cardgen.checks.measurements import DrawnArt, Side
from cardgen.faces.addresses import ASSET
from cardgen.faces.batch_worker import laid_out, warm_up
from cardgen.faces.batches import Batch, LaidOut, cut
from cardgen.faces.face import Face, FaceOptions, Faces, Progress, no_progress
from cardgen.faces.findings import batch_problems, side_problems
from cardgen.faces.markup import FaceMarkup
from cardgen.faces.style import page_css
from cardgen.faces.templates import FaceTemplates
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.problems import DeckError, Mistake, Problem
from cardgen.support.cache import digest
from cardgen.support.workers import cores, in_parallel

_FACES_A_PROCESS = 64  # fewer are done before another process has started
_FACES_A_PICTURE, _FACES_A_DRAWING = 20, 2  # what scaling a photograph and painting an SVG cost


def face_keys(deck: Deck, cards: Iterable[Card], options: FaceOptions) -> dict[str, tuple[str, str | None]]:
    """By card id, the keys of the front and the back. They change when, and only when, the look does."""
    templates = FaceTemplates(deck, options)
    sides = ((card, templates.front(card), templates.back(card)) for card in cards)
    return {card.id: (front.key, back.key if back else None) for card, front, back in sides}


def render_faces(
    deck: Deck,
    cards: Sequence[Card],
    options: FaceOptions,
    progress: Progress = no_progress,
    backs: bool = True,
    meanwhile: Callable[[], object] | None = None,
) -> Faces:
    """Lays out the fronts and backs of these cards.

    Raises DeckError past a limit, and OutputError where Pango is missing or a worker dies.

    `meanwhile` is called if this process has to wait for its helpers.
    """
    templates = FaceTemplates(deck, options)
    layouts = _FaceLayouts(templates, progress, meanwhile)
    fronts = {card.id: templates.front(card) for card in cards}
    reverse = {card.id: back for card in cards if backs and (back := templates.back(card))}
    rule_cards = [card for card in cards if templates.template_of(card.fields) == "rules"]
    plain = fronts.keys() - {card.id for card in rule_cards}
    groups = [
        {i: d for i, d in fronts.items() if i in plain},
        {c.id: fronts[c.id] for c in rule_cards},
        reverse,
    ]
    layouts.make(groups)
    for card in rule_cards:
        if card.back is not None and layouts.overflows(fronts[card.id]) and len(templates.summaries) > 1:
            fronts[card.id], rest = _in_two(card, templates, layouts)
            reverse[card.id] = rest
            if not backs:
                message = (
                    f"{card.label}: the rules go on to the card's back, which this layout does not print"
                )
                hint = "print with --layout duplex or fold, or shorten the summaries"
                templates.problems.append(
                    Problem("overflow", message, card.position, hint, "warning", card.id)
                )

    sides = [
        (Side(card, back, marked_up.template, layouts.faces[marked_up.key].measured), marked_up)
        for card in cards
        for back, marked_up in ((False, fronts[card.id]), (True, reverse.get(card.id)))
        if marked_up
    ]
    problems = [
        *templates.problems,
        *side_problems(sides),
        *batch_problems(templates, layouts.reports, sides),
    ]
    css = page_css(templates.sheets, templates.store.cache)
    faces = [layouts.faces[marked_up.key] for _, marked_up in sides]
    used = {name for text in [css, *(face.html for face in faces)] for name in ASSET.findall(text)}
    return Faces(
        fronts={card_id: layouts.faces[marked_up.key] for card_id, marked_up in fronts.items()},
        backs={card_id: layouts.faces[marked_up.key] for card_id, marked_up in reverse.items()},
        css=css,
        assets={name: asset for name, asset in sorted(templates.store.assets.items()) if name in used},
        problems=tuple(dict.fromkeys(problems)),
    )


def _in_two(card: Card, templates: FaceTemplates, layouts: _FaceLayouts) -> tuple[FaceMarkup, FaceMarkup]:
    """A rule card's two sides, parted at the section nearest the middle at which both fit."""
    lengths = [len(section["body"].striptags()) + 60 for section in templates.summaries]
    places = sorted(range(1, len(lengths)), key=lambda at: abs(sum(lengths[:at]) - sum(lengths[at:])))[:3]
    pairs = [
        (templates.front(card, slice(at)), templates.continuation(card, slice(at, None))) for at in places
    ]
    for pair in pairs:
        layouts.make([{"front": pair[0], "back": pair[1]}])
        if not any(map(layouts.overflows, pair)):
            return pair
    return pairs[0]


class _FaceLayouts:
    def __init__(
        self, templates: FaceTemplates, progress: Progress, meanwhile: Callable[[], object] | None
    ) -> None:
        self.templates, self.progress, self.meanwhile = templates, progress, meanwhile
        self.options, self.store = templates.options, templates.store
        self.faces: dict[str, Face] = {}
        self.reports: list[tuple[list[FaceMarkup], LaidOut]] = []
        self._setting = digest(system_fonts.fingerprint(), str(self.options.draft))
        self._shared = {name for sheet in templates.sheets for name in ASSET.findall(sheet.css)}

    def overflows(self, marked_up: FaceMarkup) -> bool:
        return any(spill.edge != "safe" for spill in self.faces[marked_up.key].measured.spills)

    def make(self, groups: Iterable[dict[str, FaceMarkup]]) -> None:
        """Lays out each face that is neither known nor in the cache.

        No batch mixes groups, so the fronts come out the same with or without the backs.
        """
        seen = set(self.faces)
        waiting: dict[str, list[FaceMarkup]] = {}
        for group in groups:
            new = []
            for card_id, marked_up in group.items():
                if marked_up.key not in seen:
                    seen.add(marked_up.key)
                    new.append((card_id, marked_up))
            for markups in cut(new):
                key = digest("faces", self._setting, *(marked_up.key for marked_up in markups))
                if (known := self.store.cache.get(key)) is None:
                    waiting[key] = markups
                else:
                    self._keep(markups, LaidOut.unpacked(known))
        if waiting:
            self._make_anew(waiting)

    def _make_anew(self, waiting: dict[str, list[FaceMarkup]]) -> None:
        batches = list(map(self._batch, waiting.values()))
        done, total = 0, sum(map(len, waiting.values()))
        work = total + _FACES_A_PICTURE * len({name for batch in batches for name in batch.pixels})
        work += _FACES_A_DRAWING * len({n for batch in batches for n in batch.assets if n.endswith(".svg")})
        jobs = min(self.options.jobs or cores(), math.ceil(work / _FACES_A_PROCESS))
        self.progress("Laying out faces", 0, total)
        try:
            results = in_parallel(laid_out, batches, jobs, warm_up, self.meanwhile)
            for result, (key, markups) in zip(results, waiting.items(), strict=True):
                # What a new font or a mended file would change is never kept.
                if not any(m.missing for m in result.measured) and not any(r.asset for r in result.reports):
                    self.store.cache.put(key, result.packed())
                self._keep(markups, result)
                self.progress("Laying out faces", done := done + len(markups), total)
        except Mistake as mistake:
            raise DeckError(mistake.at(self.templates.deck.where("css"), "template")) from None

    def _batch(self, markups: list[FaceMarkup]) -> Batch:
        names = self._shared.union(*(ASSET.findall(marked_up.markup) for marked_up in markups))
        assets = {name: self.store.assets[name] for name in sorted(names) if name in self.store.assets}
        pixels = {name: self.store.originals[name].width for name in assets if name in self.store.originals}
        return Batch(markups, self.templates.sheets, self.templates.style_key, assets, pixels, self.options)

    def _keep(self, markups: list[FaceMarkup], result: LaidOut) -> None:
        self.reports.append((markups, result))
        for page, (marked_up, html, measured) in enumerate(
            zip(markups, result.html, result.measured, strict=True)
        ):
            if measured.art:
                art = (DrawnArt(self.store.originals[a.name].path.name, a.dpi) for a in measured.art)
                measured = replace(measured, art=tuple(art))
            bleed = self.options.bleed
            self.faces[marked_up.key] = Face(
                marked_up.key, marked_up.size, marked_up.shape, bleed, result.pdf, page, html, measured
            )
