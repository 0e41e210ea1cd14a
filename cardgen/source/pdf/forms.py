"""Copies the pages of a stranger's PDF as forms, with nothing in them but what is drawn."""

from __future__ import annotations

import zlib
from pathlib import Path
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Matrix, Name, Object, Stream

from cardgen import limits
from cardgen.source.pdf.area import WHOLE, Area
from cardgen.source.pdf.rendering import shown_from, straightened

_RESOURCES = ("/Font", "/XObject", "/ExtGState", "/ColorSpace", "/Pattern", "/Shading", "/Properties")
# Mappings whose keys are names that the PDF's maker chose.
_NAME_MAPS = (*_RESOURCES, "/CharProcs", "/Colorants")
# Every key that fonts, pictures, forms, patterns, functions and graphics states draw by.
_KEYS = """
Type Subtype Filter DecodeParms Resources BBox Matrix Group S CS I K FormType Width Height ColorSpace
BitsPerComponent Intent ImageMask Mask Decode Interpolate SMask SMaskInData Matte Predictor Colors Columns
EarlyChange Rows EndOfLine EncodedByteAlign EndOfBlock BlackIs1 DamagedRowsBeforeError JBIG2Globals
ColorTransform BaseFont FirstChar LastChar Widths FontDescriptor Encoding ToUnicode DescendantFonts
CIDSystemInfo Registry Ordering Supplement DW W DW2 W2 CIDToGIDMap BaseEncoding Differences FontBBox
FontMatrix CharProcs CMapName WMode UseCMap FontName FontFamily FontStretch FontWeight Flags ItalicAngle
Ascent Descent Leading CapHeight XHeight StemV StemH AvgWidth MaxWidth MissingWidth FontFile FontFile2
FontFile3 Length1 Length2 Length3 LW LC LJ ML D RI OP op OPM Font BG BG2 UCR UCR2 TR TR2 FL SM SA BM CA ca
AIS TK G BC N Alternate Range WhitePoint BlackPoint Gamma Colorants Process Components PatternType PaintType
TilingType XStep YStep Shading ExtGState ShadingType Background AntiAlias Domain Function Coords Extend
BitsPerCoordinate BitsPerFlag VerticesPerRow FunctionType Size BitsPerSample Order Encode C0 C1 Functions
Bounds
"""
_DRAWN = frozenset(f"/{key}" for key in _KEYS.split())
_NEVER = ("/Action", "/Annot", "/Page", "/Pages", "/Catalog", "/Filespec", "/EmbeddedFile", "/Metadata")


def has_hidden_layers(pdf: pikepdf.Pdf) -> bool:
    """A form cannot carry which layers are switched off."""
    layers = pdf.Root.get("/OCProperties")
    usual = layers.get("/D") if isinstance(layers, Dictionary) else None
    return isinstance(usual, Dictionary) and (
        len(usual.get("/OFF", ())) > 0 or usual.get("/BaseState") == Name.OFF
    )


def visible_box(page: pikepdf.Page) -> tuple[float, ...]:
    boxes = [pikepdf.Rectangle(Array(box)) for box in (page.mediabox, page.cropbox)]
    return (
        max(b.llx for b in boxes),
        max(b.lly for b in boxes),
        min(b.urx for b in boxes),
        min(b.ury for b in boxes),
    )


