"""Turns bytes into text with `\\n` line ends, and says how sure it is of the encoding."""

from __future__ import annotations

import codecs
import os
import re
import unicodedata
from dataclasses import dataclass

from cardgen.problems import DeckError, Position, Problem, quoted

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
NAMES = {"cp1252": "Windows-1252", "cp932": "Shift-JIS"}
# Composing is quadratic in a run of combining marks, and no writing has one this long.
_HEAPED_MARKS = re.compile(r"(?<![^\w\s\x00-\xff])[^\w\s\x00-\xff]{200}")
_FENCE = re.compile(r"\A\s*```[\w-]*[ \t]*\n(.*\n)```\s*\Z", re.DOTALL)


@dataclass(frozen=True)
class Decoded:
    text: str
    guess: str = ""  # the encoding, where the file does not prove it
    sure: bool = True

    @property
    def example(self) -> tuple[int, str]:
        """A word that depends on the encoding, with its line."""
        from cardgen.source.guessed_encoding import foreign_words

        found = max(foreign_words(self.text)[:20], key=lambda word: len(word[0]) > 3, default=None)
        return (self.text.count("\n", 0, found.start()) + 1, quoted(found[0], 30)) if found else (1, "''")


def decode(data: bytes, file: str, encoding: str | None = None) -> Decoded:
    """Turns a file's bytes into text.

    Raises DeckError where the bytes are not text in the given encoding, or in any.
    """
    encoding = encoding or _proven(data)
    if encoding is None:
        from cardgen.source.guessed_encoding import guess  # its patterns are slow to compile

        encoding, sure = guess(data)
        text = data.decode(encoding, "replace")
        return Decoded(_tidy(text, file), encoding, sure and "\ufffd" not in text)
    if codecs.lookup(encoding).name == "shift_jis":
        encoding = "cp932"  # what Windows means by that name: it adds ① and ㈱
    try:
        return Decoded(_tidy(data.decode(encoding), file))
    except UnicodeError as error:
        line = data[: getattr(error, "start", 0)].count(b"\n") + 1
        message = f"this line is not valid {encoding.upper()}"
        hint = "retype its special characters, or save the whole file as UTF-8"
        raise DeckError(Problem("syntax", message, Position(file, line), hint)) from None


def readable_name(name: str) -> str:
    """A file's name as text. One that is not UTF-8 most likely comes from an older Windows."""
    data = name.encode("utf-8", "surrogateescape" if os.name == "posix" else "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def composed(text: str) -> str:
    """Joins each letter with its accents.

    macOS stores `é` as two characters, which would neither compare nor print as one.
    """
    return text if text.isascii() or _HEAPED_MARKS.search(text) else unicodedata.normalize("NFC", text)


def unfenced(text: str) -> str:
    """Takes off the ``` lines that come along when data is copied from a README. Lines keep their numbers."""
    fenced = _FENCE.match(text)
    return "\n" * text.count("\n", 0, fenced.start(1)) + fenced[1] if fenced else text


def _tidy(text: str, file: str) -> str:
    if text.count("\0", 0, 2000) > max(len(text[:2000]) // 20, 3) or text.startswith(("%PDF", "‰PNG")):
        hint = "give a deck in YAML, or a card list in CSV, TSV, XLSX, ODS, JSON or YAML"
        raise DeckError(Problem("syntax", "this is not a text file", Position(file), hint))
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return composed(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))


def _proven(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:2000]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) // 40, 3 * min(even, odd), 1) and len(data) % 2 == 0:
        return "utf-16-le" if odd > even else "utf-16-be"
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    whole = len(text) - len(text.encode("ascii", "ignore")) - broken
    # Mostly UTF-8 means UTF-8 with a damaged line, which no other encoding would read rightly.
    return "utf-8" if whole >= 2 * broken or data.startswith(codecs.BOM_UTF8) else None
