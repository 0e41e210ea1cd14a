"""Turns what the layout measured, and what WeasyPrint said, into problems."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardgen.assets.icons import is_picture
from cardgen.checks.layout import css, low_resolution, missing_glyph, overflow, overlap, safe_zone, template
from cardgen.checks.measurements import Side
from cardgen.faces.batches import LaidOut
from cardgen.faces.markup import FaceMarkup
from cardgen.faces.templates import FaceTemplates
from cardgen.problems import Mistake, Position, Problem, quoted

_RULES = (template, overflow, missing_glyph, safe_zone, overlap, low_resolution)


def side_problems(templates: FaceTemplates, sides: Sequence[tuple[Side, FaceMarkup]]) -> Iterator[Problem]:
    """Runs the layout rules on each side. A back that many cards share is judged for the first of them."""
    backs = set()
    for side, face in sides:
        if not (side.back and face.key in backs):
            for rule in _RULES:
                for problem in rule.judge(side):
                    yield templates.kit(face.placed).layers.blamed(problem, side, face.markup)
        backs.add(face.key if side.back else "")


def batch_problems(
    templates: FaceTemplates,
    batches: Sequence[tuple[list[FaceMarkup], LaidOut]],
    sides: Sequence[tuple[Side, FaceMarkup]],
) -> list[Problem]:
    problems = []
    for markups, result in batches:
        own = [d.template for d in markups if "style" in d.markup] or [markups[0].template]
        for report in result.reports:
            if report.sheet is not None:
                sheets = templates.kit(markups[0].placed).styles.sheets
                sheet = sheets[min(report.sheet, len(sheets) - 1)]
                problems.append(css.ignored(report.text, sheet.file, sheet.file != str(templates.deck.path)))
            elif report.refused:
                message = f"{quoted(report.text)} is not one of the deck's files"
                problems.append(Problem("outside-root", message, Position(own[0]), "use <img src> or url()"))
            elif report.asset:
                problems.append(_undrawn(templates, report.asset, report.text, sides))
            else:
                problems.append(css.ignored(report.text, own[0], False))
    problems += _damaged_icons(templates)
    # Cached batches come back first, so only sorting makes the order the same every time.
    return sorted(set(problems), key=lambda problem: (problem.position, problem.message))


def _undrawn(
    templates: FaceTemplates, asset: str, reason: str, sides: Sequence[tuple[Side, FaceMarkup]]
) -> Problem:
    if asset in reason:
        reason = "a picture is damaged, or uses something that cannot be drawn"
    hint = "save it again as PNG, JPEG, WebP or plain SVG"
    for side, face in sides:
        if asset in face.markup:
            return Problem(
                "missing-file",
                f"{side.label}: {reason}",
                side.where("image", "face"),
                hint,
                card=side.card.id,
            )
    return Problem("missing-file", reason, templates.deck.where("css"), hint)


def _damaged_icons(templates: FaceTemplates) -> Iterator[Problem]:
    """Reports icon files that cannot be drawn.

    Those whose files are not there at all are reported by `references`.
    """
    deck = templates.deck
    for name, mistake in (fault for kit in templates.kits.values() for fault in kit.icons.faults.items()):
        try:
            if is_picture(target := deck.spec.icons.get(name, name)):
                deck.find(target)
        except Mistake:
            continue
        users = (card.where("icon") for card in deck.cards if card.fields.get("icon") == name)
        yield mistake.at(
            deck.where("icons", name) if name in deck.spec.icons else next(users, deck.where("icon"))
        )
