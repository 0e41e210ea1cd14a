"""Parts a text that does not fit its card, so that it goes on to further cards or to the back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from cardgen.faces.layouts import FaceLayouts
from cardgen.faces.markup import FaceMarkup
from cardgen.faces.templates import Drawing, FaceTemplates
from cardgen.model.card import Card
from cardgen.model.typed import Value, shown
from cardgen.placement.items import nested_text
from cardgen.text.cutting import Flow
from cardgen.text.inline import inline_html

MOST_PARTS = 40
_LONG_FIELD = 60  # characters; a template of the deck's own may print such a field anywhere
_FULL_CARD = 1_150  # letters on a poker card at a size that reads well, as a first guess
_TRIES = 7


@dataclass
class _Long:
    card: Card
    drawing: Drawing
    flow: Flow
    count: int
    parts: list[FaceMarkup]


def _flowing(templates: FaceTemplates, card: Card, drawing: Drawing) -> dict[str, Value]:
    """The fields that share the text box."""
    fields: Mapping[str, Value] = drawing.fields
    if drawing.answer or templates.placement.is_themed(card):
        contents = templates.alike.contents(card, fields)
        names = [item.field for item in (contents.at("back") if drawing.answer else contents.body)]
    else:
        names = ["text", *(n for n in card.extras if len(shown(fields.get(n))) > _LONG_FIELD), "flavor"]

    def flat(value: Value) -> Value:
        items = value if isinstance(value, tuple) else (value,)
        return nested_text(value) if any(isinstance(item, tuple | dict) for item in items) else value

    return {name: flat(fields[name]) for name in dict.fromkeys(names) if name in fields}


def _parts(templates: FaceTemplates, long: _Long, on_backs: bool) -> list[FaceMarkup]:
    card, flow, fields = long.card, long.flow, long.drawing.fields
    themed = templates.placement.is_themed(card) and not long.drawing.answer
    contents = templates.alike.contents(card, fields)
    # What is said once need not take room from the parts that follow.
    once = {item.field for place in ("art", "stats") for item in contents.at(place)} if themed else set()
    spans = flow.cuts([0.78 if once else 1, *[1] * (long.count - 1)])
    parts = []
    for number, span in enumerate(spans):
        kept = {k: v for k, v in fields.items() if k not in flow.fields and not (number and k in once)}
        side = "back" if (on_backs and number % 2) or (long.drawing.answer and not number) else "front"
        mark = f"{number + 1}/{len(spans)}"
        drawing = replace(long.drawing, fields=kept | flow.part(*span), side=side, part=mark, reminders=False)
        parts.append(templates.drawn(card, drawing))
    return parts


def parted(
    templates: FaceTemplates, layouts: FaceLayouts, too_long: Mapping[Card, Drawing], on_backs: set[Card]
) -> dict[Card, list[FaceMarkup]]:
    """The parts of each card that can be made to fit. Every other part of those `on_backs` is a back."""
    waiting = []
    for card, drawing in too_long.items():
        flow = Flow(
            _flowing(templates, card, drawing), lambda text: inline_html(text, templates.placement.icons)
        )
        room = _FULL_CARD * card.size.width * card.size.height / (63_500 * 88_900)
        if flow.words > 1:
            count = 2 if card in on_backs else min(max(2, round(flow.length / room + 0.4)), MOST_PARTS)
            waiting.append(_Long(card, drawing, flow, count, []))
    done = {}
    for attempt in range(_TRIES):
        for long in waiting:
            long.parts = _parts(templates, long, long.card in on_backs)
        layouts.make(
            [[(f"{long.card.id} {n}", part) for long in waiting for n, part in enumerate(long.parts)]]
        )
        for long in list(waiting):
            spills = [
                s for part in long.parts for s in layouts.faces[part.key].measured.spills if s.edge != "safe"
            ]
            # Smaller text is better than a second card, but not than a third.
            small = any(layouts.faces[part.key].measured.shrunk for part in long.parts)
            small = small and attempt < 3 and not (long.card in on_backs and long.count == 2)
            if not spills:
                done[long.card] = long.parts
            hopeless = any(spill.sideways for spill in spills) or long.count >= min(
                MOST_PARTS, long.flow.words
            )
            if hopeless or not (spills or small):
                waiting.remove(long)
            long.count = min(long.count + 1 + long.count * (attempt > 1) // 3, MOST_PARTS)
    return done
