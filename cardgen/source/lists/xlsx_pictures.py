"""Finds the pictures that an XLSX workbook has in its cells and over them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from cardgen.source.lists.archive import Archive, Attributes
from cardgen.source.lists.sheet import row_under

_EMU = 12_700  # to a point


def relation_id(attributes: Attributes, name: str = "id") -> str:
    return next((value for key, value in attributes.items() if key.endswith(f":{name}")), "")


class XlsxPictures:
    def __init__(self, archive: Archive, part: Callable[[str], str | None]) -> None:
        """`part` finds the workbook's part of a kind."""
        self.archive, self.part = archive, part

    def _elements(self, part: str | None) -> list[tuple[str, Attributes]]:
        """Each element of a small part in turn, with its text under the key `text`."""
        found: list[tuple[str, Attributes]] = []

        def add(piece: str) -> None:
            found[-1][1]["text"] = found[-1][1].get("text", "") + piece

        if part and part in self.archive:
            self.archive.parse(part, lambda tag, attributes: found.append((tag, attributes)), None, add)
        return found

    def _named(self, relations: dict[str, tuple[str, str]], relation: str) -> str:
        return self.archive.picture(relations[relation][1]) if relation in relations else ""

    def in_cell(self, value: int) -> str | None:
        """The picture of a cell that Excel's Place in Cell filled, by the cell's `vm`."""
        return self._in_cells.get(value)

    @cached_property
    def _in_cells(self) -> dict[int, str]:
        """A cell names a record of the metadata, that a rich value, and that the relation of a picture."""
        listing = self.part("richValueRel") or "xl/richData/richValueRel.xml"
        relations = self.archive.relations(listing)
        names = [self._named(relations, relation_id(a)) for tag, a in self._elements(listing) if tag == "rel"]
        keys = self._grouped(self.part("rdRichValueStructure") or "xl/richData/rdrichvaluestructure.xml", "s")
        pictures = {}
        for index, (rich, values) in enumerate(
            self._grouped(self.part("rdRichValue") or "xl/richData/rdrichvalue.xml", "rv")
        ):
            for key, value in zip(keys[int(rich.get("s", 0))][1], values, strict=False):
                if key.get("n") == "_rvRel:LocalImageIdentifier":
                    pictures[index] = names[int(value["text"])]
        metadata = self._elements(self.part("sheetMetadata"))
        blocks = [int(attributes["i"]) for tag, attributes in metadata if tag == "rvb"]
        start = next((n for n, (tag, _) in enumerate(metadata) if tag == "valueMetadata"), len(metadata))
        records = [int(attributes["v"]) for tag, attributes in metadata[start:] if tag == "rc"]
        return {
            number: pictures[blocks[record]]
            for number, record in enumerate(records, 1)
            if record < len(blocks) and blocks[record] in pictures
        }

    def _grouped(self, part: str, head: str) -> list[tuple[Attributes, list[Attributes]]]:
        groups: list[tuple[Attributes, list[Attributes]]] = []
        for tag, attributes in self._elements(part):
            if tag == head:
                groups.append((attributes, []))
            elif groups and tag in ("k", "v"):
                groups[-1][1].append(attributes)
        return groups

    @cached_property
    def by_name(self) -> dict[str, str]:
        """The pictures that WPS Office puts in cells with the formula DISPIMG."""
        part, name, found = "xl/cellimages.xml", "", {}
        relations = self.archive.relations(part)
        for tag, attributes in self._elements(part):
            if tag == "cNvPr":
                name = attributes.get("name", "")
            elif tag == "blip":
                found[name] = self._named(relations, relation_id(attributes, "embed"))
        return found

    def over_cells(
        self, sheet: str, drawing: str, height: Callable[[int], float]
    ) -> list[tuple[int, int, str]]:
        """The row, column and name of each picture that lies over a sheet."""
        part = self.archive.relations(sheet).get(drawing, ("", ""))[1]
        relations, found = self.archive.relations(part), []
        corner: dict[str, int] = {}
        with self.archive.guarded():
            for tag, attributes in self._elements(part):
                if tag.endswith("Anchor"):
                    corner = {}
                elif tag in ("col", "row", "rowOff"):
                    corner[f"last {tag}" if tag in corner else tag] = int(attributes["text"])
                elif tag == "ext" and "cy" in attributes:
                    corner.setdefault("height", int(attributes["cy"]))
                elif tag == "blip" and (name := self._named(relations, relation_id(attributes, "embed"))):
                    line, top = corner.get("row", -1) + 1, corner.get("rowOff", 0) / _EMU
                    tall = corner.get("height", 0) / _EMU
                    if "last rowOff" in corner:
                        rows = range(line, min(corner.get("last row", 0) + 1, line + 3))
                        tall = sum(map(height, rows)) + corner["last rowOff"] / _EMU - top
                    found.append((row_under(line, height(line), top, tall), corner.get("col", 0) + 1, name))
        return found
