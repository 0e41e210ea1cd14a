"""Shares a card's room between its title, art, band, figures and text, once for all like cards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cardgen.faces.themed.contents import Contents, joined
from cardgen.faces.themed.design import Canvas, Design, Rect
from cardgen.faces.themed.figures import Badges, Stats
from cardgen.faces.themed.metrics import PT

LEADING = 1.22
FLAVOR_SIZE = 0.9
_LONGEST = 8  # only so many of the longest texts are tried at each size
# Each size of text, with the height of art that it must leave. The first that fits is taken.
_TRADES = ((10.5, 32), (9.5, 27), (8.5, 21), (8, 16.5))
_BAND = 5.2
# The steps are coarse, so that an edit to one card seldom changes the others, which would all be reprinted.
_ART_STEP = 6.5


@dataclass(frozen=True)
class Boxes:
    """What lies within the panel. A part that the cards do not have is None."""

    panel: Rect
    art: Rect | None
    band: Rect | None  # the whole row, with room for a mark at each end
    strip: Rect | None
    words: Rect
    size: float


class Layout:
    def __init__(
        self, canvas: Canvas, design: Design, alike: Sequence[Contents], size: float | None = None
    ) -> None:
        """`size` fixes the size of the text, which is otherwise the largest that suits them all."""
        self.canvas, self.design, self.alike, self._fixed_size = canvas, design, alike, size
        height = canvas.height / 2 + canvas.safe - 0.6 if design.half else canvas.height
        self.frame = Rect.between(canvas.safe, canvas.safe, canvas.width - canvas.safe, height - canvas.safe)
        self.badges = Badges(canvas, alike)
        self.pad = 2.4 * canvas.unit
        self.has_picture = any(each.at("art") for each in alike)
        self.has_words = any(each.body for each in alike)
        self.has_band = any(
            each.at("band") or each.at("gem") or (each.at("art") and each.icon) for each in alike
        )
        self._has_icon = any(each.icon for each in alike)
        self._stats: dict[float, Stats] = {}

    @cached_property
    def title(self) -> Rect | None:
        canvas, frame = self.canvas, self.frame
        if not any(each.at("title") or each.at("subtitle") for each in self.alike):
            return None
        left, right = (
            width and width + 1.4 * canvas.scale
            for width in map(self.badges.width.get, ("top-left", "top-right"))
        )
        height = self.design.head * canvas.scale * (0.82 if self.subtitle_height else 1)
        return Rect.between(
            frame.left + (left or 0), frame.top, frame.right - (right or 0), frame.top + height
        )

    @cached_property
    def subtitle_height(self) -> float:
        canvas, size = self.canvas, self.canvas.points(7.5)
        width = self.frame.width - self.badges.width["top-left"] - self.badges.width["top-right"] - 3
        texts = {joined(each.at("subtitle")) for each in self.alike} - {""}
        return (
            min(max((canvas.narrow.lines(text, size, width) for text in texts), default=0), 2)
            * size
            * PT
            * 1.12
        )

    @cached_property
    def title_size(self) -> float:
        font, box = self.canvas.title, self.title
        titles = sorted(
            {joined(each.at("title")) for each in self.alike}, key=lambda text: font.width(text, 1)
        )
        # One title in twenty may shrink by itself.
        longest = titles[: len(titles) - len(titles) // 20][-_LONGEST:]
        sizes = [self.canvas.points(self.design.title * share) for share in (1, 0.88, 0.8, 0.72, 0.64)]

        def fits(text: str, size: float) -> bool:
            assert box
            whole_words = font.widest_word(text, size) <= box.width
            return whole_words and font.lines(text, size, box.width) * size * PT <= box.height

        return next((size for size in sizes if box and all(fits(text, size) for text in longest)), sizes[-1])

    @cached_property
    def foot(self) -> Rect | None:
        canvas, size = self.canvas, self.canvas.points(6)
        texts = {" · ".join(filter(None, (joined(each.at("footer")), each.mark))) for each in self.alike} - {
            ""
        }
        if not texts:
            return None
        left, right = (
            width and width + 1 for width in map(self.badges.width.get, ("bottom-left", "bottom-right"))
        )
        box = Rect.between(self.frame.left + (left or 0), 0, self.frame.right - (right or 0), 1)
        lines = min(max(canvas.narrow.lines(text, size, box.width) for text in texts), 4)
        height = lines * size * PT * 1.12 + 0.7
        return box._replace(top=self.frame.bottom - height, height=height)

    @cached_property
    def panel(self) -> Rect:
        frame, scale = self.frame, self.canvas.scale
        top = self.title.bottom + self.subtitle_height + 1.2 * scale if self.title else frame.top
        if not self.title and (self.badges.width["top-left"] or self.badges.width["top-right"]):
            top += 4.6 * scale
        low_badges = self.badges.width["bottom-left"] or self.badges.width["bottom-right"]
        under = max(4.4 * scale if low_badges else 0, self.foot.height if self.foot else 0)
        return Rect.between(frame.left, top, frame.right, frame.bottom - under)

    @cached_property
    def band_texts(self) -> list[str]:
        return sorted({joined(each.at("band")).upper() for each in self.alike}, key=lambda t: (len(t), t))[
            -_LONGEST:
        ]

    @cached_property
    def has_marks(self) -> bool:
        """Whether a rarity mark or a small icon stands beside the band."""
        no_window = self.design.art == "none" or not self.shared.art
        return any(each.at("gem") or (each.icon and (no_window or each.at("art"))) for each in self.alike)

    def stats(self, width: float) -> Stats:
        width = round(width, 2)
        if width not in self._stats:
            self._stats[width] = Stats(self.canvas, self.alike, width, self.design.stats == "table")
        return self._stats[width]

    def need(self, contents: Contents, size: float, width: float) -> float:
        """The height of a card's text."""
        font, em = (self.canvas.title if self.design.bold else self.canvas.body), 0.0
        for number, item in enumerate(contents.body):
            share = 0.55 if item.kind == "asked" else FLAVOR_SIZE if item.kind == "flavor" else 1
            text = f"{item.label}: {item.text}" if item.label else item.text
            room = width - (1.9 * size * PT if item.kind == "option" else 1.3 * size * PT * bool(item.icon))
            em += font.lines(text, size * share, room) * LEADING * share
            listed = item.kind in ("item", "keyword") and contents.body[number - 1].kind != "text"
            em += bool(number) * (max(self.design.spacing - 0.4, 0.1) if listed else self.design.spacing)
            em += 0.45 * (item.kind in ("flavor", "option")) + 0.3 * text.count(" | ") ** 0.8
            em += text.count("\n") * 0.3 * (self.design.align == "start" and "#" in text)
        return em * size * PT

    @cached_property
    def _longest(self) -> list[Contents]:
        width = self.panel.width - 2 * self.pad
        return sorted(self.alike, key=lambda each: -self.need(each, self.canvas.points(9), width))[:_LONGEST]

    def _is_beside(self, art: float) -> bool:
        return (
            bool(art)
            and self.design.art != "behind"
            and self.panel.width > 1.5 * self.panel.height
            and self.has_words
        )

    def boxes(self, art: float, size: float) -> Boxes:
        """The parts of the panel, for art of this height, or on a landscape card of this width."""
        panel, scale, badges = self.panel, self.canvas.scale, self.badges
        left, top, right, bottom = panel.left, panel.top, panel.right, panel.bottom - 1.2 * scale
        window = None
        if self._is_beside(art):
            window = panel._replace(width=art, left=panel.right - art if self.canvas.leftward else panel.left)
            left, right = (left, window.left) if self.canvas.leftward else (window.right, right)
        elif art:
            window, top = panel._replace(height=art), top + art
        straddles = window is not None and not self._is_beside(art)
        has_band = self.has_band or (self._has_icon and not art and self.design.art != "behind")
        if self.design.art == "behind":
            top = max(top, self.frame.top + 0.6 + max(badges.height["top-left"], badges.height["top-right"]))
        margins = [0.0, 0.0]  # of the text alone, beside a stack of badges that does not reach the figures
        for number, side in enumerate(("left", "right")):
            if left > panel.left if side == "left" else right < panel.right:
                continue  # these badges lie on the art
            high = self.frame.top + badges.height[f"top-{side}"] + 0.6
            low = self.frame.bottom - badges.height[f"bottom-{side}"] - 0.4
            width = 0.0
            # A short stack of badges costs the text some height, and a long one some width.
            if badges.width[f"top-{side}"] and high > top:
                width = badges.width[f"top-{side}"] if high - top > 6 * scale else 0
                top = top if width or (has_band and high - top < _BAND * scale and not straddles) else high
            if badges.width[f"bottom-{side}"] and low < bottom:
                figures_end = (
                    top + (_BAND + 1) * scale * has_band + self.stats(right - left - 2 * scale).height
                )
                if bottom - low <= 6 * scale:
                    bottom = low
                elif figures_end < low and self.design.art != "behind":
                    margins[number] = max(badges.width[f"bottom-{side}"] - width, 0)
                else:
                    width = max(width, badges.width[f"bottom-{side}"])
            left, right = (left + width, right) if side == "left" else (left, right - width)
        band = strip = None
        if has_band:
            height = _BAND * scale
            top += -height / 2 if straddles and window and top == window.bottom else 1.1 * scale
            clear = [
                badges.width[f"top-{side}"] * (self.frame.top + badges.height[f"top-{side}"] > top)
                for side in ("left", "right")
            ]
            ends = (
                max(left + 1.2 * scale, panel.left + clear[0] + 0.6),
                min(right - 1.2 * scale, panel.right - clear[1] - 0.6),
            )
            band, top = Rect.between(ends[0], top, ends[1], top + height), top + height
        if height := self.stats(right - left - 2 * scale).height:
            strip = Rect(left + scale, top + 0.9 * scale, right - left - 2 * scale, height)
            top = strip.bottom
        left, right = left + max(self.pad, margins[0] + 0.8), right - max(self.pad, margins[1] + 0.8)
        words = Rect.between(left, top + 1.1 * scale, right, bottom)
        return Boxes(panel, window, band, strip, words, size)

    def fits(self, contents: Contents, boxes: Boxes) -> bool:
        font = self.canvas.title if self.design.bold else self.canvas.body
        # A word may break where it is a line long in any size, but not for the sake of larger text.
        large = boxes.size > self.canvas.points(9)
        if large and any(
            font.widest_word(item.text, boxes.size) > boxes.words.width for item in contents.body
        ):
            return False
        return not contents.body or self.need(contents, boxes.size, boxes.words.width) <= boxes.words.height

    def _tries(self) -> Iterator[Boxes]:
        canvas, design, panel = self.canvas, self.design, self.panel
        pictured = sum(bool(each.at("art") or each.icon or each.fitting_icon) for each in self.alike)
        plain = 3 * pictured < len(self.alike) and not self.has_picture
        largest = design.text * (1.2 if plain and design.art == "window" else 1)
        sizes = [self._fixed_size] if self._fixed_size else self._sizes(largest)
        if design.art != "behind" and (self.has_picture or (design.art == "window" and not self._fixed_size)):
            beside = self._is_beside(1)
            most = panel.width * 0.42 if beside else panel.height * design.art_share * (0.72 if plain else 1)
            for size in sizes:
                least = next((art for at, art in _TRADES if size >= canvas.points(at)), 0) * canvas.unit
                least = min(least * (0.7 if plain else 1), most) or (
                    14 * canvas.unit if self.has_picture else most + 1
                )
                art = most
                while art > least + _ART_STEP * canvas.unit / 2:
                    yield self.boxes(art, size)
                    art -= _ART_STEP * canvas.unit
                if least <= most:
                    yield self.boxes(least, size)
        last_art = 8 * canvas.unit if self.has_picture and design.art != "behind" else 0
        yield from (self.boxes(last_art, size) for size in sizes)

    def _sizes(self, largest: float) -> list[float]:
        steps = [largest]
        while steps[-1] > 7:
            step = 0.5 if steps[-1] <= 9 else max(1, steps[-1] / 10)
            steps.append(round((steps[-1] - step) * 2) / 2)
        return list(dict.fromkeys(map(self.canvas.points, steps)))

    @cached_property
    def shared(self) -> Boxes:
        """The boxes in which the longest text fits, or else those with the most room for it."""
        if not self.has_words and self.design.art == "window":
            bare = self.boxes(0.01, self.canvas.points(self.design.text))
            spare = (
                bare.words.height + 1.1 * self.canvas.scale if bare.band or bare.strip else self.panel.height
            )
            if bare.band and not bare.strip:  # the band lies on the art
                return replace(self.boxes(spare, bare.size), art=self.panel)
            return self.boxes(min(spare, self.panel.height), bare.size)
        if self.design.art == "behind" and not self._fixed_size:
            for size in self._sizes(self.design.text):
                boxes = self.boxes(0, size)
                room = self.panel.height * (0.3 + (self.canvas.points(self.design.text) - size) / 6)
                if all(
                    self.need(each, size, boxes.words.width) <= min(room, boxes.words.height)
                    for each in self._longest
                ):
                    break
            return boxes
        for boxes in self._tries():
            if all(self.fits(each, boxes) for each in self._longest):
                break
        return boxes

    @property
    def is_roomy(self) -> bool:
        """Whether the text reads at arm's length, and has left the art its place."""
        art = self.shared.art
        kept = self.design.art != "window" or bool(art and min(art.height, art.width) > 16 * self.canvas.unit)
        return (
            kept
            and self.shared.size >= self.canvas.points(8)
            and all(self.fits(c, self.shared) for c in self._longest)
        )

    @cached_property
    def is_centred(self) -> bool:
        if self.design.align != "auto":
            return self.design.align == "center"
        boxes, font = self.shared, self.canvas.body
        texts = (item.text for each in self._longest for item in each.body if item.kind != "flavor")
        return all(font.lines(text, boxes.size, boxes.words.width) <= 4 for text in texts)

    def boxes_for(self, contents: Contents) -> Boxes:
        """Over art that fills the card, the plate is only as tall as this card's text needs."""
        shared = self.shared
        if self.design.art != "behind":
            return shared
        need = self.need(contents, shared.size, shared.words.width) + (
            1.2 * self.canvas.scale if contents.body else -1
        )
        rise = max(round((shared.words.height - need) * 2) / 2, 0)
        words = shared.words._replace(top=shared.words.top + rise, height=shared.words.height - rise)
        band, strip = (box and box._replace(top=box.top + rise) for box in (shared.band, shared.strip))
        top = min(box.top for box in (band, strip, words) if box) - 1.1 * self.canvas.scale
        plate = Rect.between(shared.panel.left, top, shared.panel.right, shared.panel.bottom)
        return Boxes(
            plate,
            Rect.between(shared.panel.left, shared.panel.top, plate.right, top),
            band,
            strip,
            words,
            shared.size,
        )
