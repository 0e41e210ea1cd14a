"""Guesses the encoding of text that is not Unicode.

Statistical detectors often misjudge a short list with a few accents. So the two encodings that spreadsheets
save by default are accepted only where their words look right, and any other is offered as a guess.
"""

from __future__ import annotations

import codecs
import re
from contextlib import suppress
from itertools import islice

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


def guess(data: bytes) -> tuple[str, bool]:
    """The encoding, and whether it is sure."""
    data = data[:_SAMPLE]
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


def foreign_words(text: str) -> list[re.Match[str]]:
    words = _ASCII_WORD.finditer(text[:_SAMPLE])
    return list(islice((word for word in words if not word[0].isascii()), 2000))


def _oddness(text: str) -> float:
    """The share of the words with accents or signs that no Latin writing would hold."""
    words = [word[0] for word in foreign_words(text)]
    return sum("\ufffd" in word or bool(_ODD_IN_LATIN.search(word)) for word in words) / max(len(words), 1)


def _letters(text: str) -> set[str]:
    return {letter for letter in set(text.lower()) if letter.isalpha() and not letter.isascii()}


def _neighbour(data: bytes, western: str) -> str | None:
    """A code page in which the letters are those of one language, where in Windows-1252 they are not."""
    eastern = _EASTERN_HEADER.search(data[:300].decode("cp1250", "replace").lower())
    words = [word[0].lower() for word in foreign_words(western)]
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
