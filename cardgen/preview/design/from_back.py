"""Turns a theme's back into layers to start from."""

from __future__ import annotations

from cardgen.faces.templates import FaceTemplates
from cardgen.faces.themed.design import Design, Rect
from cardgen.model.card import Card
from cardgen.preview.design.field_layers import Entry, box


def back_layers(templates: FaceTemplates, card: Card) -> list[Entry]:
    canvas = templates.alike.canvas(card.size, Design())
    inset, unit, back = canvas.safe + 1.2 * canvas.unit, canvas.unit, card.back or {}
    plate = Rect.between(inset, inset, canvas.width - inset, canvas.height - inset)
    side = 27 * unit
    medal = Rect((canvas.width - side) / 2, canvas.height * 0.4 - side / 2, side, side)
    title = Rect.between(inset + 2, medal.bottom + 3 * unit, plate.right - 2, plate.bottom - 10 * unit)
    centred = {"color": "ink", "bold": True, "align": "center"}
    entries: list[Entry] = [
        {"name": "ground", "shape": "rectangle", "box": "bleed", "fill": "card"},
        {
            "name": "plate",
            "shape": "rectangle",
            "box": box(plate),
            "fill": {"colors": ["glow", "card"], "radial": True},
            "stroke": {"color": "tint", "width": 0.5},
            "radius": 3,
        },
        {
            "name": "emblem",
            "icon": "{{ back.icon or deck.icon or 'cards' }}",
            "box": box(medal),
            "color": "deep",
            "fill": "#fffcf5",
            "stroke": {"color": "shade", "width": 1},
            "radius": round(side / 2, 1),
            "padding": round(3.5 * unit, 1),
        },
        {
            "name": "title",
            "text": "{{ back.name or deck.title }}",
            "box": box(title),
            "font": "title",
            "size": canvas.points(20),
            "line_height": 1,
            **centred,
        },
    ]
    if len(templates.deck.piles) > 1 or "text" in back:
        under = title._replace(top=title.bottom, height=8 * unit)
        entries.append(
            {
                "name": "pile",
                "text": "{{ back.text or look.pile_label }}",
                "box": box(under),
                "font": "narrow",
                **centred,
            }
        )
    if "image" in back:
        picture = {"name": "art", "image": "{{ back.image }}", "box": "bleed"}
        return [entries[0], picture, *(entries[3:] if "name" in back or "text" in back else ())]
    return entries
