"""Runs the stages on a checked deck, for `build`, `export`, `check --render` and the preview alike.

A stage is imported when it is first called, so that a command pays only for those that it uses.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from cardgen.checks.checked import in_order
from cardgen.checks.levels import apply_levels
from cardgen.faces.face import FaceOptions, Faces, Progress, no_progress
from cardgen.faces.render import render_faces
from cardgen.faces.templates import FaceTemplates
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.pipeline.options import RULE_FORMS, BuildOptions
from cardgen.problems import DeckError, OutputError, Problem, has_errors
from cardgen.sheets.settings import PrintSettings
from cardgen.support.collector import spare_what_is_loaded
from cardgen.weasy.library import DRAWING

if TYPE_CHECKING:
    from cardgen.rulebook.formats import RuleFiles
    from cardgen.sheets.pieces.printing import PieceSheets
    from cardgen.sheets.printing import Sheets


class Run:
    """One pass of a deck through the stages. `problems` gathers what they find, at the deck's `lint` levels.

    A stage that finds an error raises DeckError with every problem so far, unless `keep_going` is set.
    """

    def __init__(
        self,
        deck: Deck,
        settings: PrintSettings,
        options: BuildOptions,
        progress: Progress = no_progress,
        problems: Sequence[Problem] = (),
        *,
        face_options: FaceOptions | None = None,
        keep_going: bool = False,
    ) -> None:
        self.deck, self.settings, self.options, self.progress = deck, settings, options, progress
        self.problems, self._keep_going = list(problems), keep_going
        self.face_options = face_options or FaceOptions(
            settings.face_bleed, settings.low_ink, options.draft, jobs=options.jobs, cache=options.cache
        )
        self.rule_forms = [part for part in options.parts if part in RULE_FORMS and deck.has_rules]
        self.wants_box = "box" in options.parts and deck.copies > 0
        # The rules picture every card, even one with a count of 0.
        self.cards: Sequence[Card] = deck.cards_and_pieces if self.rule_forms else deck.printed
        if "pieces" in options.parts and not self.rule_forms:
            self.cards = deck.printed + deck.printed_pieces
        self.has_backs = keep_going or settings.needs_backs or bool(self.rule_forms) or self.wants_box
        self._faces: Faces | None = None
        self._pad_faces: Faces | None = None

    def only(self, cards: Sequence[Card]) -> Run:
        """Narrows the run to both sides of these cards, as an export needs."""
        self.cards, self.has_backs = cards, True
        return self

    def faces(self, meanwhile: Callable[[], object] | None = None) -> Faces:
        """Lays out the faces, once. `meanwhile` is called while helpers are at work, if any are."""
        if self._faces is None:
            spare_what_is_loaded()
            with self.stage():
                self._faces = render_faces(
                    self.deck, self.cards, self.face_options, self.progress, self.has_backs, meanwhile
                )
            # A card with a count of 0 is only pictured in the rules, so its faults stop no print.
            unprinted = {card.id for card in self.deck.cards_and_pieces if not card.count}
            self.report(
                replace(p, level="warning") if p.card in unprinted and p.level == "error" else p
                for p in self._faces.problems
            )
        return self._faces

    def sheets(self, copies: Sequence[tuple[Card, int]], web_page: bool = True) -> Sheets:
        """Places so many copies of each card on sheets."""
        from cardgen.sheets.printing import print_sheets

        faces = self.faces()
        if self.has_backs and not self.settings.needs_backs:
            self._warn_of_lost_backs([card for card, _ in copies])
        self.progress("Placing cards", 0, 1)
        with self.stage():
            sheets = print_sheets(self.deck, copies, faces, self.settings, web_page)
        self.report(sheets.problems)
        return sheets

    def pieces(self, copies: Sequence[tuple[Card, int]]) -> PieceSheets:
        from cardgen.sheets.pieces.printing import print_pieces

        faces = self.faces()
        with self.stage():
            return print_pieces(self.deck, copies, faces, self.settings)

    def score_pad(self) -> PieceSheets | None:
        """A sheet of score pads, if the deck has one."""
        if self.deck.spec.score_pad is None:
            return None
        from cardgen.faces.score_pad import score_pad
        from cardgen.sheets.pieces.printing import print_score_pad

        pad = score_pad(self.deck)
        assert pad
        if self._pad_faces is None:
            with self.stage():
                self._pad_faces = render_faces(self.deck, [pad], self.face_options, backs=False)
            self.report(self._pad_faces.problems)
        with self.stage():
            return print_score_pad(self.deck, pad, self._pad_faces, self.settings)

    def printed_as(self, settings: PrintSettings) -> Run:
        """Puts the faces that are laid out already on other paper, or in another layout."""
        self.settings = settings
        return self

    def rules(self, meanwhile: Callable[[], object] | None = None) -> RuleFiles:
        """Sets the rules in each form that the options ask for. `meanwhile` is as for `faces`."""
        from cardgen.rulebook.formats import render_rules

        faces = self.faces()
        self.progress("Setting the rules", 0, 1)
        with self.stage():
            rules = render_rules(
                self.deck,
                faces,
                set(self.rule_forms),
                self.settings.paper,
                cache=self.face_options.cache,
                jobs=self.face_options.jobs,
                low_ink=self.settings.low_ink,
                draft=self.options.draft,
                progress=self.progress,
                meanwhile=meanwhile,
            )
        self.report(rules.problems)
        return rules

    def box(self) -> bytes:
        """Draws the tuck box, as a PDF."""
        from cardgen.sheets.box.pdf import box_pdf

        faces = self.faces()
        self.progress("Drawing the box", 0, 1)
        with self.stage():
            cards = tuple(each for card in self.deck.cards for each in faces.in_print(card))
            return box_pdf(
                replace(self.deck, cards=cards) if faces.further else self.deck, faces, self.settings
            )

    def all_problems(self) -> tuple[Problem, ...]:
        """Runs each stage of a plain build for its problems alone. This needs `keep_going`."""
        with self._past_errors():
            faces = self.faces()
            if all(card.id in faces.fronts for card in self.cards):
                if self.deck.printed:
                    with self._past_errors():  # further copies of a card can show no further fault
                        self.sheets([(card, 1) for card in self.deck.printed])
                with self._past_errors():
                    if self.deck.printed_pieces:
                        self.pieces([(piece, 1) for piece in self.deck.printed_pieces])
                    self.score_pad()
                if self.rule_forms:
                    self.rules()
        return in_order(self.problems)

    def report(self, found: Iterable[Problem]) -> None:
        self.problems += apply_levels(self.deck, list(found), self.options.draft)
        if not self._keep_going and has_errors(self.problems):
            raise DeckError(*in_order(self.problems))

    @contextmanager
    def stage(self) -> Iterator[None]:
        """Wraps work that draws: one thread at a time, and a failure told with the problems so far."""
        try:
            with DRAWING:
                yield
        except DeckError as error:
            if self._keep_going:
                raise
            raise DeckError(*in_order([*self.problems, *error.problems])) from None
        except OSError as error:  # WeasyPrint keeps fonts in temporary files
            where = f" ({error.filename})" if error.filename else ""
            raise OutputError(
                f"cannot lay out {self.deck.path}: {error.strerror or error}{where}; see that the disk and "
                "the temporary folder have room. The earlier output is unchanged."
            ) from None

    @contextmanager
    def _past_errors(self) -> Iterator[None]:
        try:
            yield
        except DeckError as error:
            self.report(error.problems)

    def _warn_of_lost_backs(self, cards: Sequence[Card]) -> None:
        """A rule card that runs on to its back is warned of only when it is laid out without backs."""
        templates = FaceTemplates(self.deck, self.face_options)
        if rule_cards := [card for card in cards if templates.template_of(card.fields) == "rules"]:
            with self.stage():
                fronts = render_faces(self.deck, rule_cards, self.face_options, backs=False)
            self.report(fronts.problems)
