"""Turns HTML into PDF pages, trying type sizes until a book ends well or a rule sheet fits its page."""

from __future__ import annotations

import gc
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Literal

from cardgen.support.collector import collector_paused
from cardgen.support.deep_calls import with_room
from cardgen.weasy.library import fonts_for, own_layout, weasyprint
from cardgen.weasy.packing import pack_streams
from cardgen.weasy.page_numbers import note_pages, print_pages

Form = Literal["rulebook", "booklet", "rulesheet"]

_NEARLY_EMPTY = 0.25  # of a page
_FEW_LINES = 0.06
_LONGEST_REFITTED = 24  # pages; in a longer book, a short last page is not worth another layout
_SMALLER_COVER = 0.72
_LONG = 500_000  # characters; such a book needs the memory that is kept for faces


@dataclass(frozen=True)
class Attempt:
    html: str
    size: float  # of the type, in points
    smallest: float
    largest: float


@dataclass(frozen=True)
class Job:
    form: Form
    attempts: tuple[Attempt, ...]
    css: str
    assets: Mapping[str, bytes]


@dataclass(frozen=True)
class Layout:
    pdf: bytes  # empty where a rule sheet does not fit
    pages: int  # of the PDF
    length: float  # in pages, the last as a fraction
    warnings: tuple[str, ...]  # as WeasyPrint logged them
    missing: tuple[str, ...]  # characters that no font has
    refused: tuple[str, ...]  # addresses that it asked for in vain
    cut: tuple[str, ...]  # text that runs off its page


class _Pages:
    """One layout, measured."""

    def __init__(self, document: Any, source: Any, setting: tuple[str, float, float]) -> None:
        self.document, self.source, self.setting = document, source, setting
        named = [(page._page_box.page_type.name, page) for page in document.pages]
        self.spare = {name: page for name, page in named if name in ("notes", "back")}
        self.pages = [page for name, page in named if name not in self.spare] or document.pages
        self.numbers_fit = note_pages(source, self.pages)
        boxes = [page._page_box for page in self.pages]
        self.count = len(boxes)
        self.fill: float = min(max(boxes[-1].children[0].margin_height() / boxes[-1].height, 0.001), 0.999)
        self.length = self.count - 1 + self.fill
        flows = [
            child.height / box.height
            for box in boxes
            for body in box.children[0].children
            for child in getattr(body, "children", ())
            if child.element is not None and "data-flow" in child.element.attrib
        ]
        # How much of a page the rules run on to, before the card reference.
        self.spill: float = flows[-1] if len(flows) > 1 else 1

    def padded(self) -> list[Any]:
        """Pads the pages. Up to a booklet's whole sheets, with room for notes and then a back cover."""
        missing = -self.count % 4
        if not missing or len(self.spare) < 2:
            return list(self.pages)
        return [*self.pages, *[self.spare["notes"]] * (missing - 1), self.spare["back"]]


class _BookLayout:
    """Lays out one job's HTML any number of times, reading its styles, fonts and pictures once."""

    def __init__(self, job: Job) -> None:
        self.library = library = weasyprint()
        from cardgen.weasy.fetcher import BASE_URL, Fetcher

        self.fetcher = Fetcher({name: partial(bytes, data) for name, data in job.assets.items()})
        self.fonts = fonts_for(self)
        where = {"base_url": BASE_URL, "url_fetcher": self.fetcher}
        self.styles = library.CSS(string=job.css, font_config=self.fonts, **where)
        self.parsed = cache(lambda html: library.HTML(string=html, **where))
        self.pictures: dict[str, Any] = {}

    def run(self, html: str, size: float, room: float = 1) -> _Pages:
        fitted = self.library.CSS(string=f"html {{ font-size: {size:.2f}pt !important; --room: {room} }}")
        source = self.parsed(html)
        document = source.render(
            font_config=self.fonts, stylesheets=[self.styles, fitted], cache=self.pictures
        )
        return _Pages(document, source, (html, size, room))

    def numbered(self, result: _Pages) -> _Pages:
        note_pages(result.source, result.pages)  # a later try may have noted its own
        for _ in range(2):
            if not result.numbers_fit:
                result = self.run(*result.setting)
        print_pages(result.pages)
        return result


