"""Turns a deck into its printed rules. A layout is cached by its whole input."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cache, cached_property, partial

from cardgen.assets import system_fonts
from cardgen.faces.addresses import ASSET
from cardgen.faces.face import Face, Progress
from cardgen.faces.placeholders import Faceless, cached_faceless, with_faces
from cardgen.model.measures import MM, Size
from cardgen.problems import DeckError, Mistake
from cardgen.rulebook import booklet, card_lists, content, sheet
from cardgen.rulebook.book import Rulebook
from cardgen.rulebook.placing import StandIns, place_faces
from cardgen.rulebook.templates import built_in
from cardgen.support.cache import Cache, digest
from cardgen.support.workers import Team, cores
from cardgen.text.labels import direction
from cardgen.weasy.book_layout import Attempt, Form, Job, Layout, lay_out
from cardgen.weasy.library import weasyprint

MOST_PICTURED = 300  # distinct cards; the reference of a larger deck is a list
_COLUMN = 82 * MM  # the narrowest that a book's column may be
_BRIEF_TEXT = 150  # characters
_LINE_WITH_ID = re.compile(r'(<div class="line") id="([^"]*)">')


@dataclass(frozen=True)
class Printed:
    form: Form
    pdf: bytes  # empty where a rule sheet does not fit
    pages: int
    layout: Layout


@dataclass(frozen=True)
class _Order:
    form: Form
    attempts: tuple[Attempt, ...]
    css: str
    faces: list[Face]  # by the number of their stand-in

    @cached_property
    def key(self) -> str:
        attempts = (
            f"{attempt.size} {attempt.smallest} {attempt.largest} {attempt.html}" for attempt in self.attempts
        )
        return digest("rules layout", system_fonts.fingerprint(), self.form, self.css, *attempts)


def print_rules(
    rulebook: Rulebook,
    forms: Sequence[Form],
    paper: Size,
    jobs: int | None,
    progress: Progress,
    meanwhile: Callable[[], object],
) -> Iterator[Printed]:
    """Lays out each form as a PDF. `meanwhile` is called while helpers are at work, if any are."""
    meanwhile = cache(meanwhile)  # it is due at two points, and runs at the first
    upright = Size(min(paper.width, paper.height), max(paper.width, paper.height))
    stored, orders, waiting = Cache(rulebook.cache), [], []
    layouts: dict[Form, Layout] = {}
    with Team(lay_out) as team:
        for form in forms:
            order = _sheet(rulebook, upright) if form == "rulesheet" else _book(rulebook, form, upright)
            orders.append(order)
            if data := stored.get(order.key):
                layouts[form] = _unpacked(data)
            else:
                waiting.append(order)
                if form == "rulesheet" and team.has_helpers and len(waiting) >= (jobs or cores()):
                    meanwhile()  # the book takes longest, and would else have to share its core
                team.add(_job(rulebook, order))
        if waiting:
            progress("Laying out the rules", 0, len(waiting))
        # A rule sheet is not worth starting a process for. Where a helper has the book, this one can take it.
        books = sum(order.form != "rulesheet" for order in waiting) + team.has_helpers
        results = team.results(min(jobs or cores(), books) or 1, _warm_up, meanwhile)
        for done, (layout, order) in enumerate(zip(results, waiting, strict=True), 1):
            layouts[order.form] = layout
            if not layout.missing:  # a font may come to a folder that the key does not cover
                stored.put(order.key, _packed(layout))
            progress("Laying out the rules", done, len(waiting))
    for order in orders:
        layout, pdf = layouts[order.form], b""
        if layout.pdf:
            shapes = repr([(face.size, face.shape, face.bleed) for face in order.faces])
            key = digest("rules", order.key, layout.pdf, str(upright), rulebook.deck.lang, shapes)
            faceless = cached_faceless(stored, key, partial(_faceless, rulebook, order, layout, upright))
            pdf = with_faces(faceless, order.faces)
        pages = len(booklet.sides(layout.pages)) if order.form == "booklet" else layout.pages
        yield Printed(order.form, pdf, pages, layout)


def _warm_up() -> None:
    weasyprint()


def _packed(layout: Layout) -> bytes:
    return json.dumps(asdict(layout) | {"pdf": None}).encode() + b"\n" + layout.pdf


def _unpacked(data: bytes) -> Layout:
    head, _, pdf = data.partition(b"\n")
    fields = {name: tuple(v) if isinstance(v, list) else v for name, v in json.loads(head).items()}
    return Layout(**fields | {"pdf": pdf})  # type: ignore[arg-type]


def used_assets(rulebook: Rulebook, *texts: str) -> dict[str, bytes]:
    known = rulebook.store.assets
    try:
        return {name: known[name]() for text in texts for name in set(ASSET.findall(text)) if name in known}
    except Mistake as mistake:  # a picture that is damaged past its header
        raise DeckError(mistake.at(rulebook.deck.where("rules"), "missing-file")) from None


def _job(rulebook: Rulebook, order: _Order) -> Job:
    assets = used_assets(rulebook, order.css, *(attempt.html for attempt in order.attempts))
    return Job(order.form, order.attempts, order.css, assets)


def _page_css(page: Size) -> str:
    width, height = f"{page.width / MM:g}mm", f"{page.height / MM:g}mm"
    return f"@page {{ size: {width} {height} }} :root {{ --page-width: {width}; --page-height: {height} }}"


def _book(rulebook: Rulebook, form: Form, paper: Size) -> _Order:
    stand_ins = StandIns()
    writer = rulebook.writer(stand_ins.source, "book")
    data = content.heading(writer, rulebook.draft, rulebook.low_ink) | {"form": form}
    data |= content.whole_rules(writer, pictured=len(rulebook.deck.cards) <= MOST_PICTURED)
    page = booklet.page_size(paper) if form == "booklet" else paper
    width = page.width - (26 if form == "booklet" else 30) * MM
    columns = max(1, (width + 7 * MM) // (_COLUMN + 7 * MM))
    sheets = ["print.css", "figures.css", "book.css", *["booklet.css"] * (form == "booklet")]
    rules = [_page_css(page), *map(built_in, sheets)]
    in_columns = f".flow {{ columns: {columns} }} .column-break, .new-column {{ break-before: column }}"
    rules.append(in_columns if columns > 1 else built_in("narrow.css"))
    # Where most cards say little, the reference sets more of them side by side.
    lengths = sorted(card_lists.wording_length(rulebook.deck, card) for card in rulebook.deck.cards)
    brief = not lengths or lengths[len(lengths) * 4 // 5] <= _BRIEF_TEXT
    across = max(1, width // (_COLUMN if columns > 1 and not brief else 58 * MM))
    if across > columns:
        rules.append(built_in("brief.css"))
    rules.append(f".entry {{ width: {99.9 / across:.2f}% }}")
    rules.append(f".gallery .tile {{ width: {99.9 / max(2, width // (22 * MM)):.2f}% }}")
    if form == "booklet" and rulebook.low_ink:
        rules.append("@page cover { background: none } @page back { background: none }")
    size = 9.4 if columns == 1 else 9.8
    html = rulebook.templates.html("book", data)
    if rulebook.deck.spec.rulebook.template is None:
        html = _without_idle_ids(html)
    attempt = Attempt(html, size, size * 0.92, size * 1.08)
    return _Order(form, (attempt,), rulebook.templates.css("css", *rules), stand_ins.faces)


def _without_idle_ids(html: str) -> str:
    """Keeps the id of a card's line only if a link leads there, since each id costs a style of its own."""
    linked = set(re.findall(r'href="#([^"]*)"', html))
    return _LINE_WITH_ID.sub(lambda line: line[0] if line[2] in linked else f"{line[1]}>", html)


