"""Turns the files that a deck names into assets, each named by its content."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from cardgen import limits
from cardgen.assets import art
from cardgen.assets.drawings import data_address, standalone_svg, svg_proportions
from cardgen.assets.styles import StyleSheet, with_addresses
from cardgen.assets.svg_fonts import FONT_SUFFIXES
from cardgen.assets.svg_printing import Drawings
from cardgen.assets.themes import PLACES_CSS
from cardgen.model.deck import Deck
from cardgen.model.measures import BLEED, INCH, Size
from cardgen.problems import DeckError, Mistake, Position, Problem, quoted
from cardgen.source.files import read_text
from cardgen.source.pdf.area import Area
from cardgen.source.pdf.reading import AreaPicture, file_digest, first_page
from cardgen.source.pictures.opening import ENDINGS
from cardgen.source.root import Root, read_bytes
from cardgen.support.cache import Cache, digest
from cardgen.support.shipped_files import shipped

__all__ = ["FONT_SUFFIXES", "PICTURE_SUFFIXES", "AssetStore", "file_bytes"]

PICTURE_SUFFIXES = ENDINGS
_KEPT_DPI = 600  # up to here a finished picture is not scaled, since its pixels hold its small print
_MOST_IMPORTS = 64
_NOT_PLAIN = re.compile(rb"data:|font|text")


def file_bytes(path: Path) -> bytes:
    """A file's bytes. Raises Mistake, which the caller places where the deck names the file."""
    try:
        return read_bytes(path)
    except DeckError as error:
        problem = error.problems[0]
        raise Mistake(f"{quoted(path.name)}: {problem.message}", problem.hint, problem.rule) from None


