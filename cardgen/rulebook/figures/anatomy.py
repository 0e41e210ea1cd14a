"""Draws a card with a numbered callout on each of its fields, and a legend."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from cardgen.assets.colors import deck_color, on_white
from cardgen.faces.face import Face
from cardgen.model.card import Card
from cardgen.model.figures import Figure
from cardgen.model.translation.strings import heading
from cardgen.model.typed import shown
from cardgen.problems import Position, Problem, quoted
from cardgen.rulebook.figures.field_boxes import Area, FieldBoxes
from cardgen.rulebook.writer import Writer, length_of
from cardgen.text.labels import label

_NAMED = ("name", "type", "text", "flavor", "image", "icon", "tags")
# The face's longer side is 100.
_MARGIN, _APART, _EDGE = 14.0, 9.5, 4.5
_CLEAR = 0.018  # of the face's height, where a line passes above or below its words
_BRIEF = 22  # characters; a legend of such lines fits beside the card in a column


@dataclass
class _Callout:
    area: Area
    words: Markup
    on_left: bool = True
    tip: tuple[float, float] = (0, 0)  # where its line ends, in shares of the face
    level: float = 0  # the height of its number, in the face's units


def anatomy(writer: Writer, card: Card, figure: Figure | None, position: Position) -> Markup | None:
    if not (face := writer.faces.fronts.get(card.id)):
        return None
    boxes = FieldBoxes(writer, card, face)
    found = boxes.fields()
    if figure and figure.spec.legend:
        callouts = list(_chosen(writer, boxes, found, figure))
    else:
        callouts = [_Callout(area, _names(writer, card, names)) for names, area in found.items()]
        if not callouts:
            message = f"no field of {card.label} was found on its face, so its anatomy has no callouts"
            hint = "a finished picture has no fields; show it with ![[Name]], or a picture of your own"
            writer.problems.append(Problem("reference", message, position, hint, "warning"))
    longer = max(face.size.width, face.size.height)
    width, height = 100 * face.size.width / longer, 100 * face.size.height / longer
    _arrange(callouts, boxes.printed, height)
    callouts.sort(key=lambda callout: callout.tip[1] - 0.06 * callout.on_left)
    legend = Markup().join(Markup("<li><p>{}</p></li>").format(callout.words) for callout in callouts)
    brief = width < height and all(length_of(callout.words) <= _BRIEF for callout in callouts)
    return Markup(
        '<div class="anatomy{}"><div class="specimen" data-drawing>{}</div> <ol class="legend">{}</ol></div>'
    ).format(" brief" * brief, _picture(writer, card, face, callouts, width, height), legend)


def _chosen(
    writer: Writer, boxes: FieldBoxes, found: dict[tuple[str, ...], Area], figure: Figure
) -> Iterator[_Callout]:
    """A callout for each entry of `legend`, which names a field or quotes words of the card."""
    card, deck = boxes.card, writer.deck
    for key in figure.spec.legend:
        name = deck.evaluator.vocabulary.fields.get(key) or key
        area = next((area for names, area in found.items() if name in names), None) or boxes.find(name)
        words = figure.texts.get(("legend", key))
        if area is None:
            message = f"{card.label} shows neither a field nor the words {quoted(key)}, so it gets no callout"
            hint = f"its fields in print are: {', '.join(name for names in found for name in names)}"
            position = deck.where("figures", figure.name, "legend", key, key=True)
            writer.problems.append(Problem("reference", message, position, hint, "warning"))
        elif words and (words.startswith("**") or name not in card.fields):
            yield _Callout(area, writer.line(words))
        else:
            title = _names(writer, card, [name])
            yield _Callout(
                area, Markup("<b>{}.</b> {}").format(title, writer.line(words)) if words else title
            )


def _names(writer: Writer, card: Card, names: Sequence[str]) -> Markup:
    deck = writer.deck

    def title(name: str) -> str:
        if (spec := deck.spec.fields.get(name)) and spec.label:
            return spec.label
        if name == "value":
            return shown(card.fields.get("value_label")) or label(deck, "value")
        return label(deck, name) if name in _NAMED else heading(name)

    return writer.text(", ".join(map(title, names)))


def _arrange(callouts: list[_Callout], words: Sequence[Area], height: float) -> None:
    """Gives each callout the side from which its line is short and crosses few words."""
    sides: dict[bool, list[_Callout]] = {True: [], False: []}

    def cost(area: Area, on_left: bool, y: float) -> float:
        start, end = (0, area.left) if on_left else (area.right, 1)
        crossed = [a for a in words if a.top < y < a.bottom and start < (a.left + a.right) / 2 < end]
        crowd = [other for other in sides[on_left] if abs(other.tip[1] - y) * height < _APART]
        return end - start + 0.5 * len(crossed) + 0.3 * len(crowd) + 0.02 * len(sides[on_left])

    for callout in sorted(callouts, key=lambda c: (c.area.is_picture, -abs(c.area.left + c.area.right - 1))):
        left, top, right, bottom, is_picture = area = callout.area
        middle = (top + bottom) / 2
        ways = [(on_left, y) for y in (middle, top - _CLEAR, bottom + _CLEAR) for on_left in (True, False)]
        callout.on_left, y = min(ways, key=lambda way: cost(area, *way) + 0.4 * (way[1] != middle))
        reach = (right - left) * 0.3 if is_picture or y != middle else -0.03
        callout.tip = (left + reach if callout.on_left else right - reach, y)
        sides[callout.on_left].append(callout)
    for side in sides.values():
        side.sort(key=lambda callout: callout.tip[1])
        apart = min(_APART, (height - 2 * _EDGE) / max(len(side) - 1, 1))
        level = _EDGE - apart
        for callout in side:
            level = callout.level = max(callout.tip[1] * height, level + apart)
        level = height - _EDGE + apart
        for callout in reversed(side):
            level = callout.level = min(callout.level, level - apart)


def _picture(
    writer: Writer, card: Card, face: Face, callouts: list[_Callout], width: float, height: float
) -> Markup:
    across = width + 2 * _MARGIN
    paths, dots, numbers = [], [], []
    for number, callout in enumerate(callouts, 1):
        x = _EDGE + 0.5 if callout.on_left else across - _EDGE - 0.5
        tip = f"{_MARGIN + callout.tip[0] * width:.1f} {callout.tip[1] * height:.1f}"
        elbow = (
            f"{_MARGIN - 1 if callout.on_left else across - _MARGIN + 1:.1f} {callout.tip[1] * height:.1f}"
        )
        paths.append(f"M{x:.1f} {callout.level:.1f}L{elbow}L{tip}")
        dots.append(f"M{tip}m-.45 0a.45 .45 0 1 0 .9 0a.45 .45 0 1 0-.9 0")
        place = f"left:{x / across:.2%};top:{callout.level / height:.2%}"
        numbers.append(Markup('<span class="callout-number" style="{}">{}</span>').format(place, number))
    # A white line under the coloured one keeps it in sight on any card.
    lines = Markup(
        '<svg class="leaders" viewBox="0 0 {0:.1f} {1:.1f}" aria-hidden="true">'
        '<path d="{2}" fill="none" stroke="#fff" stroke-width="1.1" stroke-linejoin="round"/>'
        '<path d="{2}" fill="none" stroke="{3}" stroke-width="0.6" stroke-linejoin="round"/></svg>'
    ).format(across, height, "".join(paths + dots), on_white(deck_color(writer.deck)))
    place = f"left:{_MARGIN / across:.2%};top:0;width:{width / across:.2%};height:100%"
    picture = writer.linked_picture(card, writer.face(face, card.name, place) or Markup())
    return Markup('<span class="spot" style="padding-top:{:.2%}">{}{}{}</span>').format(
        height / across, picture, lines, Markup().join(numbers)
    )
