"""Tells what a cell's text is: a header's field in the commoner languages, a number or a picture's name."""

from __future__ import annotations

import re
from functools import lru_cache

from cardgen.source.lists.cells import FormulaError
from cardgen.source.values import snake_case

# Each field's words, the likeliest first. Words such as `Number`, `No` and `#` are not here: they head ids
# as often as copies.
_WORDS = {
    "name": "name title titel nom titre nombre titulo bezeichnung intitule card karte carte carta "
    "nome titolo naam nazwa название 名前 カード名 名称",
    "text": "text rulestext ruletext texte texto regeltext description beschreibung descripcion desc effect "
    "effekt effet efecto ability fahigkeit capacite habilidad rules body testo descrizione descricao "
    "tekst текст описание テキスト 効果",
    "type": "type typ tipo kartenart kind category kategorie categorie categoria art тип 種類",
    "count": "count qty quantity copies duplication duplicates copy qnty anzahl anz kopien exemplare "
    "stuckzahl stuck menge quantite qte exemplaires cantidad copias ejemplares nombre "
    "numcards itemcount printcount howmany quantita quantidade aantal количество 枚数 数量 "
    "數量 张数 수량 매수 장수 ilosc kopie antal pocet adet кількість",
    "flavor": "flavor flavour flavortext flavourtext blurb lore stimmungstext texteambiance ambientacion",
    "image": "image img picture art artwork illustration photo bild grafik imagen ilustracion foto imagefile "
    "imagepath imagename artfile",
    "color": "color colour",
    "tags": "tags",
}
WORDS = {field: list(map(snake_case, words.split())) for field, words in _WORDS.items()}

# A word for the card itself, or for a number, adds nothing: `Card name`, `Number of copies`.
_FILLERS = re.compile(r"(cards?|karten?|cartes?|cartas?|of|the|in|per|deck|de|del|der|la|d|du)")
_NUMBER_OF = re.compile(
    r"(number|num|no|nb|nbr|nombre|numero|n|total)(?=copies|exemplaires|copias|ejemplares)"
)
_NUMBER_OF_CARDS = re.compile(
    r"(number_of|no_of|num|nombre_de|nb_de|nb|numero_de|of)_(cards|cartes|cartas)|(amount_)?(in|per)_(the_)?deck"
)
# `Name DE` ends in a language, and not in the French "of".
_LANGUAGE_LAST = re.compile(r"_(de|la)$")
_COMPOUND = re.compile(r"^(card|karten)(?=.{3})")

# These may be the copies, or may not.
NEARLY_COUNT = {"number", "num", "nb", "n", "x", "zahl", "total", "cards"}  # where the numbers repeat
LIKELY_COUNT = {"amount", "amt", "freq", "frequency", "repeat", "times", "multiplicity", "occurrences"}

# Words that mark a header row, though they mean no built-in field.
_OTHER_HEADERS = (
    "id cost price value points vp attack atk defense defence def health hp power strength level rarity suit "
    "rank faction class icon size shape back front face pile deck set template question answer prompt word "
    "term definition clue hint notes note comment year date number amount group subtitle "
    "instructions example difficulty translation meaning duration reward requirement "
    "kosten wert punkte angriff starke stufe farbe frage antwort wort begriff gruppe "
    "cout valeur attaque niveau couleur icone reponse mot groupe recto verso "
    "coste costo valor puntos ataque nivel pregunta respuesta palabra grupo"
)
_LANGUAGES = (
    "english german french spanish italian portuguese dutch polish russian swedish latin greek turkish "
    "japanese chinese korean arabic deutsch englisch franzosisch spanisch francais anglais allemand espagnol "
    "espanol ingles frances aleman italiano portugues nederlands"
)
LANGUAGES = frozenset(_LANGUAGES.split())
_OTHERS = frozenset(_OTHER_HEADERS.split()) | LANGUAGES

TOTAL = re.compile(
    r"((grand|sub|deck|cards?)_?)?(totals?|totaux|totales|sum|summe|suma|somme|gesamt\w*|insgesamt|合計|計)"
    r"(_(of_|de_)?(cards|copies|count|karten|cartes|cartas|general))?"
)
_NUMBER = re.compile(r"[-+−$€£]?\d[\d.,]*([eE][-+]?\d+)?\s?[%€]?")
_FORMULA_ERROR = re.compile(
    r"#(REF!|DIV/0!|N/A|NAME\?|NULL!|NUM!|VALUE!|SPILL!|CALC!|ERROR!|BEZUG!|WERT!|NV|VALEUR!|NOM\?|¡\w+(/0)?!)|Err:5\d\d"
)
_PICTURE = re.compile(r"\.(png|jpe?g|webp|svg|gif|avif|heic|bmp|tiff?)$", re.IGNORECASE)


@lru_cache(maxsize=4096)
def core(header: str) -> str:
    """The header without case, accents, spaces, fillers or a bracket at its end."""
    name = snake_case(re.sub(r"(?<=\S)\s*[(\[][^()\[\]]*[)\]]$", "", header[:80]))
    if _NUMBER_OF_CARDS.fullmatch(name):
        return "numcards"
    if _LANGUAGE_LAST.search(name):
        return name.replace("_", "")
    word = "".join(part for part in name.split("_") if not _FILLERS.fullmatch(part)) or name
    if any(word in words for words in WORDS.values()):
        return word
    return _NUMBER_OF.sub("", _COMPOUND.sub("", word))


@lru_cache(maxsize=4096)
def meanings(header: str) -> tuple[str, ...]:
    """The fields that a header may mean. `Nombre` is a name in Spanish, and a count in French."""
    word = core(header)
    return tuple(field for field, words in WORDS.items() if word in words)


def parts(header: str) -> list[str]:
    """The words of a header such as `Main text` or `effectText`."""
    return snake_case(re.sub("(?<=[a-z])(?=[A-Z])", " ", header[:80])).split("_")


@lru_cache(maxsize=4096)
def header_word(cell: str) -> str | None:
    """What a cell would mean as a header, where it is a usual one."""
    if len(cell) > 40:
        return None
    return next(iter(meanings(cell)), None) or (core(cell) if core(cell) in _OTHERS else None)


def is_number(cell: object) -> bool:
    return isinstance(cell, str) and len(cell) < 40 and bool(_NUMBER.fullmatch(cell))


def is_formula_error(cell: str) -> bool:
    return type(cell) is FormulaError or (cell[0] in "#E" and bool(_FORMULA_ERROR.fullmatch(cell)))


def is_figure(cell: str) -> bool:
    """Whether the cell is a number, or a formula that failed to give one."""
    return is_number(cell) or is_formula_error(cell)


def is_picture(cell: object) -> bool:
    return isinstance(cell, str) and "\n" not in cell and bool(_PICTURE.search(cell[-6:]))
