"""Turns an XLSX workbook into sheets of the text that its cells show."""

from __future__ import annotations

import re
from functools import cached_property

from cardgen import limits
from cardgen.problems import Position
from cardgen.source import bounds
from cardgen.source.lists.archive import Archive, Attributes
from cardgen.source.lists.sheet import Sheet, column_number
from cardgen.source.lists.xlsx_pictures import XlsxPictures, relation_id
from cardgen.source.lists.xlsx_sheet import SheetReader
from cardgen.source.lists.xlsx_styles import Piece, Styles, Text

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{3})([0-9]{1,7})"[^<>/]{0,100}><')


class Xlsx:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.from_1904 = self.uncalculated = False
        self.hidden: set[str] = set()
        self._parts: dict[str, str] = {}
        self._read: dict[str, Sheet] = {}
        books = (part for kind, part in archive.relations("").values() if kind == "officeDocument")
        book = next(books, "xl/workbook.xml")
        self._related = archive.relations(book)
        archive.parse(book, self._declare)
        self.names = list(self._parts)

    def _declare(self, tag: str, attributes: Attributes) -> None:
        if tag == "workbookPr":
            self.from_1904 |= attributes.get("date1904") in ("1", "true")
        elif tag == "calcPr":
            self.uncalculated = attributes.get("fullCalcOnLoad") in ("1", "true")
        elif tag == "sheet":
            kind, part = self._related[relation_id(attributes)]
            if len(self._parts) >= limits.COLUMNS:
                raise bounds.too_many_lists(self.archive.position)
            if kind == "worksheet":
                self._parts[attributes["name"]] = part
                if attributes.get("state", "visible") != "visible":
                    self.hidden.add(attributes["name"])

    def _part(self, wanted: str) -> str | None:
        return next(
            (part for kind, part in self._related.values() if kind == wanted and part in self.archive), None
        )

    @cached_property
    def _strings(self) -> list[str | list[Piece]]:
        strings, text = [], Text()

        def end(tag: str) -> None:
            text.end(tag)
            if tag == "si":
                strings.append(text.take())

        if part := self._part("sharedStrings"):
            self.archive.parse(part, text.start, end, text.add)
        return strings

    @cached_property
    def _styles(self) -> Styles:
        styles = Styles()
        if part := self._part("styles"):
            self.archive.parse(part, styles.start)
        return styles

    @cached_property
    def _pictures(self) -> XlsxPictures:
        return XlsxPictures(self.archive, self._part)

    def size(self, name: str) -> int:
        """The bytes that reading a sheet would still take."""
        return 0 if name in self._read else self.archive.size(self._parts[name])

    def _refuse_wide(self, part: str, file: str) -> None:
        """Looks at a sheet's start, since a very wide one would first meet the limit on its size."""
        for found in _FILLED_CELL.finditer(self.archive.start_of(part)):
            if (column := column_number(found[1].decode())) > limits.COLUMNS and self.archive.size(
                part
            ) > 1e6:
                raise bounds.too_wide(Position(file, int(found[2]), column))

    def sheet(self, name: str) -> Sheet:
        if name not in self._read:
            part, sheet = self._parts[name], Sheet(name, [], self.archive.file_of(name, self.names))
            self._refuse_wide(part, sheet.file)
            reader = SheetReader(sheet, self._strings, self._styles, self._pictures)
            self.archive.parse(part, reader.start, reader.end, reader.add)
            reader.finish(self.from_1904, self.uncalculated)
            if reader.drawing:
                sheet.pictures = self._pictures.over_cells(part, reader.drawing, reader.height)
            self._read[name] = sheet
        return self._read[name]
