"""Gives a picture that is named by its web address the file that `cardgen pull` saved for it."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardgen.source.lists.card_list import CardList
from cardgen.source.values import Map, Node, Scalar, Seq, snake_case

FOLDER = "downloads"
_ADDRESS = re.compile(r"(?i)https?://[^\s{}][^\n{}]*")
_PICTURE_FIELD = re.compile(
    r"(own_|back\.)?((card|front|back)_?)?(image|img|picture|art|artwork|illustration|photo|face|icon|back|front)"
    r"(_?(url|link|address|src))?"
)


class Downloaded(Scalar):
    """The name of a picture's file, where its address was written."""

    __slots__ = ("address",)
    address: str


def _mark(address: str) -> str:
    return hashlib.sha256(address.encode(errors="replace")).hexdigest()[:12]


def file_stem(address: str) -> str:
    """The name of the address's file within FOLDER, less the ending, which its content decides."""
    last = re.split("[?#]", address)[0].rstrip("/").rpartition("/")[2].partition(".")[0]
    return f"{re.sub('[^a-z0-9]+', '-', last.lower())[:40].strip('-') or 'picture'}-{_mark(address)}"


def addressed(node: Node, seen: set[int] | None = None) -> Iterator[tuple[Map, str, str]]:
    """Each field under `node` that names a picture by address: its mapping, its key and the address."""
    seen = set() if seen is None else seen
    if id(node) in seen:  # YAML's aliases may repeat a part a great many times
        return
    seen.add(id(node))
    if isinstance(node, Seq):
        for item in node:
            if not isinstance(item, Scalar):
                yield from addressed(item, seen)
    elif isinstance(node, Map):
        for key, value in node.items():
            if isinstance(value, Downloaded):
                yield node, key, value.address
            elif not isinstance(value, Scalar):
                yield from addressed(value, seen)
            elif value[:4].lower() == "http" and _ADDRESS.fullmatch(value) and _names_picture(key):
                yield node, key, str(value)


def _names_picture(key: str) -> bool:
    return bool(_PICTURE_FIELD.fullmatch(key) or _PICTURE_FIELD.fullmatch(snake_case(key)))


def saved_files(home: Path) -> dict[str, str]:
    """The names of the downloaded pictures from the deck's folder, by their stems."""
    with suppress(OSError):
        return {Path(name).stem: f"{FOLDER}/{name}" for name in sorted(os.listdir(home / FOLDER))}
    return {}


def use_downloads(node: Node, home: Path) -> list[Scalar]:
    """Puts each saved file's name in the place of its address. Gives the addresses that have no file."""
    saved, waiting = saved_files(home), []
    for fields, key, address in list(addressed(node)):
        written = fields[key]
        assert isinstance(written, Scalar)
        if name := saved.get(file_stem(address)):
            fields[key] = file = Downloaded(name, written.position, True)
            assert isinstance(file, Downloaded)
            file.address = address
        else:
            waiting.append(written)
    return waiting


def take_art_column(cards: CardList) -> None:
    """A column such as `Image URL` is the cards' art, once most of its pictures are here."""
    for name in [
        name for name in cards.columns if _names_picture(name) and not re.search("face|icon|back", name)
    ]:
        cells = [row[name] for row in cards.rows if row.get(name) is not None]
        if "image" not in cards.columns and 2 * sum(isinstance(cell, Downloaded) for cell in cells) > len(
            cells
        ):
            cards.rename(name, "image")
