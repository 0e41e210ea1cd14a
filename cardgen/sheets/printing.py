"""Turns the copies to print, and their faces, into cards.pdf and cards.html."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardgen.faces.face import Faces
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.problems import DeckError, Problem, UsageError, quoted
from cardgen.sheets.advice import printer_advice
from cardgen.sheets.geometry import Rect
from cardgen.sheets.plan import Plan, plan_sheets
from cardgen.sheets.settings import PrintSettings


@dataclass(frozen=True)
class Sheets:
    files: dict[str, bytes]  # cards.pdf, cards.html and the `assets/NAME` files that it uses
    sheets: int  # of paper
    pages: int
    advice: list[str]
    problems: list[Problem]  # warnings; an error is raised


def print_sheets(
    deck: Deck,
    copies: Sequence[tuple[Card, int]],
    faces: Faces,
    settings: PrintSettings,
    web_page: bool = True,
) -> Sheets:
    """Places the copies on sheets, as PDF and HTML.

    Raises DeckError where a card does not fit the paper, or where there are no backs to print alone.
    """
    from cardgen.sheets.html_sheets import sheets_html
    from cardgen.sheets.pdf_sheets import sheets_pdf

    printed: list[tuple[Card, int]] = []
    for card, count in copies:
        cards = faces.in_print(card, settings.needs_backs)
        printed += [(each, 1) for _ in range(count) for each in cards] if cards[1:] else [(card, count)]
    plan = plan_sheets(printed, settings)
    if not plan.pages:
        raise UsageError("there are no cards to print")
    problems = list(_problems(deck, plan, settings))
    advice = printer_advice(plan, settings)
    files = {"cards.pdf": sheets_pdf(deck, plan, faces, settings)}
    if web_page:
        files["cards.html"] = sheets_html(deck, plan, faces, advice).encode()
        files.update((name, read()) for name, read in sorted(faces.assets.items()))
    return Sheets(files, plan.sheets, len(plan.pages), advice, problems)


def _problems(deck: Deck, plan: Plan, settings: PrintSettings) -> Iterator[Problem]:
    from cardgen.sheets.text_line import unprintable

    backs = {each.slot for page in plan.pages for each in page.placements if each.slot.side == "back"}
    if settings.needs_backs and not backs:
        message, hint = (
            "none of these cards has a back to print",
            "use --layout fronts, or remove `back: none`",
        )
        if settings.layout == "backs":
            raise DeckError(Problem("paper", message, deck.where("back"), hint))
        yield Problem("paper", message, deck.where("back"), hint, "warning")
    paper = Rect(0, 0, plan.size.width, plan.size.height)
    if not all(paper.holds(slot.trim) for slot in backs):
        message = f"the offset {plan.offset} moves some backs past the edge of the paper"
        yield Problem("paper", message, deck.where("print", "offset"), "use a larger --margin", "warning")
    for key, text in (("title", deck.title), ("version", deck.version)):
        if missing := unprintable(" ".join(text.split())):
            message = f"no installed font has {quoted(missing)}, so the sheets' footer leaves it out"
            yield Problem("missing-glyph", message, deck.where(key), "install a font that has it", "warning")
