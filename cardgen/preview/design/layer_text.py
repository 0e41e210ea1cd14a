"""Writes a new layer file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardgen.preview.design.field_layers import Entry
from cardgen.preview.design.yaml_spans import written

_WIDEST_LINE = 120


def layer_text(entries: Sequence[Entry]) -> str:
    """A layer that fits on a line stands on one."""

    def lines(entry: Entry, indent: str) -> Iterator[str]:
        if "group" not in entry and len(line := f"{indent}- {written(entry)}") <= _WIDEST_LINE:
            yield line
            return
        own = [f"{key}: {written(value)}" for key, value in entry.items() if key != "group"]
        for number, line in enumerate([*own, "group:"] if "group" in entry else own):
            yield f"{indent}{' ' if number else '-'} {line}"
        for child in entry.get("group", ()):
            yield from lines(child, indent + "    ")

    about = (
        "# The layers, from the bottom up. A box is [left, top, width, height], in mm from the card's corner."
    )
    return "\n".join([about, "layers:", *(line for entry in entries for line in lines(entry, "  ")), ""])
