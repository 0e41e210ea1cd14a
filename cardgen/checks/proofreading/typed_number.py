"""A number that is typed in the rules should agree with the deck.

The rule compares three kinds of number: the cards in the deck or of one kind, the range of players, and the
cards that each player is dealt in the set-up. It leaves instructions such as "draw 2 cards" alone. To keep a
number right for good, replace it with the `{{ }}` that the hint gives.

```yaml
players: 2-4
cards:
  - {name: Raid, type: attack, count: 40}
  - {name: Wall, type: defence, count: 30}
rules:
  - {title: Goal, text: A game for 2-5 players.}  # warning: the rules say '2-5 players'
  - {title: Setup, text: Shuffle all 72 cards.}  # warning: the rules say '72 cards', but the deck has 70
  - {title: Walls, text: Stack the 28 defence cards.}  # warning: the rules say '28 defence cards'
  - {title: Your turn, text: Draw 5 cards.}
```
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cardgen.checks.dealing import set_ups
from cardgen.checks.proofreading.passages import Passage, Spot
from cardgen.checks.proofreading.proof import Proof
from cardgen.model.reading.prose import as_written
from cardgen.model.typed import is_number, shown
from cardgen.problems import Problem, quoted

_IN_WORDS = """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty"""
_NUMBERS = {word: number for number, word in enumerate(_IN_WORDS.split(), 2)}
_NUMBER = rf"(?<![\w.,+/–-])(\d{{1,5}}|{'|'.join(_NUMBERS)})"
_CARDS = r"(?:cards?|karten|spielkarten|cartes|cartas|carte|kaarten)\b"
_COUNT = re.compile(rf"{_NUMBER}(?:\*\*)?(?: ?[x×])?[ \n-](?=([^.,;:()]{{1,60}}))", re.IGNORECASE)
_PLAYERS = re.compile(
    r"(?<![\w.])(\d{1,2}) ?(?:-|–|to|bis|à|a) ?(\d{1,2})\** (?:players|spieler|personen|joueurs|jugadores)",
    re.IGNORECASE,
)
_DEAL = re.compile(
    rf"\bdeal \**{_NUMBER}\** (?:\w+ )?cards?\**(?: face.down)?,? (?:to )?each\b"
    rf"|\b(?:deal each player|each player (?:draws|is dealt|gets|takes|starts with)) \**{_NUMBER}\** cards\b",
    re.IGNORECASE,
)
# After one of these, a number tells how many there are, and not how many to take.
_STATES = re.compile(
    r"(?:\b(?:the|all|are|contains?|includes?|holds|deck (?:of|has)|game has|comes with|consists of|shuffle"
    r"|die|alle|allen|enthält|les|contient|las|los|le)|^[-*+]?)[ \n*]*$",
    re.IGNORECASE | re.MULTILINE,
)
_IS_WHOLE = re.compile(r"\b(?:deck|game|box|pack) (?:of|has|contains|holds|includes|consists of)[ *]*$", re.I)
_TAKES = re.compile(
    r"\b(?:draws?|deals?|discards?|takes?|plays?|keeps?|(?:you|player) holds?"
    r"|reveals?|removes?|top|bottom|first|last|next"
    r"|remaining|other|least|most|than|to|up|only|hand of|pile of|you have|aside|with)[ \n*]*$",
    re.IGNORECASE,
)
_SET_UP = re.compile(r"set.?up|prepar|start|aufbau|mise en place", re.IGNORECASE)
_LISTS = re.compile(r"component|content|material|matériel|in the box", re.IGNORECASE)


class _Kind(NamedTuple):
    copies: int
    distinct: int
    expression: str


def check(proof: Proof) -> Iterator[Problem]:
    rules = [passage for passage in proof.passages if passage.kind == "rules"]
    if not rules:
        return
    kinds = _kinds(proof)
    for passage in rules:
        for spot, truth, expression in (
            *_counts(proof, passage, kinds),
            *_players(proof, passage),
            *_deals(proof, passage),
        ):
            if _is_typed(spot):
                message = f"the rules say {quoted(spot.text.replace('*', ''))}, but {truth}"
                hint = (
                    f"write {{{{ {expression} }}}} for the number, and it stays right"
                    if expression
                    else "correct one of them"
                )
                yield from proof.report([spot], message, hint, rule="typed-number")


def _is_typed(spot: Spot) -> bool:
    """False for a number that a `{{ }}` gave."""
    return spot.text in as_written(spot.passage.text)


def _kinds(proof: Proof) -> dict[str, list[_Kind]]:
    """By what the rules may call them, in lower case."""
    deck = proof.deck
    copies: Counter[tuple[str, str, str]] = Counter()
    distinct: Counter[tuple[str, str, str]] = Counter()
    written = dict(zip(deck.cards, (deck.original or deck).cards, strict=True))
    for card in deck.printed:
        for field, value in card.fields.items():
            if (
                isinstance(value, str)
                and len(value) < 40
                and (field in ("name", "type", "pile") or field in card.extras)
            ):
                label = {"type": deck.types, "pile": deck.piles}.get(field, {}).get(value, value)
                for word in {label.lower(), value.lower()}:
                    key = word, field, shown(written[card].fields.get(field))
                    copies[key] += card.count
                    distinct[key] += 1
    kinds: dict[str, list[_Kind]] = {}
    for key, count in copies.items():
        kind = _Kind(count, distinct[key], f"copies({key[1]}={key[2]!r})")
        kinds.setdefault(key[0].removesuffix(" cards").removesuffix("s"), []).append(kind)
    for piece in (piece for piece in deck.printed_pieces if piece.name and not deck.original):
        count = sum(other.count for other in deck.pieces if other.name == piece.name)
        kinds.setdefault(piece.name.lower().removesuffix("s"), []).append(
            _Kind(count, 1, f"pieces(name={piece.name!r})")
        )
    return kinds


def _number(text: str) -> int:
    return _NUMBERS.get(text.lower()) or int(text)


def _counts(proof: Proof, passage: Passage, kinds: dict[str, list[_Kind]]) -> Iterator[tuple[Spot, str, str]]:
    text = passage.text
    for found in _COUNT.finditer(text):
        before = text[max(0, found.start() - 40) : found.start()]
        line = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        if (
            _TAKES.search(before)
            or line.lstrip().startswith((">", "|"))
            or passage.prose[found.start()] != text[found.start()]
        ):
            continue
        listed = _LISTS.search(passage.field) is not None and not line.strip(" -*+")
        stated = listed or (_STATES.search(before) is not None and bool(line.strip()))
        number = _number(found[1])
        if noun := re.match(rf"(?:playing )?{_CARDS}", found[2], re.IGNORECASE):
            is_deck = _IS_WHOLE.search(before) or re.match(r"cards? (?:deck|game|in all|in total)", found[2])
            if truth := _whole(proof, number, kinds, bool(is_deck) or listed, stated):
                yield (
                    Spot(passage, found.start(), found.end() + noun.end()),
                    f"the deck has {truth.copies:,}",
                    truth.expression,
                )
        elif named := _kind_named(found[2], kinds):
            length, meant = named
            nearest = min(meant, key=lambda kind: abs(kind.copies - number))
            is_near = abs(nearest.copies - number) <= max(1 + (number > 3), nearest.copies / 3)
            agrees = any(number in (kind.copies, kind.distinct) for kind in meant)
            if not agrees and (listed or (is_near and (stated or number >= 10))):
                yield (
                    Spot(passage, found.start(), found.end() + length),
                    f"the deck has {nearest.copies:,}",
                    nearest.expression,
                )


def _kind_named(text: str, kinds: dict[str, list[_Kind]]) -> tuple[int, list[_Kind]] | None:
    """The kind of card that the text starts with, and the length of its name."""
    words = list(re.finditer(r"[^\s*\[\]]+", text))[:6]
    start = 2 if [word[0] for word in words[:2]] == ["copies", "of"] else 0
    for end in range(len(words), start, -1):
        name = " ".join(word[0] for word in words[start:end]).lower()
        bare = re.sub(rf"[ -]?(?:{_CARDS}|tokens|tiles)$", "", name)
        is_noun = start or bare != name or name.endswith("s") or end == len(words)
        singulars = (bare.removesuffix("s"), bare.removesuffix("es"), re.sub("ies$", "y", bare))
        if is_noun and (meant := next(filter(None, map(kinds.get, singulars)), None)):
            return words[end - 1].end(), meant
    return None


def _whole(
    proof: Proof, number: int, kinds: dict[str, list[_Kind]], sure: bool, stated: bool
) -> _Kind | None:
    """The total that a bare number of cards is meant to be, where it is none that the deck has."""
    deck = proof.deck
    parts = [kind for named in kinds.values() for kind in named]
    piles = [kind for kind in parts if kind.expression.startswith("copies(pile=")]
    total = _Kind(deck.copies, len(deck.printed), "copies()")
    # The rules may count one pile, or all but the player aids.
    groups = [kind for kind in parts if kind.expression.startswith(("copies(pile=", "copies(type="))]
    aids = sum(card.count for card in deck.printed if card.fields.get("template") in ("rules", "aid"))
    sound = {total.copies, total.copies - aids, *(kind.copies for kind in groups)}
    if not sure:
        sound |= {total.distinct, *(value for value in deck.spec.values.values() if is_number(value))}
    nearest = min([total, *piles], key=lambda kind: abs(kind.copies - number))
    off = abs(nearest.copies - number) / max(nearest.copies, 1)
    is_meant = off <= 0.5 if sure else number >= 10 and off <= (0.25 if stated else 0.12)
    return nearest if is_meant and number not in sound else None


def _players(proof: Proof, passage: Passage) -> Iterator[tuple[Spot, str, str]]:
    players = proof.deck.players
    for found in _PLAYERS.finditer(passage.prose) if players else ():
        assert players
        low, high, before = (
            int(found[1]),
            int(found[2]),
            passage.prose[max(0, found.start() - 40) : found.start()],
        )
        # `With 2-3 players, …` is a rule for some of the counts.
        of_game = passage.field == "subtitle" or re.search(
            r"\b(?:game|is|spiel|jeu|juego)\b[^.]* (?:for|für|pour|para) \**$", before, re.I
        )
        differs = (low, high) != (players.low, players.high or high)
        if low not in players or high not in players or (of_game and differs):
            yield Spot(passage, *found.span()), f"the deck is for {players}", "players"


def _deals(proof: Proof, passage: Passage) -> Iterator[tuple[Spot, str, str]]:
    found = list(_DEAL.finditer(passage.prose)) if _SET_UP.search(passage.field) else []
    tried = set_ups(proof.deck.original or proof.deck) if found else []
    deals = [[draw.amount for draw in set_up.draws if draw.step.deal is not None] for set_up in tried]
    amounts = sorted({amount for amounts in deals for amount in amounts})
    for deal in found if amounts else ():
        if _number(deal[1] or deal[2]) not in (*amounts, *map(sum, deals)):
            yield Spot(passage, *deal.span()), f"`setup` deals {' or '.join(map(str, amounts))}", ""