def _sheet(rulebook: Rulebook, paper: Size) -> _Order:
    stand_ins = StandIns()
    writer = rulebook.writer(stand_ins.source, "sheet")
    data = content.heading(writer, rulebook.draft, rulebook.low_ink) | {"form": "rulesheet"}
    drafts = sheet.drafts(writer)
    attempts = []
    for draft in drafts:
        size = sheet.likely_size(rulebook.deck, draft, paper)
        if size >= draft.smallest - 0.25 or draft is drafts[-1]:
            html = rulebook.templates.html("sheet", data | draft.content)
            attempts.append(Attempt(html, max(size, draft.smallest), draft.smallest, sheet.LARGEST))
    css = rulebook.templates.css(
        "css", _page_css(paper), *map(built_in, ("print.css", "figures.css", "sheet.css"))
    )
    return _Order("rulesheet", tuple(attempts), css, stand_ins.faces)


def _faceless(rulebook: Rulebook, order: _Order, layout: Layout, paper: Size) -> Faceless:
    import pikepdf

    with pikepdf.open(io.BytesIO(layout.pdf)) as pdf:
        placeholders = place_faces(pdf, order.faces)
        if order.form == "booklet":
            booklet.impose(pdf, paper, direction(rulebook.deck.lang) == "rtl")
        return placeholders.faceless()
