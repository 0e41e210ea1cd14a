"""Turns one good reading of a deck into pictures and pages, each only when it is asked for."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

import pypdfium2

from cardgen.faces.face import Face, FaceOptions, Faces, Progress
from cardgen.faces.pictures import PDFIUM, face_picture
from cardgen.faces.render import render_more
from cardgen.faces.templates import FaceTemplates
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.measures import INCH
from cardgen.pipeline.options import BuildOptions
from cardgen.pipeline.run import Run
from cardgen.problems import DeckError, Problem
from cardgen.reports.stats_page import stats_html
from cardgen.sheets.settings import PrintSettings, print_settings
from cardgen.support.cache import digest
from cardgen.support.png import png

# The page asks for one picture at a time, but laying out a few faces costs little more than one.
_AHEAD = 8
_MOST_PIXELS = 2400
_KEPT_PDFS = 4  # of earlier saves, whose pages the browser may still be asking for

Side = tuple[str, bool]  # a card's id, and whether it is the back


class DeckSnapshot:
    """One reading of a deck, used only on the work queue's thread.

    No card's template is run until that card is in view.
    """

    def __init__(
        self, deck: Deck, flags: Mapping[str, object], options: FaceOptions, before: DeckSnapshot | None
    ) -> None:
        self.deck, self.flags = deck, flags
        self.settings = print_settings(deck, **flags)
        self.options = replace(options, bleed=self.settings.face_bleed, low_ink=self.settings.low_ink)
        self.templates = FaceTemplates(deck, replace(self.options, jobs=1))
        self.cards = {str(card.id): card for card in deck.cards_and_pieces}
        self.versions: dict[str, str] = {}  # of the YAML files that it was read from
        self._keys: dict[Side, str | None] = {}
        self._asked: dict[str, Side] = {}  # by key, the latest last
        self._known: dict[str, Face] = dict(before._known) if before else {}
        self._faces: Faces | None = None
        self._pdfs: dict[str, bytes] = dict(list(before._pdfs.items())[-_KEPT_PDFS:]) if before else {}
        self._sheets: dict[PrintSettings, dict[str, Any]] = {}
        # By card id, the faces that its text goes on to. They are known once every face is laid out.
        self.parts: dict[str, list[dict[str, Any]]] = before.parts if before else {}
        self._rules: Mapping[str, bytes] | None = None

    def trial(self) -> list[Problem]:
        """Runs each template for one card, which shows at once whether a save broke it."""
        samples = {
            (c.piece, c.fields.get("template"), (c.back or {}).get("template")): c
            for c in self.deck.cards_and_pieces[::-1]
        }
        for card in samples.values():
            self._key((card.id, False))
            self._key((card.id, True))
        return list(self.templates.problems)

    def keys(self, sides: Sequence[Side]) -> list[str | None]:
        """The name of each side's picture, which changes only with its look; None for no such side."""
        keys = list(map(self._key, sides))
        for key, side in zip(keys, sides, strict=True):
            if key:
                self._asked.pop(key, None)
                self._asked[key] = side
        return keys

    def _key(self, side: Side) -> str | None:
        if side not in self._keys and (card := self.cards.get(side[0])):
            marked_up = self.templates.back(card) if side[1] else self.templates.front(card)
            front = self.templates.front(card).key if side[1] and self._may_run_on(card) else ""
            self._keys[side] = self._name(front, marked_up.key) if marked_up else None
        return self._keys.get(side)

    def _name(self, *keys: str) -> str:
        """The same markup gives another picture where a long text is parted in another way."""
        return digest(*keys, self.templates.placement.long_text)

    def _may_run_on(self, card: Card) -> bool:
        """Whether the card's front may go on to its back."""
        templates = self.templates
        return templates.placement.long_text == "back" or templates.template_of(card.fields) == "rules"

    def _run(self, progress: Progress, jobs: int | None = None, settings: PrintSettings | None = None) -> Run:
        settings = settings or self.settings
        face_options = replace(self.options, jobs=jobs or self.options.jobs, low_ink=settings.low_ink)
        return Run(
            self.deck,
            settings,
            BuildOptions(),
            progress,
            face_options=face_options,
            keep_going=True,
        )

    def layout_problems(
        self, progress: Progress, so_far: Callable[[Sequence[Problem]], None]
    ) -> Sequence[Problem]:
        """What `check --render` finds. `so_far` hears of the faces' faults before the slower stages run."""
        run = self._run(progress, jobs=1)  # one core is left to the browser
        with suppress(DeckError):  # `all_problems` meets it again, and lists it
            self._keep(run.faces())
            so_far(run.problems)
        return run.all_problems()

    def faces(self, progress: Progress) -> Faces:
        """Every face, through the cache."""
        return self._faces or self._keep(self._run(progress).faces())

    def _keep(self, faces: Faces) -> Faces:
        self._faces, self._known = faces, {}
        self._learn(faces)
        self.parts = {
            card.id: parts for card in self.deck.cards_and_pieces if (parts := list(self._parts(card, faces)))
        }
        return faces

    def _parts(self, card: Card, faces: Faces) -> Iterator[dict[str, Any]]:
        """What a player must read besides the card's front: further cards, and backs with words."""
        for number, sheet in enumerate(faces.in_print(card), 1):
            sides = [(False, faces.fronts[sheet.id])] if number > 1 else []
            sides += [(True, faces.backs[sheet.id])] if sheet.id in faces.backs_as_cards else []
            for back, face in sides:
                self._known[face.key] = face
                yield {"key": face.key, "number": number, "back": back}

    def picture(self, key: str, width: int, alone: bool = False) -> bytes | None:
        """A PNG of one face with its bleed, about `width` pixels across. `alone` lays out no other."""
        if key not in self._known and key in self._asked:
            back = self._asked[key][1]
            lacking = [
                each for each, side in self._asked.items() if side[1] == back and each not in self._known
            ]
            wanted = lacking[lacking.index(key) :][: 1 if alone else _AHEAD]
            cards = [self.cards[self._asked[each][0]] for each in wanted]
            self._learn(render_more(self.templates, cards, back))
        if (face := self._known.get(key)) is None:
            return None
        across, down = (length + 2 * face.bleed for length in (face.size.width, face.size.height))
        dpi = min(width / across, _MOST_PIXELS / max(across, down)) * INCH
        return png(face_picture(face, dpi, face.bleed))

    def _learn(self, faces: Faces) -> None:
        """The page asks for a side by its first markup, and gets the face that it came to have."""
        for card_id, (front_key, back_key) in faces.keys.items():
            card = self.cards[card_id]
            plain = not (card.piece or self._may_run_on(card) or self.templates.has_answer(card))
            front = self._name("", front_key) if plain else self._key((card_id, False))
            self._known[str(front)] = faces.fronts[card_id]
            if back_key and card_id in faces.backs:
                back = self._name("", back_key) if plain else self._key((card_id, True))
                self._known[str(back)] = faces.backs[card_id]

    def sheets(self, chosen: Mapping[str, str], progress: Progress) -> dict[str, Any]:
        """Describes the card sheets. `chosen` are the page's print options, which win over the command's."""
        settings = print_settings(self.deck, **{**self.flags, **chosen})
        if settings not in self._sheets:
            copies = [(card, card.count) for card in self.deck.printed]
            sheets = self._run(progress, settings=settings).sheets(copies)
            pdf = sheets.files["cards.pdf"]
            name = hashlib.sha256(pdf).hexdigest()[:32]
            self._pdfs[name] = pdf
            with PDFIUM, pypdfium2.PdfDocument(pdf) as document:
                size = document.get_page_size(0)
            advice = [*sheets.advice, *(problem.message for problem in sheets.problems)]
            about = {"name": name, "layout": settings.layout, "sheets": sheets.sheets, "pages": sheets.pages}
            about |= {"paper": settings.paper_name, "lowInk": settings.low_ink}
            self._sheets[settings] = about | {"size": size, "advice": advice}
        return self._sheets[settings]

    def sheet_picture(self, name: str, number: int, width: int) -> bytes | None:
        if name not in self._pdfs:
            return None
        with PDFIUM, pypdfium2.PdfDocument(self._pdfs[name]) as document:
            if number >= len(document):
                return None
            page = document[number]
            across, down = page.get_size()
            bitmap = page.render(scale=min(width / across, _MOST_PIXELS / max(across, down)))
            picture = png(bitmap.to_pil().convert("RGB"))
            # Left to the collector, these might be closed on another thread.
            bitmap.close()
            page.close()
        return picture

    def rule_files(self, progress: Progress) -> Mapping[str, bytes]:
        from cardgen.rulebook.formats import render_web_rules

        if self._rules is None:
            cache, jobs = self.options.cache, self.options.jobs
            self._rules = render_web_rules(self.deck, self.faces(progress), cache=cache, jobs=jobs).files
        return self._rules

    @cached_property
    def statistics(self) -> bytes:
        return stats_html(self.deck).encode(errors="xmlcharrefreplace")
