"""Turns a deck into the problems that a plain `build` would meet, by making its files and keeping none."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from cardgen.faces.face import FaceOptions, Faces, Progress
from cardgen.faces.render import render_faces
from cardgen.faces.templates import FaceTemplates
from cardgen.model.deck import Deck
from cardgen.pipeline.options import RULE_FORMS, USUAL
from cardgen.problems import DeckError, OutputError, Problem
from cardgen.sheets.settings import print_settings
from cardgen.tasks.build_parts import face_problems, has_rules


class Rehearsal:
    """Unlike a build, it goes on after a stage with errors, so that one run shows them all."""

    def __init__(self, deck: Deck, draft: bool, jobs: int | None, cache: bool, progress: Progress) -> None:
        self.deck, self.progress = deck, progress
        self.settings = settings = print_settings(deck)
        self.options = FaceOptions(settings.face_bleed, settings.low_ink, draft, jobs=jobs, cache=cache)

    def problems(self) -> list[Problem]:
        """At their default levels. Raises OutputError."""
        deck = self.deck
        pictured = deck.cards if has_rules(deck) else deck.printed
        try:
            faces = render_faces(deck, pictured, self.options, self.progress)
            found = face_problems(deck, faces)
            if all(card.id in faces.fronts for card in pictured):
                found += (*_tried(self._sheets, faces), *_tried(self._rules, faces))
        except DeckError as error:
            return list(error.problems)
        except OSError as error:  # the renderer keeps fonts in temporary files
            raise OutputError(
                f"cannot lay out {deck.path}: {error.strerror or error}; "
                "see that the disk and the temporary folder have room"
            ) from None
        return [_without_flags(problem) for problem in found]

    def _sheets(self, faces: Faces) -> Iterable[Problem]:
        from cardgen.sheets.printing import print_sheets

        deck = self.deck
        if not deck.printed:
            return
        templates = FaceTemplates(deck, self.options)
        rule_cards = [card for card in deck.printed if templates.template_of(card.fields) == "rules"]
        if rule_cards and not self.settings.needs_backs:
            # One that runs on to its back is warned of only when it is laid out without backs.
            yield from render_faces(deck, rule_cards, self.options, backs=False).problems
        self.progress("Placing cards", 0, 1)
        # Further copies of a card can show no further fault.
        yield from print_sheets(deck, [(card, 1) for card in deck.printed], faces, self.settings).problems

    def _rules(self, faces: Faces) -> Iterable[Problem]:
        if not has_rules(self.deck):
            return ()
        from cardgen.rulebook.formats import render_rules

        self.progress("Setting the rules", 0, 1)
        return render_rules(
            self.deck,
            faces,
            {form for form in USUAL if form in RULE_FORMS},
            self.settings.paper,
            cache=self.options.cache,
            jobs=self.options.jobs,
            low_ink=self.settings.low_ink,
            draft=self.options.draft,
            progress=self.progress,
        ).problems


def _without_flags(problem: Problem) -> Problem:
    if problem.rule != "paper" or "--" not in problem.hint:
        return problem
    return replace(problem, hint=f"{problem.hint}; for `check` to see an option, give it under `print`")


def _tried(stage: Callable[[Faces], Iterable[Problem]], faces: Faces) -> list[Problem]:
    try:
        return list(stage(faces))
    except DeckError as error:
        return list(error.problems)
