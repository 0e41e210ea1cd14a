"""Turns what the layout measured, and what WeasyPrint said, into problems."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardgen.checks.layout import css, low_resolution, missing_glyph, overflow, safe_zone, template
from cardgen.checks.measurements import Side
from cardgen.faces.batches import LaidOut
from cardgen.faces.markup import Design
from cardgen.faces.templates import Designer
from cardgen.problems import Mistake, Position, Problem, quoted

_RULES = (template, overflow, missing_glyph, safe_zone, low_resolution)


def side_problems(sides: Sequence[tuple[Side, Design]]) -> Iterator[Problem]:
    """A back that many cards share is judged for the first of them."""
    backs = set()
    for side, design in sides:
        if not (side.back and design.key in backs):
            for rule in _RULES:
                yield from rule.judge(side)
        backs.add(design.key if side.back else "")


def batch_problems(
    designer: Designer, batches: Sequence[tuple[list[Design], LaidOut]], sides: Sequence[tuple[Side, Design]]
) -> list[Problem]:
    problems = []
    for designs, result in batches:
        own = [d.template for d in designs if "style" in d.markup] or [designs[0].template]
        for report in result.reports:
            if report.sheet is not None:
                sheet = designer.sheets[min(report.sheet, len(designer.sheets) - 1)]
                problems.append(css.ignored(report.text, sheet.file, sheet.file != str(designer.deck.path)))
            elif report.refused:
                message = f"{quoted(report.text)} is not one of the deck's files"
                problems.append(Problem("outside-root", message, Position(own[0]), "use <img src> or url()"))
            elif report.asset:
                problems.append(_undrawn(designer, report.asset, report.text, sides))
            else:
                problems.append(css.ignored(report.text, own[0], False))
    problems += _damaged_icons(designer)
    # Cached batches come back first, so only sorting makes the order the same every time.
    return sorted(set(problems), key=lambda problem: (problem.position, problem.message))


def _undrawn(designer: Designer, asset: str, reason: str, sides: Sequence[tuple[Side, Design]]) -> Problem:
    if asset in reason:
        reason = "a picture is damaged, or uses something that cannot be drawn"
    hint = "save it again as PNG, JPEG, WebP or plain SVG"
    for side, design in sides:
        if asset in design.markup:
            return Problem(
                "missing-file",
                f"{side.label}: {reason}",
                side.where("image", "face"),
                hint,
                card=side.card.id,
            )
    return Problem("missing-file", reason, designer.deck.where("css"), hint)


def _damaged_icons(designer: Designer) -> Iterator[Problem]:
    """Those whose files are not there at all are reported by `references`."""
    deck = designer.deck
    for name, mistake in designer.icons.faults.items():
        try:
            deck.find(deck.spec.icons.get(name, name))
        except Mistake:
            continue
        users = (card.where("icon") for card in deck.cards if card.fields.get("icon") == name)
        yield mistake.at(
            deck.where("icons", name) if name in deck.spec.icons else next(users, deck.where("icon"))
        )
