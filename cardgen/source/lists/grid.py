"""Turns a sheet's rows into tables of cards."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen import limits
from cardgen.problems import DeckError, Position, Problem, plural
from cardgen.source import bounds
from cardgen.source.lists.body import Body
from cardgen.source.lists.cells import Emphasised, Formatted
from cardgen.source.lists.header import glimpse, split_header
from cardgen.source.lists.odd_rows import doubt_turned, warn_of_odd_rows
from cardgen.source.lists.placed_pictures import place_pictures
from cardgen.source.lists.reading import Column, Reading, Table, listed
from cardgen.source.lists.sheet import Row, Sheet
from cardgen.source.lists.shorthand import drop_struck, fill_dittos, join_merged
from cardgen.source.lists.side_cells import drop_side_cells
from cardgen.source.lists.stacked import split_tables
from cardgen.source.lists.totals import settle_totals
from cardgen.source.lists.unfilled import drop_unfilled
from cardgen.source.lists.words import is_formula_error
from cardgen.source.values import Scalar


def tables_in(sheet: Sheet, reading: Reading) -> list[Table]:
    if not sheet.rows:
        return []
    # Many cells can share one long string.
    if sum(sum(map(len, row.cells.values())) for row in sheet.rows) > limits.SOURCE_BYTES:
        raise bounds.too_large(reading.at())
    earlier = len(reading.doubts)
    header, rows, groups = split_header(sheet.rows, reading)
    bodies = [Body(sheet, reading, header, _chosen(rows, reading) if reading.options.rows else rows)]
    # Rows that `rows` names are cards, and with the header in doubt there is no telling which are.
    open_ = not reading.options.rows and len(reading.doubts) == earlier and not doubt_turned(bodies[0])
    if open_:
        bodies = split_tables(bodies[0])
    for body in bodies:
        for step in (drop_side_cells, drop_struck, join_merged, fill_dittos):
            step(body)
        for step in (drop_unfilled, settle_totals, warn_of_odd_rows) if open_ else ():
            if body.rows and len(reading.doubts) == earlier:
                step(body)
        if len(body.rows) > limits.DISTINCT_CARDS:
            raise bounds.too_long(reading.at(body.rows[limits.DISTINCT_CARDS].line))
        _report_cells(body)
    tables = [_table(body, stacked=len(bodies) > 1) for body in bodies]
    for column in tables[0].columns:
        column.group = groups.get(column.number, "")
    place_pictures(bodies, tables)
    return tables


def _table(body: Body, stacked: bool) -> Table:
    sheet, header, rows, file = body.sheet, body.header, body.rows, body.reading.file
    names = header.cells if header else {}
    numbers = sorted(set(names).union(*(row.cells for row in rows)))
    top = (header or sheet.rows[0]).line
    columns = {n: Column(" ".join(names.get(n, "").split()), n, Position(file, top, n)) for n in numbers}
    for index, row in enumerate(rows):
        for number, cell in row.cells.items():
            column = columns[number]
            if is_formula_error(cell):
                column.errors[index] = Scalar(cell, Position(file, row.line, number))
                continue
            column.cells[index] = Scalar(cell, Position(file, row.line, number))
            if isinstance(cell, Formatted):
                column.stored[index] = cell.stored
            elif isinstance(cell, Emphasised):
                column.starred[index] = cell.starred
    lines = {row.line for row in rows}
    for number, column in columns.items():
        formulas = len(sheet.formulas.get(number, set()) & lines)
        # Where only the results were saved, a division by zero still gives a ratio away.
        ratio = not formulas and any("/0" in error for error in column.errors.values())
        column.formula = ratio or 2 * formulas > len(column.cells) + len(column.errors)
    table = Table(sheet.name, [Position(file, row.line) for row in rows], list(columns.values()), stacked)
    for index, row in enumerate(rows):
        if title := body.titles.get(row.line):
            table.titles[index] = Scalar(
                title.cells[min(title.cells)].rstrip(":"), Position(file, title.line), True
            )
    return table


def _chosen(rows: Sequence[Row], reading: Reading) -> list[Row]:
    spans = reading.options.rows
    kept = [r for r in rows if any(low <= r.line and (high is None or r.line <= high) for low, high in spans)]
    # A card that is added below the range would otherwise go missing in silence.
    if kept and (later := [row for row in rows if row.line > kept[-1].line]):
        message = f"`rows` leaves out {plural(len(later), 'row')} at the end, from {glimpse(later[0])}"
        reading.say("note", message, reading.at(later[0].line))
    return kept


def _report_cells(body: Body) -> None:
    sheet, header, reading = body.sheet, body.header, body.reading
    cells = {row.line: row.cells for row in body.rows}
    if hidden := sorted(sheet.hidden & cells.keys()):
        message = f"hidden rows are read as cards too: {listed([str(line) for line in hidden], 6)}"
        reading.say("note", message, reading.at(hidden[0]), "to leave a card out, give it a count of 0")
    for line, number, text in [date for date in sheet.dates if date[1] in cells.get(date[0], ())][:20]:
        message = f"this cell holds the date {text}, which a spreadsheet makes of text such as 2-4 or 1/2"
        hint = "if that was not meant, format the column as text and type it again"
        reading.say("warning", message, reading.at(line, number), hint)
    faults = []
    for row in body.rows:
        if header and header.width and max(row.cells) > header.width:
            message = f"this row has {max(row.cells)} cells, and the header has {header.width}"
            hint = 'put "quotes" round text that holds the delimiter, or give the last column a header'
            faults.append(Problem("list", message, reading.at(row.line, header.width + 1), hint))
    if faults and not reading.doubts:
        raise DeckError(*faults[:20])
