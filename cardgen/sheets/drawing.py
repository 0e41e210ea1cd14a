"""Turns lines, text and faces into a PDF, in micrometres from the top left of each page.

ReportLab draws. It cannot place another PDF, so a face is drawn as a name, which is bound to its form later.
"""

from __future__ import annotations

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Literal

import pikepdf
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from cardgen.faces.face import Face
from cardgen.faces.placeholders import Faceless, Placeholders, with_faces
from cardgen.model.measures import POINT, Size
from cardgen.sheets.geometry import Line, Point, Rect
from cardgen.sheets.text_line import EM, ORIGIN, TextLine, plain_font, text_line, wrapped

Align = Literal["left", "centre", "right"]
_ALIGN = {"left": 0, "centre": 0.5, "right": 1}
_DUPLEX = {None: "/Simplex", "long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge"}
BLACK, WHITE = "#000000", "#ffffff"


class Drawing:
    def __init__(self, size: Size, title: str, lang: str = "en") -> None:
        self.size, self.title, self.lang = size, title, lang
        self.font = plain_font()
        self._file = io.BytesIO()
        self.canvas = Canvas(
            self._file,
            pagesize=(size.width / POINT, size.height / POINT),
            invariant=True,
            pageCompression=False,  # its way of packing is slow, and the pages are packed later
            # Without this, each page names a Helvetica that is not embedded.
            initialFontName=text_line("", self.font).font_name,  # type: ignore[arg-type]
        )
        self._names: dict[Face | TextLine, str] = {}
        self._used: list[dict[Face | TextLine, None]] = [{}]

    def points(self, x: float, y: float) -> Point:
        return x / POINT, (self.size.height - y) / POINT

    def literal(self, code: str) -> None:
        self.canvas.addLiteral(code)

    def path(self, points: Iterable[Point], closed: bool = True) -> str:
        """PDF operators for a polygon."""
        first, *rest = ("{:.3f} {:.3f}".format(*self.points(*point)) for point in points)
        return f"{first} m " + "".join(f"{point} l " for point in rest) + ("h" if closed else "")

    def box(self, rect: Rect) -> str:
        x, y = self.points(rect.x, rect.bottom)
        return f"{x:.3f} {y:.3f} {rect.width / POINT:.3f} {rect.height / POINT:.3f} re"

    def stroke(self, path: str, width: float, color: str = BLACK, dash: Sequence[int] = ()) -> None:
        if path:
            pattern = " ".join(f"{length / POINT:.2f}" for length in dash)
            self.literal(f"q {_rgb(color)} RG {width / POINT:.3f} w [{pattern}] 0 d {path} S Q")

    def lines(self, lines: Iterable[Line], width: int, color: str = BLACK, dash: Sequence[int] = ()) -> None:
        self.stroke(" ".join(self.path([line[:2], line[2:]], False) for line in lines), width, color, dash)

    def fill(self, path: str, color: str) -> None:
        self.literal(f"q {_rgb(color)} rg {path} f Q")

    @contextmanager
    def clipped(self, path: str) -> Iterator[None]:
        self.canvas.saveState()
        self.literal(f"{path} W n")
        yield
        self.canvas.restoreState()

    @contextmanager
    def frame(self, origin: Point, turn: float = 0) -> Iterator[None]:
        """Within the block, lengths count from `origin`, along axes turned by `turn`."""
        self.canvas.saveState()
        self.canvas.translate(*self.points(*origin))
        self.canvas.rotate(-turn)
        self.canvas.translate(0, -self.size.height / POINT)
        yield
        self.canvas.restoreState()

    def width(self, text: str, size: float, font: Path | None = None, color: str = BLACK) -> float:
        return text_line(text, font or self.font, color, self.lang).width * size

    def wrapped(self, text: str, ems: float, font: Path | None = None) -> list[str]:
        return wrapped(text, ems, lambda word: self.width(word, 1, font))

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        font: Path | None = None,
        color: str = BLACK,
        align: Align = "left",
        turn: float = 0,
    ) -> None:
        """Draws a line of text, whose baseline passes through `at`."""
        self.put(text_line(text, font or self.font, color, self.lang), at, size, color, align, turn)

    def put(self, line: TextLine, at: Point, size: float, color: str, align: Align, turn: float = 0) -> None:
        if not line.text:
            return
        start, size = -_ALIGN[align] * line.width * size / POINT, size / POINT
        if line.pdf:
            scale = size / EM
            self.literal(f"q {self._matrix(at, turn, scale, (ORIGIN[0] - start / scale, ORIGIN[1]))}")
            self.literal(f"{self.name(line)} Do Q")
        else:
            self.canvas.saveState()
            self.literal(f"{self._matrix(at, turn, 1, (-start, 0))} {_rgb(color)} rg")
            self.canvas.setFont(line.font_name, size)
            self.canvas.drawString(0, 0, line.text)
            self.canvas.restoreState()

    def face_matrix(self, face: Face, centre: Point, turn: float, scale: float = 1) -> str:
        middle = (face.size.width / 2 + face.bleed) / POINT, (face.size.height / 2 + face.bleed) / POINT
        return self._matrix(centre, turn, scale, middle)

    def _matrix(self, at: Point, turn: float, scale: float, pivot: Point) -> str:
        """Brings `pivot`, in a form's own points, to `at`."""
        cos, sin = (scale * f(math.radians(-turn)) for f in (math.cos, math.sin))
        x, y = self.points(*at)
        x, y = x - cos * pivot[0] + sin * pivot[1], y - sin * pivot[0] - cos * pivot[1]
        return " ".join(f"{n:.5f}".rstrip("0").rstrip(".") for n in (cos, sin, -sin, cos, x, y)) + " cm"

    def name(self, form: Face | TextLine) -> str:
        """The name by which this page may draw the form."""
        self._used[-1][form] = None
        if form not in self._names:
            self._names[form] = f"/C{len(self._names)}"
        return self._names[form]

    def resize(self, size: Size) -> None:
        """Changes the size of this page and the later ones. Call it before anything is drawn on the page."""
        self.size = size
        self.canvas.setPageSize((size.width / POINT, size.height / POINT))

    def end_page(self) -> None:
        self.canvas.showPage()
        self._used.append({})

    def finish(self, flip: str | None = None) -> bytes:
        """Returns the finished PDF. `flip` asks the viewer for two-sided printing."""
        return with_faces(self.faceless(flip), [form for form in self._names if isinstance(form, Face)])

    def faceless(self, flip: str | None) -> Faceless:
        """The PDF with placeholders for its faces, numbered in the order in which they were first drawn."""
        self.canvas.save()
        with pikepdf.open(io.BytesIO(self._file.getvalue())) as pdf:
            placeholders, numbers = Placeholders(pdf), count()
            forms = {
                form: placeholders.for_face(next(numbers))
                if isinstance(form, Face)
                else _imported(pdf, form.pdf)
                for form in self._names
            }
            for page, used in zip(pdf.pages, self._used, strict=False):
                resources = page.obj.Resources
                named = {self._names[form]: forms[form] for form in used}
                resources.XObject = pikepdf.Dictionary({**resources.get("/XObject", {}), **named})
            pdf.trailer.Info = pdf.make_indirect(pikepdf.Dictionary(Title=self.title, Creator="cardgen"))
            pdf.Root.Lang = pikepdf.String(self.lang)
            pdf.Root.ViewerPreferences = pikepdf.Dictionary(
                PrintScaling=pikepdf.Name("/None"),
                Duplex=pikepdf.Name(_DUPLEX[flip]),
                PickTrayByPDFSize=True,
                DisplayDocTitle=True,
            )
            return placeholders.faceless()


def _imported(target: pikepdf.Pdf, data: bytes) -> pikepdf.Object:
    with pikepdf.open(io.BytesIO(data)) as source:
        form = source.pages[0].as_form_xobject()
        form.write(form.read_bytes())  # it is otherwise read from `source` only when the target is saved
        return target.copy_foreign(form)


def _rgb(color: str) -> str:
    return "{:.3g} {:.3g} {:.3g}".format(*HexColor(color).rgb())
