"""Turns bytes into text with `\\n` line ends, and says how sure it is of the encoding.

Statistical detectors often misjudge a short list with a few accents. So the two encodings that spreadsheets
save by default are accepted only where their words look right, and any other is offered as a guess.
"""

from __future__ import annotations

import codecs
import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from cardgen.problems import DeckError, Position, Problem, quoted

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
NAMES = {"cp1252": "Windows-1252", "cp932": "Shift-JIS"}
_SAMPLE = 200_000

_WESTERN = ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíóúüñ", "áàâãçéêíóôõú", "àèéìíòóù", "æøåäöé", "áðéíóúýþæö")
# These code pages put their own letters where Windows-1252 has other letters.
_NEIGHBOURS = (
    ("cp1250", "áäčďéěíľĺňóôřšťúůýž"),
    ("cp1250", "ąćęłńóśźż"),
    ("cp1250", "áéíóöőúüű"),
    ("cp1250", "ăâîşţ"),
    ("cp1250", "čćđšž"),
    ("cp1254", "âçğıîöşûüi̇"),
)
_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ"
_ACCENTED = "À-ÖØ-öø-ɏ"
_ODD_IN_LATIN = re.compile(
    rf"[ƒˆ˜¨¯¸¦\x80-\x9f\u2500-\u259f]|[†‡‰¤][{_LETTER}]|[{_LETTER}][‚„‰]|[a-z][À-ÖØ-ÞŒŠŽŸ]|^[ÿŸ][A-Z]"
    rf"|[{_LETTER}][^\x00-\x7f{_LETTER}’‘´–—…·•\xa0\xad×][{_LETTER}]"
    rf"|[{_ACCENTED}]{{4}}|(?<![{_LETTER}])[{_ACCENTED}]{{3}}(?![{_LETTER}])|[^\x00-\x7f]{{6}}|[ŒœŠšŽžŸ][^\x00-\x7fé’”»…]"
)
# A Western letter where no Western spelling puts it. This is how `č`, `ę`, `ń` and `ő` look in Windows-1252.
_MISPLACED = re.compile(
    r"\bè(?!\b|res?\b|s\b|ve\b)|[aeo]è\b|è[aeiouáéí]|[ìò]\w|\wù\w|[^o\Wi]ù\b|ê[kbdgwz]|ê\B.*[kwy]|[kwy].*ê"
    r"|ñ(?![aeiouáéíóú])|õ(?!e)|û(?![tlrcnms])|ã(?![oes]|\b|zinh)|[aeiouy]æ|ø[íáéì]|[íáé]ø|\bð|\wº\w|\bº\w"
    r"|\bý[^mt]|ý.*ý|[^\Waeiouáéíóúý]þ\b|[aeiou]þ"
)
# Headers that only the languages of those code pages have.
_EASTERN_HEADER = re.compile(
    r"\b(nazwa|opis|ilość|liczba|název|jméno|popis|počet|názov|név|leírás|darab|naziv|količina|nume|descriere)\b"
)
_FOREIGN_RUN = re.compile(rb"[\x80-\xff]+")
_ASCII_WORD = re.compile(r"[^\x00-@\[-`{-\x7f]+")
_AMONG_LATIN = re.compile("[A-Za-z][^\x00-\x7f](?![^\x00-\x7f])|(?<![^\x00-\x7f])[^\x00-\x7f][a-z]")
_KANA = re.compile("[\u3000-\u30ff]")
_UNLIKE_JAPANESE = re.compile("[\x80-\x9f\ue000-\uf8ff]|[a-z][\u4e00-\u9fff][a-z]")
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
        found = max(_foreign_words(self.text)[:20], key=lambda word: len(word[0]) > 3, default=None)
        return (self.text.count("\n", 0, found.start()) + 1, quoted(found[0], 30)) if found else (1, "''")


def decode(data: bytes, file: str, encoding: str | None = None) -> Decoded:
    """Turns a file's bytes into text.

    Raises DeckError where the bytes are not text in the given encoding, or in any.
    """
    encoding = encoding or _proven(data)
    if encoding is None:
        guess, sure = _guess(data[:_SAMPLE])
        text = data.decode(guess, "replace")
        return Decoded(_tidy(text, file), guess, sure and "\ufffd" not in text)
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


def _guess(data: bytes) -> tuple[str, bool]:
    western = data.decode("cp1252", "replace")
    if _oddness(western) < 0.1:
        neighbour = _neighbour(data, western)
        return neighbour or "cp1252", neighbour is None
    if _is_japanese(data):
        return "cp932", True
    runs = _FOREIGN_RUN.findall(data)
    if neighbour := _neighbour(data, western):
        return neighbour, False
    if sum(map(len, runs)) < 2 * len(runs):  # single accents among Latin letters
        pages = ("cp1252", "cp850", "mac_roman")
        return min(pages, key=lambda page: _oddness(data.decode(page, "replace"))), False
    from charset_normalizer import from_bytes

    others = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "big5", "cp949", "euc_jp", "koi8_r"]
    best = from_bytes(data, cp_isolation=others).best()
    return best.encoding if best else "cp1251", False


def _foreign_words(text: str) -> list[re.Match[str]]:
    words = _ASCII_WORD.finditer(text[:_SAMPLE])
    return list(islice((word for word in words if not word[0].isascii()), 2000))


def _oddness(text: str) -> float:
    """The share of the words with accents or signs that no Latin writing would hold."""
    words = [word[0] for word in _foreign_words(text)]
    return sum("\ufffd" in word or bool(_ODD_IN_LATIN.search(word)) for word in words) / max(len(words), 1)


def _letters(text: str) -> set[str]:
    return {letter for letter in set(text.lower()) if letter.isalpha() and not letter.isascii()}


def _neighbour(data: bytes, western: str) -> str | None:
    """A code page in which the letters are those of one language, where in Windows-1252 they are not."""
    eastern = _EASTERN_HEADER.search(data[:300].decode("cp1250", "replace").lower())
    words = [word[0].lower() for word in _foreign_words(western)]
    misplaced = sum(bool(_MISPLACED.search(word[:60])) for word in words) > len(words) / 10
    alike = any(_letters(western) <= set(alphabet + "µºª") for alphabet in _WESTERN)
    if alike and not (eastern or misplaced or _oddness(western)):
        return None
    for page, alphabet in _NEIGHBOURS:
        text = data.decode(page, "replace")
        if text != western and _letters(text) <= set(alphabet) and not _oddness(text):
            return page
    return None


def _is_japanese(data: bytes) -> bool:
    with suppress(UnicodeDecodeError):
        text = codecs.getincrementaldecoder("cp932")().decode(data)
        foreign = [character for character in text if not character.isascii()]
        # Other encodings come out as rare kanji and half-width katakana.
        common = sum(0x81 <= character.encode("cp932", "replace")[0] <= 0x98 for character in foreign)
        kana = len(_KANA.findall(text))
        among_latin = len(_AMONG_LATIN.findall(text))
        if kana > len(foreign) / 10 and 2 * among_latin < len(foreign):
            return True
        return common >= 0.9 * len(foreign) > 3 * among_latin and not _UNLIKE_JAPANESE.search(text)
    return False
