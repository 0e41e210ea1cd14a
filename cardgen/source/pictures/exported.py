"""Reads back the pictures that `cardgen export` wrote, by the list that it wrote beside them."""

from __future__ import annotations

import csv
import io
import os
from pathlib import Path

from cardgen.problems import DeckError, Position, Problem, plural
from cardgen.source.decoding import decode
from cardgen.source.lists.card_list import CardList
from cardgen.source.lists.delimited import unguarded
from cardgen.source.pictures.rows import found_face, row_of, unmarked
from cardgen.source.root import read_bytes

_HEADERS = {
    "cards.csv": "id,name,type,pile,count,front,back",
    "quantities.csv": "size,id,name,count,front,back,first_slot,last_slot",
}


def export_list(folder: Path) -> Path | None:
    for name, header in _HEADERS.items():
        if (file := folder / name).is_file() and not file.is_symlink():
            try:
                with file.open(encoding="utf-8-sig", errors="replace") as stream:
                    if stream.readline(200).strip().replace(";", ",") == header:
                        return file
            except OSError:
                continue
    return None


def exported_cards(file: Path, home: Path, face_bleed: str | None, problems: list[Problem]) -> CardList:
    """Reads the list of an export. Names of pictures start from `home`. Raises DeckError."""
    text = decode(read_bytes(file), str(file)).text
    reader = csv.DictReader(io.StringIO(text, newline=""), delimiter=";" if ";" in text[:6] else ",")
    cards = CardList(Position(str(file)))

    def picture(name: str) -> str:
        return Path(os.path.relpath(file.parent / name, home)).as_posix()

    try:
        for record in reader:
            at = Position(str(file), reader.line_num)
            cells = {key: unguarded(value or "") for key, value in record.items() if key}
            if not cells["front"]:
                raise DeckError(Problem("list", "this card has no `front`", at, "name its picture"))
            back = cells["back"] and row_of(at, face=picture(cells["back"]), face_bleed=face_bleed)
            row = row_of(at, **{key: cells.get(key) for key in ("id", "name", "type", "pile", "count")})
            more = row_of(at, face=found_face(picture(cells["front"]), at), face_bleed=face_bleed)
            lint = unmarked(at) if "pile" in row else None
            cards.rows.append(row.overlaid(more).overlaid(row_of(at, back=back or "none", lint=lint)))
    except csv.Error as error:
        at = Position(str(file), reader.line_num)
        raise DeckError(
            Problem("list", f"this list is damaged: {error}", at, "export the deck again")
        ) from None
    message = f"read as cardgen's own export: {plural(len(cards.rows), 'card')}, with their counts and backs"
    problems.append(Problem("list", message, cards.position, level="note"))
    return cards
