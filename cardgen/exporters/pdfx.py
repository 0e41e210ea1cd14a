"""Turns separated faces into a PDF/X-1a:2003 file."""

from __future__ import annotations

import io
from collections.abc import Sequence
from dataclasses import dataclass

import pikepdf
from pikepdf import Array, Dictionary, Name, Object

from cardgen.exporters.profiles import Profile
from cardgen.exporters.separations import Layer
from cardgen.exporters.vendors import Product
from cardgen.model.measures import POINT
from cardgen.version import __version__

# The standard demands both dates, and a real one would make every export differ from the last.
_DATE = "D:20010101000000Z"
# Each maps the unit square onto itself, turned anticlockwise.
_TURNS = {0: "1 0 0 1 0 0", 90: "0 1 -1 0 1 0", 270: "0 -1 1 0 0 1"}


@dataclass(frozen=True)
class Drawing:
    """One face as it is drawn in the PDF. It is stored once, however many pages show it."""

    contents: Object
    resources: Object


class PdfX:
    def __init__(self, title: str, product: Product, profile: Profile) -> None:
        self.pdf = pdf = pikepdf.new()
        self.width, self.height = product.canvas.width / POINT, product.canvas.height / POINT
        x = max(0, self.width - product.size.width / POINT) / 2
        y = max(0, self.height - product.size.height / POINT) / 2
        self.page_box = [0, 0, round(self.width, 4), round(self.height, 4)]
        self.trim_box = [round(n, 4) for n in (x, y, self.width - x, self.height - y)]
        self.pages = Array()
        pdf.trailer.Info = pdf.make_indirect(
            Dictionary(
                Title=title,
                Creator=f"cardgen {__version__}",
                Producer=f"cardgen {__version__}",
                CreationDate=_DATE,
                ModDate=_DATE,
                Trapped=Name("/False"),
                GTS_PDFXVersion="PDF/X-1a:2003",
                GTS_PDFXConformance="PDF/X-1a:2003",
            )
        )
        intent = Dictionary(
            Type=Name.OutputIntent,
            S=Name.GTS_PDFX,
            OutputConditionIdentifier="Custom",
            OutputCondition=profile.description,
            Info=profile.description,
            DestOutputProfile=pdf.make_stream(profile.data, N=4),
        )
        pdf.Root.OutputIntents = Array([intent])

    def drawing(self, layers: Sequence[Layer], turn: int) -> Drawing:
        across, down = layers[0].pixels
        lines, pictures = [f"q {self.width:.4f} 0 0 {self.height:.4f} 0 0 cm {_TURNS[turn]} cm"], {}
        for number, layer in enumerate(layers):
            left, top, right, bottom = layer.box
            place = ((right - left) / across, 0, 0, (bottom - top) / down, left / across, 1 - bottom / down)
            # Rounded down, so that four inks at the limit stay within it.
            ink = (
                " ".join(f"{level * 10_000 // 255 / 10_000:g}" for level in layer.ink) + " k "
                if layer.ink
                else ""
            )
            lines.append(f"q {' '.join(f'{n:.7f}' for n in place)} cm {ink}/Im{number} Do Q")
            pictures[f"/Im{number}"] = self._picture(layer)
        contents = self.pdf.make_stream("\n".join([*lines, "Q\n"]).encode())
        return Drawing(contents, self.pdf.make_indirect(Dictionary(XObject=Dictionary(pictures))))

    def _picture(self, layer: Layer) -> Object:
        width, height = layer.pixels
        picture = self.pdf.make_stream(b"", Type=Name.XObject, Subtype=Name.Image, Width=width, Height=height)
        picture.write(layer.data, filter=Name.FlateDecode, type_check=False)
        if layer.ink:
            picture.ImageMask, picture.BitsPerComponent, picture.Decode = True, 1, Array([1, 0])
        else:
            picture.ColorSpace, picture.BitsPerComponent = Name.DeviceCMYK, 8
        return picture

    def add_page(self, drawing: Drawing) -> None:
        page = Dictionary(
            Type=Name.Page,
            Parent=self.pdf.Root.Pages,
            MediaBox=self.page_box,
            BleedBox=self.page_box,
            TrimBox=self.trim_box,
            Contents=drawing.contents,
            Resources=drawing.resources,
        )
        self.pages.append(self.pdf.make_indirect(page))

    def saved(self) -> bytes:
        # Set at once: adding pages one by one takes time that grows with their square.
        self.pdf.Root.Pages.Kids, self.pdf.Root.Pages.Count = self.pages, len(self.pages)
        file = io.BytesIO()
        self.pdf.save(
            file,
            force_version="1.4",
            deterministic_id=True,
            object_stream_mode=pikepdf.ObjectStreamMode.disable,
        )
        return file.getvalue()
