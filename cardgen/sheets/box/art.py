"""Turns a deck's title, colour, icon and faces into the print on each panel of its box.

Each panel is drawn upright about its own centre, so (0, 0) is the middle of the panel.
"""

from __future__ import annotations

from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup

from cardgen.assets.built_in_icons import built_in_path
from cardgen.assets.colors import DARK, LIGHT, deck_color, ink_on, mix, on_white
from cardgen.assets.fonts import font_file
from cardgen.assets.icons import Icons, is_picture
from cardgen.assets.store import AssetStore
from cardgen.faces.face import Face, Faces
from cardgen.model.deck import Deck
from cardgen.model.measures import CORNER, MM, outline
from cardgen.sheets.box.plan import Box
from cardgen.sheets.drawing import Drawing
from cardgen.sheets.geometry import Point, Rect
from cardgen.sheets.shapes import disc, icon_path, rays, rounded
from cardgen.sheets.text_line import plain_font, typeset_html
from cardgen.text.labels import counted, label

_LEADING = 1.12
_SMALLEST = 1_700  # type, which is about 5 pt


class BoxArt:
    def __init__(self, drawing: Drawing, deck: Deck, faces: Faces, box: Box, low_ink: bool) -> None:
        self.drawing, self.deck, self.faces, self.box, self.low_ink = drawing, deck, faces, box, low_ink
        self.accent = on_white(color := deck_color(deck))
        self.ground = LIGHT if low_ink else color
        self.ink = self.accent if low_ink else ink_on(color)
        self.shade = mix(color, "#000000" if self.ink == LIGHT else LIGHT, 0.35)
        self.title_font, self.body_font = font_file(deck, "title", bold=True), font_file(deck, "body")

    def front(self, width: int, height: int) -> None:
        unit = min(width / 65, height / 80)  # a millimetre, on a poker box
        inner, top = width - 11 * unit, -height / 2
        foot = height / 2 - 11 * unit
        heading = top + height * 0.42
        centre = (0, (heading + foot) / 2)
        self._burst(centre, width, height, unit)
        line = self.box.name or self.deck.subtitle
        below = 8 * unit if line else 0
        start = top + 9 * unit  # clear of the thumb notch
        self._block(self.deck.title, 0, start, heading - below, inner, 13 * unit, self.title_font, 4)
        self._block(line, 0, heading - below + unit, heading, inner, 3.2 * unit, self.body_font, 2)
        room = foot - heading - 7 * unit
        if self.deck.spec.icon or not self._fan(centre, inner, room):
            self._medallion(centre, min(room, width * 0.6) / 2)
        self._facts(width, foot, height / 2, unit)

    def rear(self, width: int, height: int) -> None:
        unit = min(width / 65, height / 80)
        inner, top = width - 10 * unit, -height / 2
        foot = height / 2 - 11 * unit
        lines = [
            Markup(MarkdownIt(options_update={"html": False}).renderInline(line)).striptags()
            for line in self.deck.credits[:1]
        ]
        if self.deck.version:
            lines.append(f"{label(self.deck, 'version')} {self.deck.version}")
        small = " · ".join(lines)
        end = foot - (12 if small else 3) * unit
        start = top + 17 * unit
        centre = (0, (start + end) / 2)
        self._burst(centre, width, height, unit)
        self._block(
            self.deck.title, 0, top + 5 * unit, start - 2 * unit, inner, 6.5 * unit, self.title_font, 2
        )
        if not self._fan(centre, inner, end - start - 2 * unit, backs=not self.deck.spec.icon):
            self._medallion(centre, min(end - start, inner) * 0.35)
        self._block(small, 0, end + unit, foot - 2 * unit, inner, 2.4 * unit, self.body_font, 3)
        self._facts(width, foot, height / 2, unit)

    def side(self, width: int, height: int) -> None:
        """The title, for the shelf, after the icon if there is room."""
        room = min(height * 0.7, 22 * MM)
        mark = min(height * 0.62, width * 0.17) if self.deck.spec.icon and width > 2 * height else 0
        left = -width * 0.42
        if mark:
            self._icon((left + mark / 2, 0), mark, self.ink)
            left += mark * 1.2
        right = width * 0.42
        words, across = self.deck.title, (left + right) / 2
        if self.box.name and height > 14 * MM:
            self._block(self.box.name, across, room * 0.22, room / 2, right - left, 4 * MM, self.body_font, 1)
            self._block(words, across, -room / 2, room * 0.18, right - left, 9 * MM, self.title_font, 2)
        else:
            words += f" · {self.box.name}" if self.box.name else ""
            one_line = self.drawing.width(words, 6 * MM, self.title_font, self.ink) <= right - left
            lines = 1 if one_line else 3
            self._block(words, across, -room / 2, room / 2, right - left, 9 * MM, self.title_font, lines)

    def _burst(self, centre: Point, width: int, height: int, unit: float) -> None:
        drawing = self.drawing
        if not self.low_ink:
            paths = map(drawing.path, rays(centre, width + height, 15))
            drawing.fill(" ".join(paths), mix(self.ground, LIGHT, 0.07 if self.ink == LIGHT else 0.22))

    def _facts(self, width: int, top: float, bottom: float, unit: float) -> None:
        """A band with the players and the cards."""
        drawing, deck = self.drawing, self.deck
        if self.low_ink:
            drawing.stroke(drawing.path([(-width * 0.42, top), (width * 0.42, top)], False), 300, self.ink)
        else:
            drawing.fill(drawing.box(Rect.between(-width, round(top), width, round(bottom) + MM)), self.shade)
        facts = [("account-group", counted(deck, deck.players, "player"))] if deck.players else []
        facts.append(("cards", counted(deck, len(self.box.copies), "card")))
        font, middle = plain_font("SemiBold"), (top + bottom) / 2
        ems = [1.9 + drawing.width(words, 1, font, self.ink) for _, words in facts]
        whole = sum(ems) + 1.6 * (len(facts) - 1)
        size = min(3.2 * unit, width * 0.86 / whole)
        x = -whole * size / 2
        for (icon, words), length in zip(facts, ems, strict=True):
            drawing.fill(
                icon_path(drawing, built_in_path(icon) or "", (x + size * 0.75, middle), size * 1.5), self.ink
            )
            drawing.text(words, (x + size * 1.9, middle + size * 0.35), size, font, self.ink)
            x += (length + 1.6) * size

    def _block(
        self,
        text: str,
        x: float,
        top: float,
        bottom: float,
        width: float,
        most: float,
        font: Path,
        lines: int,
    ) -> None:
        """Centred text at the largest size that fits. Too long a text is cut short, with an ellipsis."""
        if not text:
            return
        drawing, size = self.drawing, min(most, (bottom - top) / _LEADING)
        while True:
            rows = drawing.wrapped(text, width / size, font)
            room = max(1, min(lines, int((bottom - top) / (size * _LEADING) + 0.01)))
            if len(rows) <= room and all(drawing.width(row, size, font, self.ink) <= width for row in rows):
                break
            if size < _SMALLEST:
                rows = rows[:room] if len(rows) <= room else [*rows[: room - 1], f"{rows[room - 1]}…"]
                size = min(size, width / max(drawing.width(row, 1, font, self.ink) for row in rows))
                break
            size *= 0.95
        y = (top + bottom - (len(rows) - 1) * size * _LEADING) / 2 + size * 0.35
        for row in rows:
            drawing.text(row, (x, y), size, font, self.ink, "centre")
            y += size * _LEADING

    def _medallion(self, centre: Point, radius: float) -> None:
        drawing = self.drawing
        drawing.stroke(drawing.path(disc(centre, radius)), radius / 28, self.ink)
        if not self.low_ink:
            drawing.fill(drawing.path(disc(centre, radius * 0.9)), LIGHT)
        self._icon(centre, radius * 1.25, self.accent)

    def _icon(self, centre: Point, size: float, color: str) -> None:
        drawing, name = self.drawing, self.deck.spec.icon or "cards"
        target = self.deck.spec.icons.get(name, name)
        if is_picture(target) or not built_in_path(target):
            store = AssetStore(self.deck)
            if markup := Icons(self.deck, store, files_as_drawn=True).html(name):
                css = ".icon { width: 1em; height: 1em; object-fit: contain }"
                picture = typeset_html(name, markup, css, store.assets)
                drawing.put(picture, (centre[0], centre[1] + size / 2), size, color, "centre")
        elif svg_path := built_in_path(target):
            path = icon_path(drawing, svg_path, centre, size)
            if self.low_ink:
                drawing.stroke(path, max(200, size / 60), color)
            else:
                drawing.fill(path, color)

    def _fan(self, centre: Point, width: float, height: float, backs: bool = False) -> bool:
        """A hand of up to three cards. False where there are no faces to show."""
        faces = self._samples(backs)
        if not faces:
            return False
        drawing, spread = self.drawing, len(faces) - 1
        tall, wide = max(face.size.height for face in faces), max(face.size.width for face in faces)
        scale = min(
            height / (tall + wide * 0.1 * spread), width / (wide * (1 + 0.5 * spread) + tall * 0.11 * spread)
        )
        # The middle card comes last, to lie on top.
        for place, face in sorted(
            ((n - spread / 2, f) for n, f in enumerate(faces)), key=lambda p: -abs(p[0])
        ):
            drop = (place**2 * 0.09 - spread * 0.03) * wide * scale
            with drawing.frame((centre[0] + place * wide * scale * 0.5, centre[1] + drop), place * 13):
                self._card(face, scale)
        return True

    def _card(self, face: Face, scale: float) -> None:
        drawing = self.drawing
        width, height = round(face.size.width * scale), round(face.size.height * scale)
        edge = rounded(Rect(-width // 2, -height // 2, width, height), round(CORNER * scale))
        if face.shape != "rectangle":
            edge = [
                (x * scale - width / 2, y * scale - height / 2) for x, y in outline(face.shape, face.size)
            ]
        drawing.stroke(drawing.path(edge), 400 if self.low_ink else 900, DARK if self.low_ink else LIGHT)
        drawing.fill(drawing.path(edge), LIGHT)
        with drawing.clipped(drawing.path(edge)):
            drawing.literal(f"{drawing.face_matrix(face, (0, 0), 0, scale)} {drawing.name(face)} Do")

    def _samples(self, backs: bool) -> list[Face]:
        """Picks the cards to show on the box.

        One card of each of the commonest types, with the commonest in the middle.
        """
        cards = [card for card in self.box.copies if card.id in self.faces.fronts]
        by_type: dict[str | None, list[Face]] = {}
        for card in cards:
            by_type.setdefault(card.type, []).append(self.faces.fronts[card.id])
        groups = sorted(by_type.values(), key=len, reverse=True)
        chosen = list(
            dict.fromkeys([*(group[0] for group in groups), *(f for group in groups for f in group)])
        )
        chosen = [face for face in chosen if face.size == chosen[0].size]
        if backs:
            # The front of the box shows the first three.
            back = [self.faces.backs[card.id] for card in cards if card.id in self.faces.backs]
            chosen = [*back[:1], *chosen[3:], *chosen[:3]]
        return [*chosen[1:2], *chosen[:1], *chosen[2:3]]