class AssetStore:
    """Gathers the pictures, fonts and style sheets that a deck uses, each named by its content.

    Methods that take a name raise Mistake where its file is missing, outside the root or unusable.
    """

    def __init__(self, deck: Deck, dpi: int = 300, cache: bool = True) -> None:
        self.deck, self.dpi, self.cache = deck, dpi, Cache(cache)
        self.assets: dict[str, Callable[[], bytes]] = {}
        self.originals: dict[str, art.Original] = {}  # by asset, for those made of pixels
        self._pictures: dict[tuple[str, Size, tuple[Path, ...]], str] = {}
        self.problems: list[Problem] = []  # warnings about drawings
        self.drawings = Drawings(deck, self.cache, self.problems)
        self._inspected: dict[Path, art.Original] = {}
        self._found: dict[object, Path] = {}
        self._embedding: list[Path] = []
        self._built_in = Root(Path(os.path.realpath(shipped("templates"))))

    def find(self, name: str, folders: Sequence[Path] = ()) -> Path:
        """Finds a file by name, in `folders` first and then in the deck's own."""
        if (key := (name, *folders)) not in self._found:
            self._found[key] = self._find(name, folders)
        return self._found[key]

    def _find(self, name: str, folders: Sequence[Path]) -> Path:
        for folder in filter(self._built_in.holds, folders):
            if os.path.isfile(path := folder / name) and self._built_in.holds(path):
                return path
        try:
            return self.deck.root.find(name, [*folders, *self.deck.folders])
        except Mistake:
            if name != PLACES_CSS:
                raise
            return shipped("templates") / "cards" / name

    def add(self, data: bytes, suffix: str, identity: bytes | None = None) -> str:
        name = f"assets/{digest(identity or data)[:20]}.{suffix}"
        self.assets[name] = partial(bytes, data)
        return name

    def font(self, path: Path, identity: str | None = None) -> str:
        """Adds a font file, and returns its asset's name.

        `identity` stands for the content of a font that comes from a package, to save reading it.
        """
        name = f"assets/{digest(identity or file_bytes(path))[:20]}{path.suffix.lower()}"
        self.assets[name] = path.read_bytes
        return name

    def picture(self, name: str, size: Size, folders: Sequence[Path] = ()) -> str:
        """The picture, with enough pixels to cover `size` and its bleed."""
        key = (name, size, tuple(folders))
        if key not in self._pictures:
            self._pictures[key] = self._picture(self.find(name, folders), size)
        return self._pictures[key]

    def colored_drawing(self, path: Path, size: Size, color: str) -> str:
        """An SVG file with this as its `currentColor`, which is set before any of it becomes pixels."""
        data = self.assets[self._picture(path, size, whole=False)]()
        data = re.sub(b"(?i)currentcolor", color.encode(), data)
        data, identity = self.drawings.printable(path, data, *self._pixels(size))
        return self.add(data, "svg", identity)

    def proportions(self, asset: str) -> tuple[float, float] | None:
        """A picture's width and height, in any unit."""
        if original := self.originals.get(asset):
            return original.width, original.height
        return svg_proportions(self.assets[asset]()) if asset.endswith(".svg") else None

    def finished(self, path: Path, drawn: Size, area: Area | None) -> str:
        """The picture of a whole face, or of that area of a PDF, for printing at the size `drawn`."""
        if area is not None:
            return self._of_pdf(path, area, drawn)
        if path.suffix.lower() == ".svg":
            return self._picture(path, drawn)
        original = self._original(path)
        if original.width * INCH / drawn.width <= 1.02 * _KEPT_DPI:
            return self._art(path, original.width, original.height, finished=True)
        return self._art(path, *self._pixels(drawn), finished=True)

    def _pixels(self, size: Size) -> tuple[float, float]:
        return (size.width + 2 * BLEED) * self.dpi / INCH, (size.height + 2 * BLEED) * self.dpi / INCH

    def _original(self, path: Path) -> art.Original:
        if path not in self._inspected:
            self._inspected[path] = art.inspect(path, self.cache)
        return self._inspected[path]

    def _of_pdf(self, path: Path, area: Area, drawn: Size) -> str:
        dpi = self.dpi * max(drawn.width / area.width, drawn.height / area.height)
        picture = AreaPicture(path, file_digest(path), area, round(dpi), self.cache)
        self.assets[name := f"assets/{digest(picture.key)[:20]}.jpg"] = picture
        return name

    def _picture(self, path: Path, size: Size, whole: bool = True) -> str:
        """A drawing that is not shown `whole`, but lends a part to another, stays vector."""
        if path.suffix.lower() == ".pdf":
            return self._of_pdf(path, first_page(path), size)
        if path.suffix.lower() != ".svg":
            return self._art(path, *self._pixels(size))
        if path in self._embedding or len(self._embedding) > 3:
            raise Mistake(f"{quoted(path.name)} includes itself, or nests too deep", "flatten it", "limit")
        return self.add(*self._drawing(path, size, whole))

    def _drawing(self, path: Path, size: Size, whole: bool) -> tuple[bytes, str, bytes]:
        """What `add` takes, for an SVG file."""
        source = file_bytes(path)
        key = digest("plain drawing", source, str(whole))
        if known := self.cache.get(key):
            data, _, identity = known.partition(b"\0")
            return data, "svg", identity
        self._embedding.append(path)
        try:
            alone, lost = standalone_svg(path, source, self._embedder(path, size))
        finally:
            self._embedding.pop()
        if lost:
            hint = "convert that to paths in your drawing program, or save the drawing as a PNG"
            self.drawings.warn(path, f"has {' and '.join(lost[:3])}, which cannot be printed", hint)
        data, identity = (
            self.drawings.printable(path, alone, *self._pixels(size)) if whole else (alone, alone)
        )
        # One with other files, fonts, pixels or a warning depends on more than its own bytes.
        if not _NOT_PLAIN.search(identity) and all(problem.file != str(path) for problem in self.problems):
            self.cache.put(key, data + b"\0" + identity)
        return data, "svg", identity

    def _art(self, path: Path, width: float, height: float, finished: bool = False) -> str:
        original = self._original(path)
        prepared = art.Art.covering(original, width, height, self.cache, finished)
        name = f"assets/{digest(prepared.key)[:20]}.{original.suffix}"
        self.assets[name], self.originals[name] = prepared, original
        return name

    def _embedder(self, drawing: Path, size: Size) -> Callable[[str], str]:
        embedded = 0

        def embed(address: str) -> str:
            nonlocal embedded
            name, _, fragment = self.address(address, size, [drawing.parent]).partition("#")
            embedded += len(data := self.assets[name]())
            if embedded > limits.SOURCE_BYTES:
                message = f"with its pictures, {quoted(drawing.name)} is over the limit of 50 MB"
                raise Mistake(message, "save it as one PNG", "limit")
            kind = art.MEDIA_TYPES.get(name.rpartition(".")[2], "font/ttf")
            return data_address(kind, data) + (f"#{fragment}" if fragment else "")

        return embed

    def address(self, address: str, size: Size, folders: Sequence[Path] = ()) -> str:
        """The asset for an address in HTML, CSS or SVG, where names may be percent-encoded."""
        address = address.strip()
        if address in self.assets:
            return address
        if address.startswith("//") or address.lower().startswith("file:"):
            address = "file://" + address.partition("/")[2]
        try:
            path, fragment = self.find(address, folders), ""
        except Mistake:
            name, _, fragment = address.partition("#")
            path = self.find(unquote(name.partition("?")[0]), folders)
        if path.suffix.lower() in FONT_SUFFIXES:
            return self.font(path)
        key = (str(path) + "#" * bool(fragment), size, ())
        if key not in self._pictures:
            self._pictures[key] = self._picture(path, size, whole=not fragment)
        return self._pictures[key] + (f"#{fragment}" if fragment else "")

    def style_sheets(self, path: Path, size: Size, problems: list[Problem]) -> list[StyleSheet]:
        """The sheets that this one imports, and then itself."""
        sheets: list[StyleSheet] = []
        seen: set[str] = set()

        def read(file: Path) -> None:
            if os.path.realpath(file) in seen:
                return
            if len(seen) >= _MOST_IMPORTS:
                raise Mistake(f"this is over the limit of {_MOST_IMPORTS} imports", "merge some", "limit")
            seen.add(os.path.realpath(file))
            try:
                css = with_addresses(
                    read_text(file),
                    lambda address: self.address(address, size, [file.parent]),
                    lambda address: read(self.find(unquote(address), [file.parent])),
                    lambda mistake, line: problems.append(mistake.at(Position(str(file), line))),
                )
                sheets.append(StyleSheet(str(file), css))
            except DeckError as error:
                problems.extend(error.problems)
            except Mistake as mistake:
                problems.append(mistake.at(Position(str(file))))

        read(path)
        return sheets

    def stylesheet(self, path: Path, size: Size = Size(210_000, 297_000)) -> str:  # noqa: B008
        """Reads a style sheet as one text, with its imports written in. Raises DeckError."""
        problems: list[Problem] = []
        sheets = self.style_sheets(path, size, problems)
        if problems:
            raise DeckError(*problems)
        return "\n".join(sheet.css for sheet in sheets)
