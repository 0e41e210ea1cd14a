"""Calls resvg. It runs in a process of its own, since a filter can take any time and any memory."""

from __future__ import annotations

import io
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import resvg_py


def draw(svg: str, fonts: Sequence[tuple[str | None, bytes]], families: Mapping[str, Any]) -> bytes:
    """A PNG. Each font comes with the family that the drawing knows it by, if that is not its own."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.ttf") for number in range(len(fonts))]
        for file, (family, data) in zip(files, fonts, strict=True):
            file.write_bytes(_plain_font(data, family) if family or data.startswith(b"wOF") else data)
        return bytes(
            resvg_py.svg_to_bytes(
                svg_string=svg,
                dpi=96,
                resources_dir=folder,
                skip_system_fonts=not fonts,
                font_files=list(map(str, files)),
                **families,
            )
        )


def _plain_font(data: bytes, family: str | None) -> bytes:
    """resvg reads no WOFF, and finds a font only by the name inside it."""
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(data))
    font.flavor = None
    if family:
        for number in (1, 16):
            font["name"].removeNames(nameID=number)
            font["name"].setName(family, number, 3, 1, 0x409)
    font.save(file := io.BytesIO())
    return file.getvalue()
