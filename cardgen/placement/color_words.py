"""Gives each type, pile or faction a colour: the one that it is named for, or else one of its own."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import cycle

from cardgen.assets import icon_words
from cardgen.assets.colors import PALETTE, luminance, on_white
from cardgen.model.colors import given_color
from cardgen.source.values import snake_case

# Shades that print well. CSS's own `yellow` and `blue` are made for screens.
_NAMES = {
    "#c62828": "red rot rote roter rouge rojo roja rosso rossa vermelho rood czerwony красный красная 赤",
    "#1d5fb4": "blue blau blaue blauer bleu bleue azul blu blauw niebieski синий синяя 青",
    "#2e8540": "green grün grüne grüner vert verte verde groen zielony зелёный зеленый зелёная 緑",
    "#f2c21a": "yellow gelb gelbe gelber jaune amarillo amarilla giallo amarelo geel żółty "
    "жёлтый желтый 黄 黄色",
    "#e8710a": "orange naranja arancione laranja oranje pomarańczowy оранжевый 橙 オレンジ",
    "#6f3aa8": "purple violet lila violett morado violeta viola roxo paars fioletowy фиолетовый 紫",
    "#d6488f": "pink rosa rose roze różowy розовый 桃色 ピンク",
    "#7a4a24": "brown braun brun marron marrón marrone castanho bruin brązowy коричневый 茶色",
    "#29292e": "black schwarz noir noire negro negra nero preto zwart czarny чёрный черный 黒",
    "#e9e5da": "white weiß weiss blanc blanche blanco blanca bianco branco wit biały белый 白",
    "#6b7280": "grey gray colorless colourless neutral farblos incolore grau gris grigio cinza "
    "grijs szary серый 灰色",
    "#d4a017": "gold golden doré dorado dourado goud золотой 金色",
    "#aab1ba": "silver silber argenté plata argento prata zilver серебряный 銀",
    "#0f8b8d": "teal turquoise türkis turquesa cyan",
}
_SHADES = {snake_case(word): color for color, words in _NAMES.items() for word in words.split()}
_TOO_ALIKE = 70  # the distance between two colours' channels


def named_color(word: str) -> str | None:
    """The colour that the whole word names, in any of the commoner languages."""
    if len(word) > 30:
        return None
    plain = word.replace(" ", "").isalpha() or word.startswith("#")
    return _SHADES.get(snake_case(word)) or (given_color(word) if plain else None)


def _color_within(phrase: str) -> str | None:
    """`Red Team` is red."""
    found = {_SHADES[word] for word in snake_case(phrase[:60]).split("_") if word in _SHADES}
    return named_color(phrase) or (found.pop() if len(found) == 1 else None)


def _is_taken(color: str, taken: Iterable[str]) -> bool:
    def distance(other: str) -> int:
        return sum(
            abs(a - b) for a, b in zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
        )

    return any(distance(other) < _TOO_ALIKE for other in taken)


def group_colors(names: Iterable[str], given: Mapping[str, str], lang: str) -> dict[str, str]:
    """A colour for each name, which is in lower case. `Ember` gets fire's, unless another is too like it."""
    names = list(dict.fromkeys(names))
    found = {name: color for name in names if (color := given.get(name) or _color_within(name))}
    for name in names[: 4 * len(PALETTE)]:
        color = icon_words.color_for(name, lang)
        color = on_white(color) if color and luminance(color) < 0.35 else color  # white reads on it then
        if name not in found and color and not _is_taken(color, found.values()):
            found[name] = color
    taken = set(found.values())
    free = cycle([color for color in PALETTE if not _is_taken(color, taken)] or PALETTE)
    return {name: found.get(name) or next(free) for name in names}