class PageForms:
    """Each page is copied into `target` once, however many cards are cut from it."""

    def __init__(self, path: Path, target: pikepdf.Pdf) -> None:
        self.source, self.target = pikepdf.open(path), target
        self._copies: dict[tuple[int, int], Any] = {}
        self._forms: dict[tuple[int, str], tuple[Object, Matrix, float, float] | None] = {}

    def __enter__(self) -> PageForms:
        return self

    def __exit__(self, *_: object) -> None:
        self.source.close()

    def placed(self, area: Area) -> tuple[Object, str] | None:
        """The form, and the operator that brings the area to the unit square.

        None where only a picture of the page can be printed.
        """
        if (key := (area.page, area.form)) not in self._forms:
            try:
                self._forms[key] = None if has_hidden_layers(self.source) else self._form(*key)
            except (pikepdf.PdfError, LookupError, AttributeError, TypeError, ValueError):
                self._forms[key] = None
        if (found := self._forms[key]) is None:
            return None
        form, matrix, width, height = found
        matrix = matrix @ straightened(width, height, area.tilt)
        matrix @= (
            Matrix()
            .scaled(1000 / area.width, -1000 / area.height)
            .translated(-area.x / 1000, -(area.y + area.height) / 1000)
        )
        return form, " ".join(f"{number:.9f}" for number in matrix.shorthand) + " cm"

    def _form(self, number: int, name: str) -> tuple[Object, Matrix, float, float]:
        page = self.source.pages[number - 1]
        if name:
            form = self._copy(source := page.obj.Resources.XObject[f"/{name}"], "/Form", 0)
            form[WHOLE] = True
            return form, *shown_from(tuple(map(float, source.BBox.as_list())), 0)
        page.remove_unreferenced_resources()  # pages often share one list of all the PDF's pictures
        contents = page.obj.get("/Contents", Array())
        streams = contents.as_list() if isinstance(contents, Array) else [contents]
        content = b"\n".join(stream.read_bytes() for stream in streams if isinstance(stream, Stream))
        box = visible_box(page)
        form = self.target.make_stream(
            zlib.compress(content),
            Type=Name.XObject,
            Subtype=Name.Form,
            BBox=list(box),
            Filter=Name.FlateDecode,
        )
        form.Resources = self._copy(page.obj.get("/Resources", Dictionary()), "/Resources", 0)
        if (group := self._copy(page.obj.get("/Group"), "/Group", 0)) is not None:
            form.Group = group
        form[WHOLE] = True
        return form, *shown_from(box, int(page.obj.get("/Rotate", 0)))

    def _copy(self, value: Any, under: str, depth: int) -> Any:
        """A reference back to what is being copied is left out, so the copy has no ring."""
        if not isinstance(value, Array | Dictionary | Stream):
            return Object.parse(value.unparse(resolved=True)) if isinstance(value, Object) else value
        if depth > limits.NESTING:
            raise ValueError("it nests too deep")
        if value.is_indirect:
            if value.objgen in self._copies:
                return self._copies[value.objgen]
            self._copies[value.objgen] = None
        copy: Object | None
        if isinstance(value, Array):
            copy = Array([self._copy(item, "", depth + 1) for item in value.as_list()])
        elif under == "/Properties":  # marked content must find its names, but needs nothing under them
            copy = Dictionary({key: Dictionary() for key in value.keys()})  # noqa: SIM118
        else:
            copy = self._mapping(value, under, depth)
        if value.is_indirect and copy is not None:
            self._copies[value.objgen] = copy = copy if copy.is_indirect else self.target.make_indirect(copy)
        return copy

    def _mapping(self, value: Dictionary | Stream, under: str, depth: int) -> Object | None:
        names = under in _NAME_MAPS and not isinstance(value, Stream)
        if not names and (str(value.get("/Type")) in _NEVER or value.get("/Subtype") == Name.PS):
            return None
        copy = self.target.make_stream(value.read_raw_bytes()) if isinstance(value, Stream) else Dictionary()
        for key, item in value.items():
            if not (names or key in (_RESOURCES if under == "/Resources" else _DRAWN)):
                continue
            if key == "/S" and not names and str(item) not in ("/Transparency", "/Alpha", "/Luminosity"):
                return None  # it is an action
            holds_names = under == "/Resources" or key in ("/Resources", "/CharProcs", "/Colorants")
            if (inner := self._copy(item, key if holds_names and not names else "", depth + 1)) is not None:
                copy[key] = inner
        return copy
