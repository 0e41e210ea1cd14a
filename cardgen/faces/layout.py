"""Turns one batch of faces' markup into a PDF with a page a face, fitted and measured.

Importing this loads WeasyPrint, so `weasy.library.weasyprint()` is called first.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from cardgen.checks.measurements import DrawnArt, Measured
from cardgen.faces.batches import Batch, LaidOut
from cardgen.faces.elements import FaceTree
from cardgen.problems import Mistake
from cardgen.support.collector import collector_paused
from cardgen.support.deep_calls import with_room
from cardgen.weasy.fetcher import BASE_URL, Fetcher
from cardgen.weasy.fit import smaller_size
from cardgen.weasy.inline_style import add_style
from cardgen.weasy.library import DRAWING, Logged, own_layout
from cardgen.weasy.low_ink import thin_out
from cardgen.weasy.measure import PX, Survey, card_box, survey
from cardgen.weasy.pages import crop, has_card
from cardgen.weasy.report import Report
from cardgen.weasy.shortcuts.shared_parts import own_boxes
from cardgen.weasy.typesetter import Typesetter

_MOST_ATTEMPTS = 12
_FAULT = '<div class="cg-fault">cannot be drawn</div>'


def lay_out(batch: Batch) -> LaidOut:
    # The layout is let go before the collector wakes, which would else look through all its boxes.
    with DRAWING, collector_paused():
        return with_room(lambda: _Layout(batch).run())


class _Face:
    def __init__(self, tree: FaceTree, broken: str = "") -> None:
        self.tree, self.broken = tree, broken
        self.page: Any = None
        self.survey = Survey()
        self.shrunk = False

    def measure(self) -> None:
        outline = self.tree.marked_up.size, self.tree.marked_up.shape
        self.survey = survey(self.page, *outline)
        if self.survey.tight:  # its elements are about to get smaller type
            own_boxes(self.page)
            self.survey = survey(self.page, *outline)


class _Layout:
    def __init__(self, batch: Batch) -> None:
        self.batch, self.options = batch, batch.options
        self.faces = []
        for marked_up in batch.faces:
            try:
                self.faces.append(_Face(FaceTree(marked_up)))
            except Mistake as mistake:
                self.faces.append(_Face(FaceTree(replace(marked_up, markup=_FAULT)), mistake.message))
        # A template's own @font-face stays in the font configuration, and must not reach another batch.
        own_fonts = list(dict.fromkeys(face.tree.css for face in self.faces if "@font-face" in face.tree.css))
        sheets = [sheet.css for sheet in batch.sheets]
        self.typesetter = Typesetter.of(
            (batch.style_key, own_fonts), sheets, self.options.bleed, batch.assets
        )
        self.reports = list(self.typesetter.reports)
        self.fetcher = Fetcher(batch.assets)
        self.images: dict[str, Any] = {}
        self.document: Any = None
        self.log: list[Logged] = []

    def run(self) -> LaidOut:
        try:
            return self._laid_out()
        except BaseException:
            if self.log:
                Typesetter.forget()  # or its styles would never warn again
            raise

    def _laid_out(self) -> LaidOut:
        with own_layout() as self.log:
            self._fit()
            if self.options.low_ink:
                for face in self.faces:
                    size = face.tree.marked_up.size
                    own_boxes(face.page)
                    thin_out(card_box(face.page), (size.width / PX, size.height / PX))
                self._render(self.faces)
            if self.options.draft:
                self._mark_overflow()
            for face in self.faces:
                crop(face.page, face.tree.card, face.tree.marked_up.size, self.options.bleed)
            pdf = self.typesetter.write(self.document, [face.page for face in self.faces])
        missing = "".join(dict.fromkeys(line.missing_character or "" for line in self.log))
        measured = [self._measured(face, missing) for face in self.faces]
        html = [face.tree.html() for face in self.faces]
        if logged := self._logged():
            Typesetter.forget()  # a style warns only once, and the next batch must be told too
        return LaidOut.of(self.batch, pdf, html, measured, list(dict.fromkeys(self.reports + logged)))

    def _fit(self) -> None:
        waiting = self.faces
        for attempt in range(_MOST_ATTEMPTS + 1):
            self._render(waiting)
            shrunk = []
            for face in waiting:
                face.measure()
                sizes = [(tight, smaller_size(tight, attempt)) for tight in face.survey.tight]
                if attempt < _MOST_ATTEMPTS and any(size for _, size in sizes):
                    shrunk.append(face)
                    face.shrunk = True
                    for tight, size in sizes:
                        if size:
                            _set_size(tight.box.element, size)
            if not (waiting := shrunk):
                return

    def _render(self, faces: list[_Face]) -> None:
        try:
            cards, css = [face.tree.card for face in faces], [face.tree.css for face in faces]
            self.document = self.typesetter.render(cards, css, self.fetcher, self.images, self.reports)
            pages = self.document.pages
            fault = "" if len(pages) == len(faces) else "it breaks into several pages"
            fault = fault or ("" if all(map(has_card, pages)) else "its CSS hides the whole card")
        except Mistake:
            raise  # past a limit
        except (
            AssertionError,
            ArithmeticError,
            AttributeError,
            LookupError,
            RecursionError,
            TypeError,
            ValueError,
        ) as error:
            pages, fault = [], f"WeasyPrint fails on its markup or CSS ({type(error).__name__}: {error})"
            if len(faces) == 1 and faces[0].broken:
                raise Mistake(fault, "take rules out of the deck's CSS until it passes") from error
        if not fault:
            for face, page in zip(faces, pages, strict=True):
                face.page = page
        elif len(faces) > 1:
            for face in faces:
                self._render([face])
        elif faces[0].broken:
            raise Mistake(f"no card can be drawn: {fault}", "look at the rules for `.card` in the deck's CSS")
        else:
            faces[0].tree, faces[0].broken = FaceTree(replace(faces[0].tree.marked_up, markup=_FAULT)), fault
            self._render(faces)

    def _mark_overflow(self) -> None:
        over = [
            f for f in self.faces if f.survey.tight or any(spill.edge != "safe" for spill in f.survey.spills)
        ]
        for face in over:
            SubElement(face.tree.card, "div", {"class": "cg-fault"}).text = "text does not fit"
        if over:
            self._render(over)

    def _measured(self, face: _Face, missing: str) -> Measured:
        names = {id(image): url.removeprefix(BASE_URL) for url, image in self.images.items()}
        art: dict[str, float] = {}
        for image, width in face.survey.images:
            if (name := names.get(id(image), "")) in self.batch.pixels and width > 0:
                art[name] = min(art.get(name, 1e9), round(self.batch.pixels[name] * 96 / width, 1))
        text = "".join([*face.survey.text, *face.tree.card.itertext()]) if missing else ""
        return Measured(
            (*(tight.spill for tight in face.survey.tight), *face.survey.spills),
            "".join(character for character in missing if character in text),
            tuple(DrawnArt(name, dpi) for name, dpi in art.items()),
            face.tree.removed,
            face.broken,
            face.survey.overlap,
            face.shrunk,
        )

    def _logged(self) -> list[Report]:
        reports = [Report(address, refused=True) for address in self.fetcher.refused]
        drawn = "".join(
            text for face in self.faces for text in [*face.survey.text, *face.tree.card.itertext()]
        )
        for line in self.log:
            asset = next((name for name in self.batch.assets if name in line), None)
            if line.record.funcName == "collect_anchor" or (line.missing_character or "\0") in drawn:
                continue  # the same id on two faces is no fault, and a face's own glyphs are measured
            if asset in self.fetcher.failed:
                reports.append(Report(str(self.fetcher.failed[asset]), asset=asset))
            elif not any(address in line for address in self.fetcher.refused):
                reports.append(Report(str(line), asset=asset))
        return reports


def _set_size(element: Element, points: float) -> None:
    style = element.get("style", "")
    if "data-fitted" in element.attrib:
        element.set("style", style.rpartition("font-size:")[0])
    element.set("data-fitted", "")
    add_style(element, f"font-size:{points:g}pt")
