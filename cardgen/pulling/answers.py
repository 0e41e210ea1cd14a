"""Judges whether a download is the card list or picture that was asked for, before it replaces anything."""

from __future__ import annotations

import io
import os
import re
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

from cardgen.problems import DeckError, Mistake
from cardgen.pulling.download import Answer
from cardgen.source.lists.card_list import CardList
from cardgen.source.lists.formats import read_list
from cardgen.source.lists.reading import ListOptions, Reading, Unsettled
from cardgen.source.pictures.opening import opened
from cardgen.source.root import Root

_WEB_PAGE = re.compile(rb"(?i)\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body)")
_SVG = re.compile(rb"(?s)(\xef\xbb\xbf)?\s*(<[?!].*?>\s*)?<svg[\s>]")
_JSON_ERROR = re.compile(rb'\s*\{\s*"errors?"\s*:')
_DIRECT = "use the address that downloads the file, and not that of a page about it"


def _refuse_web_page(answer: Answer) -> None:
    if _WEB_PAGE.match(answer.data[:2000].removeprefix(b"\xef\xbb\xbf")):
        raise Mistake("the answer is a web page", _DIRECT)


def list_ending(answer: Answer) -> str:
    """The ending that suits a list whose address gives none."""
    if answer.data.startswith(b"PK"):
        return ".ods" if b"opendocument" in answer.data[:200] else ".xlsx"
    if answer.data.startswith(b"%PDF"):
        return ".pdf"
    return ".json" if "json" in answer.kind else ".yaml" if "yaml" in answer.kind else ".csv"


def check_list(answer: Answer, file: Path, options: ListOptions) -> None:
    """Raises Mistake unless the answer may take the place of `file`, which need not exist."""
    _refuse_web_page(answer)
    if file.suffix.lower() == ".pdf":
        if b"%PDF" not in answer.data[:1024] or b"%%EOF" not in answer.data[-2048:]:
            raise Mistake("the answer is not a whole PDF", _DIRECT)
        return
    if answer.kind.startswith(("image/", "audio/", "video/")) or answer.data.startswith(b"%PDF"):
        raise Mistake("the answer is not a card list", _DIRECT)
    if _JSON_ERROR.match(answer.data[:200]):
        raise Mistake("the answer is the server's report of an error", "try again later")
    old = None
    with suppress(DeckError):
        old = _read(file, options)
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, file.name)).write_bytes(answer.data)
        try:
            new = _read(copy, options)
        except DeckError as error:
            # A first copy that only needs an option of `from` is kept, so that its errors name a file.
            if old is None and isinstance(error, Unsettled) and answer.data.strip().count(b"\n"):
                return
            problem = error.problems[0]
            message = f"the answer cannot be read as a card list: at row {problem.line}, {problem.message}"
            raise Mistake(message, problem.hint) from None
    if old and _headers(old) and not _headers(old) & _headers(new):
        hint = f"check the address; if the list has really changed so much, delete {file.name} and pull again"
        raise Mistake("the answer has none of the list's columns", hint)


def _headers(cards: CardList) -> set[str]:
    return {column.header.casefold() for columns in cards.columns.values() for column in columns} - {""}


def _read(file: Path, options: ListOptions) -> CardList:
    return read_list(Reading(file, options, []), Root(Path(os.path.realpath(file.parent))))


def picture_ending(answer: Answer, name: str) -> str:
    """The ending that the picture's content calls for. Raises Mistake where it is no whole picture."""
    _refuse_web_page(answer)
    if _SVG.match(answer.data[:4000]):
        if b"</svg" not in answer.data[-1000:]:
            raise Mistake("the answer is not a whole SVG drawing", "try again")
        return ".svg"
    with opened(Path(name), answer.data) as image:
        image.load()
        return {"JPEG": ".jpg", "MPO": ".jpg"}.get(str(image.format), f".{str(image.format).lower()}")


def same_content(old: bytes, new: bytes) -> bool:
    """A workbook is packed anew, with the time of day, at each download."""

    def parts(data: bytes) -> list[tuple[str, int, int]]:
        entries = zipfile.ZipFile(io.BytesIO(data)).infolist()
        return sorted((entry.filename, entry.file_size, entry.CRC) for entry in entries)

    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):
        return old == new or parts(old) == parts(new)
    return False
