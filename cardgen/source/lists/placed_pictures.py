"""Gives each card the picture that lies over its row."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from cardgen.problems import Position, plural
from cardgen.source.lists.body import Body
from cardgen.source.lists.reading import Column, Table
from cardgen.source.lists.words import header_word
from cardgen.source.values import Scalar

_FOR_PICTURES = ("image", "icon", "face", "front", "back")


def place_pictures(bodies: Sequence[Body], tables: Sequence[Table]) -> None:
    """A logo or a screenshot beside the table is no card's art, so a lone picture needs a column for art."""
    sheet, reading = bodies[0].sheet, bodies[0].reading
    used = sum(map(_place, bodies, tables))
    cut = set().union(*(body.left_out for body in bodies))
    if left := sum(line not in cut for line, _, _ in sheet.pictures) - used:
        message = f"left out, as no card's art: {plural(left, 'picture')} over this sheet"
        hint = "to use one, put it in its card's row, in an empty cell under the header Image"
        reading.say("note", message, reading.at(), hint)


def _place(body: Body, table: Table) -> int:
    cards = {place.line: index for index, place in enumerate(table.places)}
    for line in sorted(body.sheet.merged.get(body.name or 0, ())):
        if line - 1 in cards:
            cards.setdefault(line, cards[line - 1])
    columns = {column.number: column for column in table.columns}
    art = next((c for c in table.columns if header_word(c.header) == "image" and not c.cells), None)
    headed: defaultdict[int, dict[int, str]] = defaultdict(dict)
    loose: dict[int, str] = {}
    for line, number, name in body.sheet.pictures:
        if (index := cards.get(line)) is not None:
            own = number in columns and columns[number].header and not columns[number].cells
            own = own or (number in columns and header_word(columns[number].header) in _FOR_PICTURES)
            # A picture that is a little too wide starts in the column before its own.
            (headed[number] if own else headed[art.number] if art else loose).setdefault(index, name)
    if (len(loose) > 1 and 3 * len(loose) >= len(table.places)) or len(loose) == len(table.places) > 0:
        number = max(columns) + 1
        header = "Picture" if any(header_word(c.header) == "image" for c in table.columns) else "Image"
        columns[number] = Column(header, number, table.columns[0].position._replace(column=number))
        table.columns.append(columns[number])
        headed[number] = loose
    used = 0
    for number, pictures in headed.items():
        for index, name in pictures.items():
            if index not in columns[number].cells:
                place = Position(table.places[index].file, table.places[index].line, number)
                columns[number].cells[index] = Scalar(name, place)
                used += 1
    return used
