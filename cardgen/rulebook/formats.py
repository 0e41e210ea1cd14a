"""Turns a deck and its faces into the forms of its rules: book, booklet, rule sheet and web page."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache as once

from cardgen.faces.face import Faces, Progress, no_progress
from cardgen.model.deck import Deck
from cardgen.model.measures import Size
from cardgen.problems import DeckError, Problem
from cardgen.rulebook.book import Rulebook
from cardgen.rulebook.faults import layout_problems
from cardgen.rulebook.pictures import drawing
from cardgen.rulebook.printed import print_rules
from cardgen.rulebook.web import web_page
from cardgen.weasy.book_layout import Form

FORMS: tuple[Form, ...] = ("rulebook", "booklet", "rulesheet")


@dataclass(frozen=True)
class RuleFiles:
    files: Mapping[str, bytes]  # by name within the deck's output folder
    problems: tuple[Problem, ...]  # at their default levels
    pages: Mapping[str, int]  # of each PDF among the files


def render_rules(
    deck: Deck,
    faces: Faces,
    wanted: Collection[str],
    paper: Size,
    *,
    cache: bool = True,
    jobs: int | None = None,
    low_ink: bool = False,
    draft: bool = False,
    progress: Progress = no_progress,
    meanwhile: Callable[[], object] | None = None,
) -> RuleFiles:
    """Sets the rules in the forms that are wanted.

    `rulebook` gives rulebook.pdf, and rulebook.html with its assets. A deck with no rules gives nothing.

    `faces` should hold a front for every card of the deck; a card without one is named, not pictured.
    """
    # Questions and a glossary make a book, but give a rule sheet nothing to say.
    forms = [form for form in FORMS if form in wanted and (deck.rules or form != "rulesheet")]
    if not forms or not deck.has_rules:
        return RuleFiles({}, (), {})
    rulebook = Rulebook(deck, faces, cache=cache, low_ink=low_ink, draft=draft)
    files: dict[str, bytes] = {}
    pages: dict[str, int] = {}
    problems: list[Problem] = []
    try:
        with ExitStack() as threads:

            @once
            def web() -> tuple[dict[str, bytes], Callable[[], dict[str, bytes]]]:
                page, pictured = web_page(rulebook) if "rulebook" in forms else ({}, {})
                return page, once(threads.enter_context(drawing(deck, pictured, cache, jobs)))

            def other_work() -> None:
                _, pictures = web()
                if meanwhile:
                    meanwhile()
                pictures()

            printed_forms = list(print_rules(rulebook, forms, paper, jobs, progress, other_work))
            page, pictures = web()
            for printed in printed_forms:
                problems += layout_problems(deck, printed, only_form=len(forms) == 1)
                if printed.pdf:
                    name = f"{printed.form}.pdf"
                    files[name], pages[name] = printed.pdf, printed.pages
            files |= page | pictures()
    except DeckError as error:
        problems += error.problems
    return RuleFiles(files, tuple(dict.fromkeys([*rulebook.problems, *problems])), pages)


def render_web_rules(
    deck: Deck, faces: Faces, *, cache: bool = True, jobs: int | None = None, draft: bool = False
) -> RuleFiles:
    """rulebook.html and its assets alone, which takes no page layout."""
    if not deck.has_rules:
        return RuleFiles({}, (), {})
    rulebook = Rulebook(deck, faces, cache=cache, low_ink=False, draft=draft)
    try:
        files, pictured = web_page(rulebook)
    except DeckError as error:
        return RuleFiles({}, tuple(dict.fromkeys([*rulebook.problems, *error.problems])), {})
    with drawing(deck, pictured, cache, jobs) as pictures:
        return RuleFiles(files | pictures(), tuple(dict.fromkeys(rulebook.problems)), {})
