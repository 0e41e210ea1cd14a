"""Turns a batch of finished faces into a PDF with a page a face. No picture is encoded again without need."""

from __future__ import annotations

import io
import math
import struct
import zlib
from contextlib import ExitStack
from typing import TYPE_CHECKING

import pikepdf
from pikepdf import Array, Dictionary, Name, Object
from PIL import Image

from cardgen.checks.measurements import DrawnArt, Measured
from cardgen.faces.batches import Batch, LaidOut
from cardgen.faces.finished.surround import FADED, Surround, on_white, surround_of
from cardgen.faces.finished.web import card_html, markup, shown_size
from cardgen.faces.finished_face import Finished
from cardgen.faces.markup import FaceMarkup
from cardgen.model.measures import INCH, POINT, Size, outline
from cardgen.problems import Mistake
from cardgen.weasy.report import Report

if TYPE_CHECKING:
    from cardgen.source.pdf.forms import PageForms

_DAMAGED = '<div class="cg-fault">damaged picture</div>'


def draw_finished(batch: Batch) -> LaidOut:
    with pikepdf.new() as pdf, ExitStack() as sources:
        drawing = _Drawing(batch, pdf, sources)
        html, measured = zip(*map(drawing.face, batch.faces), strict=True)
        file = io.BytesIO()
        pdf.save(
            file,
            deterministic_id=True,
            compress_streams=False,
            stream_decode_level=pikepdf.StreamDecodeLevel.none,
        )
    return LaidOut.of(batch, file.getvalue(), list(html), list(measured), drawing.reports)


