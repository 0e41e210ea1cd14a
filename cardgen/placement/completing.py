"""Lays what the deck says of a field over what was chosen for it, and gives it a label, icon and colours."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cardgen.assets import icon_words
from cardgen.model.card import BUILT_IN
from cardgen.model.colors import given_color
from cardgen.model.spec.places import BADGES, NO_ICON, PlaceSpec
from cardgen.placement.choice import Choice
from cardgen.placement.color_words import group_colors
from cardgen.placement.columns import Column
from cardgen.source.lists.words import parts
from cardgen.source.values import snake_case

FIGURE_PLACES = (*BADGES, "corners", "stats")
_ROLE_WORDS = {"cost": "cost", "points": "vp", "attack": "attack", "health": "health", "defence": "defence"}
_COSTS = {"cost", "costs", "kosten", "cout", "coste", "costo", "price"}
_NEEDS_NO_LABEL = {"text", "question", "keywords", "item", "answer", "reverse", "other_name", "other_text"}
_NUMBERED = ("one_question", "one_answer")  # of several on a card
_RARITIES = {
    "#6b7280": "c common gewöhnlich häufig commune commun común comune comum обычная コモン",
    "#2e8540": "u uncommon ungewöhnlich peu_commune poco_común infrecuente non_comune необычная アンコモン",
    "#1d5fb4": "r rare selten rara raro редкая レア",
    "#7c3aad": "e epic very_rare episch épique épica эпическая",
    "#e07b00": "l legendary legendär légendaire legendaria легендарная",
    "#c62828": "m mythic mythic_rare mythisch mythique mítica unique artifact",
}
_RARITY_COLORS = {snake_case(word): color for color, words in _RARITIES.items() for word in words.split()}


def rarity_rank(word: str) -> int | None:
    color = _RARITY_COLORS.get(snake_case(word))
    return list(_RARITIES).index(color) if color else None


def _fitting_icon(column: Column, role: str, lang: str) -> str | None:
    """Only an icon that can stand in for the whole header: `Wood` and `Wood cost`, but not `Wood limit`."""
    words = " ".join(word for word in parts(column.header) if word not in _COSTS)
    named = icon_words.icon_named(words, lang) if words and column.holds != "flags" else None
    if named and (role in _ROLE_WORDS or icon_words.color_for(words, lang)):
        return named
    return icon_words.icon_named(_ROLE_WORDS[role]) if role in _ROLE_WORDS else None


def _is_labelled(choice: Choice, column: Column) -> bool:
    if column.holds == "flags" or any(place in FIGURE_PLACES for place in choice.places):
        return choice.name != "value"
    if choice.role in _NUMBERED:
        return True
    if choice.name in BUILT_IN:
        return False
    if {"text", "list", "back"}.isdisjoint(choice.places):
        return column.holds == "figures" and choice.role not in ("suit", "footer")
    # `show: true` prints a label, as it did in release 1.0.
    as_given = not choice.guessed and "text" in choice.places and not choice.role.startswith("other")
    return as_given or (choice.role not in _NEEDS_NO_LABEL and column.holds != "nested")


def completed(choice: Choice, column: Column, spec: PlaceSpec, lang: str) -> Choice:
    if isinstance(spec.show, tuple):
        choice = Choice(choice.name, spec.show, role=choice.role)
    elif spec.show is not None and choice.name not in BUILT_IN:
        choice = Choice(choice.name, ("text",) * spec.show, role=choice.role)
    is_figure = any(place in FIGURE_PLACES for place in choice.places)
    icon = _fitting_icon(column, choice.role, lang) if is_figure and choice.name != "value" else None
    icon = "brush" if choice.role == "artist" and "footer" in choice.places else icon
    icon = None if spec.icon == NO_ICON else spec.icon or icon
    heading = column.header[:1].upper() + column.header[1:].replace("_", " ")
    if choice.role == "option":
        heading = heading[-1].upper()
    elif choice.role in _NUMBERED:
        heading = "".join(filter(str.isdigit, heading))
    renamed = spec.label not in (None, column.header)
    label = spec.label or "" if renamed else heading if _is_labelled(choice, column) else ""
    given = {value.strip().lower(): given_color(color) or "" for value, color in spec.colors.items()}
    if "gem" in choice.places:
        given = {text.lower(): _RARITY_COLORS.get(snake_case(text), "") for text in column.texts} | given
    if {"color", "gem"}.isdisjoint(choice.places):
        colors = {value: color for value, color in given.items() if color}
    else:
        colors = group_colors(sorted(text.strip().lower() for text in column.texts), given, lang)
    return replace(
        choice,
        label=label,
        icon=icon,
        color=given_color(spec.color),
        colors=colors,
        pips=spec.as_ == "pips",
        blank=choice.blank if spec.blank is None else spec.blank,
        label_with_icon=renamed,
    )


def told_apart(choices: Sequence[Choice]) -> tuple[Choice, ...]:
    """Two figures with one icon both keep their labels."""
    uses = Counter(choice.icon for choice in choices if choice.icon)
    return tuple(replace(c, label_with_icon=True) if uses[c.icon or ""] > 1 else c for c in choices)