def load_hyphenation(lang: str) -> None:
    """Reads a language's patterns ahead of need. They are kept for as long as the process runs."""
    import pyphen

    if pyphen.language_fallback(lang):
        pyphen.Pyphen(lang=lang)


def lay_out(job: Job) -> Layout:
    if len(job.attempts[0].html) > _LONG:
        weasyprint()
        from cardgen.weasy.typesetter import Typesetter

        Typesetter.forget()
        gc.collect()
    return with_room(partial(_laid_out, job))


def _laid_out(job: Job) -> Layout:
    with collector_paused(), own_layout() as log:
        layout = _BookLayout(job)
        result = _sheet(job, layout) if job.form == "rulesheet" else layout.numbered(_book(job, layout))
        pages = result.padded() if job.form == "booklet" else result.pages
        fits = job.form != "rulesheet" or len(pages) == 1
        pdf = result.document.copy(pages).write_pdf(finisher=pack_streams) if fits else b""
    cut = dict.fromkeys(text for page in pages for text in _cut(page)) if fits else {}
    warnings = dict.fromkeys(str(line) for line in log if not line.missing_character)
    missing = dict.fromkeys(filter(None, (line.missing_character for line in log)))
    refused = dict.fromkeys(layout.fetcher.refused)
    count = len(pages) if fits else 0
    return Layout(pdf, count, result.length, tuple(warnings), tuple(missing), tuple(refused), tuple(cut))


def _book(job: Job, layout: _BookLayout) -> _Pages:
    """Lays out a book, again at other type sizes if it ends badly.

    Slightly smaller type saves a nearly empty last page, a booklet's last sheet, or a short spill.
    """
    attempt = job.attempts[0]
    first = layout.run(attempt.html, attempt.size)
    if not 1 < first.count <= _LONGEST_REFITTED:
        return first
    if first.fill >= _NEARLY_EMPTY and not (job.form == "booklet" and first.count % 4 == 1):
        if first.spill < _FEW_LINES and first.count <= 4:
            tighter = layout.run(attempt.html, attempt.size * 0.965)
            if tighter.spill >= _FEW_LINES and tighter.fill >= _NEARLY_EMPTY:
                return tighter
        return first
    likely = attempt.size * ((first.count - 1.12) / first.length) ** 0.55
    steps = [(likely, 1.0)] if likely > attempt.smallest else []
    for size, room in [*steps, (attempt.smallest, _SMALLER_COVER)]:
        tighter = layout.run(attempt.html, size, room)
        if tighter.count < first.count and tighter.fill >= _NEARLY_EMPTY:
            return tighter
    if first.fill < _NEARLY_EMPTY:  # the page cannot be saved, so it is given more to hold
        looser = layout.run(attempt.html, attempt.largest)
        if looser.fill > first.fill:
            return looser
    return first


def _sheet(job: Job, layout: _BookLayout) -> _Pages:
    """The first attempt that fits, as large as it may be. If none does, the last at its smallest."""
    for attempt in job.attempts:
        size = attempt.size
        result = layout.run(attempt.html, size)
        if result.length < 0.86 and size < attempt.largest:
            larger = layout.run(attempt.html, min(attempt.largest, size * math.sqrt(0.95 / result.length)))
            return larger if larger.count == 1 else result
        while result.count > 1 and size > attempt.smallest:
            size = max(attempt.smallest, size * 0.985 / math.sqrt(result.length))
            result = layout.run(attempt.html, size)
        if result.count == 1:
            break
    return result


def _cut(page: Any) -> Iterator[str]:
    for box in page._page_box.children[0].descendants():
        if text := getattr(box, "text", "").strip():
            right, bottom = box.position_x + box.width, box.position_y + box.height
            if box.position_x < -1 or right > page.width + 1 or bottom > page.height + 1:
                yield text