class _Drawing:
    def __init__(self, batch: Batch, pdf: pikepdf.Pdf, sources: ExitStack) -> None:
        self.batch, self.options, self.pdf, self.sources = batch, batch.options, pdf, sources
        self.reports: list[Report] = []
        self._forms: dict[object, PageForms] = {}

    def face(self, face: FaceMarkup) -> tuple[str, Measured]:
        finished = face.finished
        assert finished is not None
        width, height = (
            (side + 2 * self.options.bleed) / POINT for side in (face.size.width, face.size.height)
        )
        page = self.pdf.add_blank_page(page_size=(width, height)).obj
        try:
            data = self.batch.assets[finished.asset]()
            picture = on_white(data, finished)
        except Mistake as mistake:
            self.reports.append(Report(str(mistake), asset=finished.asset))
            picture = Image.new("RGB", (8, 8), "white")
            data = b""
        surround = surround_of(picture, finished, face, self.options)
        objects, steps = Dictionary(), []
        if surround.bleed:
            objects.B = self._image(surround.bleed)
            steps.append(f"q {width:.4f} 0 0 {height:.4f} 0 0 cm /B Do Q")
        shown = shown_size(finished, surround, face.size, self.options)
        steps.append(f"q 1 0 0 1 {width / 2:.4f} {height / 2:.4f} cm {_outline(shown, surround)} W n")
        across, down = (side / POINT for side in (finished.width, finished.height))
        objects.P, placing = self._part_of_pdf(finished) or (self._image(data, picture), "")
        if placing:  # a page may count on white paper under it
            steps.append(f"q 1 g {-across / 2:.4f} {-down / 2:.4f} {across:.4f} {down:.4f} re f Q")
        cos, sin = (round(f(math.radians(-finished.turn))) for f in (math.cos, math.sin))
        across, down = (down, across) if finished.turn % 180 else (across, down)
        steps.append(f"q {cos} {sin} {-sin} {cos} 0 0 cm")
        steps.append(f"{across:.4f} 0 0 {down:.4f} {-across / 2:.4f} {-down / 2:.4f} cm")
        steps.append(f"{placing} /P Do Q Q")
        page.Resources = Dictionary(XObject=objects)
        if self.options.low_ink:
            page.Resources.ExtGState = Dictionary(Veil=Dictionary(ca=round(1 - FADED, 2)))
            steps.append(f"q /Veil gs 1 g 0 0 {width:.4f} {height:.4f} re f Q")
        page.Contents = self.pdf.make_stream(
            zlib.compress("\n".join(steps).encode()), Filter=Name.FlateDecode
        )
        pixels = self.batch.pixels.get(finished.asset)
        art = (DrawnArt(finished.asset, round(pixels * INCH / POINT / across, 1)),) if pixels else ()
        # With --draft a damaged picture is only a warning, and no page may then ask for its file.
        inside = markup(finished, surround, face.size, self.options, True) if data else _DAMAGED
        return card_html(face, inside), Measured(art=art)

    def _part_of_pdf(self, finished: Finished) -> tuple[Object, str] | None:
        """The page as a form, and the matrix that brings the card's area to the unit square."""
        if finished.pdf is None or finished.area is None:
            return None
        from cardgen.source.pdf.forms import PageForms

        if finished.pdf not in self._forms:
            self._forms[finished.pdf] = self.sources.enter_context(PageForms(finished.pdf, self.pdf))
        return self._forms[finished.pdf].placed(finished.area)

    def _image(self, data: bytes, decoded: Image.Image | None = None) -> Object:
        if data.startswith(b"\xff\xd8"):
            with Image.open(io.BytesIO(data)) as jpeg:
                size, colors = jpeg.size, Name.DeviceGray if jpeg.mode == "L" else Name.DeviceRGB
            return self._stream(data, size, colors, 8, Filter=Name.DCTDecode)
        if not (data and (image := self._png(data))):
            assert decoded is not None
            decoded.save(file := io.BytesIO(), "PNG", compress_level=2, transparency=None)
            image = self._png(file.getvalue())
        assert image is not None
        return image

    def _png(self, data: bytes) -> Object | None:
        """A PDF takes the packed lines of an opaque PNG as they are."""
        width, height, bits, kind, _, _, interlaced = struct.unpack(">IIBBBBB", data[16:29])
        if interlaced or kind not in (0, 2, 3) or bits > 8:
            return None
        chunks: dict[bytes, list[bytes]] = {}
        at = 8
        while at + 8 <= len(data):
            length, name = struct.unpack(">I4s", data[at : at + 8])
            chunks.setdefault(name, []).append(data[at + 8 : at + 8 + length])
            at += length + 12
        if b"tRNS" in chunks or (kind == 3 and b"PLTE" not in chunks):
            return None
        colors: Object = Name.DeviceGray if kind == 0 else Name.DeviceRGB
        if kind == 3:
            palette = chunks[b"PLTE"][0]
            colors = Array([Name.Indexed, colors, len(palette) // 3 - 1, pikepdf.String(palette)])
        lines = Dictionary(Predictor=15, Colors=3 if kind == 2 else 1, BitsPerComponent=bits, Columns=width)
        packed = b"".join(chunks[b"IDAT"])
        return self._stream(packed, (width, height), colors, bits, Filter=Name.FlateDecode, DecodeParms=lines)

    def _stream(
        self, data: bytes, size: tuple[int, int], colors: Object, bits: int, **more: Object
    ) -> Object:
        return self.pdf.make_stream(
            data,
            Type=Name.XObject,
            Subtype=Name.Image,
            Width=size[0],
            Height=size[1],
            ColorSpace=colors,
            BitsPerComponent=bits,
            Interpolate=True,
            **more,
        )


def _outline(shown: Size, surround: Surround) -> str:
    """The PDF path that clips the picture, centred on the origin."""
    x, y, radius = shown.width / 2, shown.height / 2, surround.edge.radius
    if surround.shape != "rectangle":
        points = [(u - x, v - y) for u, v in outline(surround.shape, shown)]
    elif radius:
        corners = (
            (x - radius, y - radius),
            (radius - x, y - radius),
            (radius - x, radius - y),
            (x - radius, radius - y),
        )
        angles = (
            (corner, math.radians(90 * n + 9 * step))
            for n, corner in enumerate(corners)
            for step in range(11)
        )
        points = [(u + radius * math.cos(angle), v + radius * math.sin(angle)) for (u, v), angle in angles]
    else:
        return "{:.4f} {:.4f} {:.4f} {:.4f} re".format(*(length / POINT for length in (-x, -y, 2 * x, 2 * y)))
    return (
        " ".join(f"{u / POINT:.3f} {v / POINT:.3f} {'l' if n else 'm'}" for n, (u, v) in enumerate(points))
        + " h"
    )
