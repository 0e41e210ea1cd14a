"""The four suits of playing cards, by their names and signs."""

from __future__ import annotations

from cardgen.source.values import snake_case

RED, BLACK = "#c62828", "#1c1917"
_SUITS = {
    ("cards-heart", RED): "♥ ♡ h heart hearts herz cœur coeur corazones cuori copas harten черви ハート",
    ("cards-diamond", RED): "♦ ♢ d diamond diamonds karo carreau diamantes quadri ouros ruiten бубны ダイヤ",
    ("cards-club", BLACK): "♣ ♧ c club clubs kreuz trèfle tréboles fiori paus klaveren трефы クラブ",
    ("cards-spade", BLACK): "♠ ♤ s spade spades pik pique picas picche espadas schoppen пики スペード",
}
_BY_WORD = {snake_case(word) or word: suit for suit, words in _SUITS.items() for word in words.split()}


def classic_suit(word: str) -> tuple[str, str] | None:
    """Its icon and colour."""
    word = word.strip().removesuffix("\ufe0f")
    return _BY_WORD.get(snake_case(word[:20]) or word)
