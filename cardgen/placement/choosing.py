"""Chooses a place for each column, from its header and from all that it holds. These are pure functions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardgen.model.card import BUILT_IN
from cardgen.model.typed import typed
from cardgen.placement.choice import Choice
from cardgen.placement.columns import Column
from cardgen.placement.headers import role_of, series_of

_USUAL = {"name": "title", "type": "band", "text": "text", "flavor": "flavor", "image": "art", "icon": "icon"}
_CORNERS = {"cost": "top-left", "points": "top-right", "attack": "bottom-left"}
_CORNERS |= {"health": "bottom-right", "defence": "bottom-right"}
_MIRRORED = {"top-left": "top-right", "top-right": "top-left"}
_LEFT_OFF = {
    "notes": "notes",
    "bookkeeping": "bookkeeping",
    "layout": "layout settings",
    "address": "addresses",
}
_WIDEST_BADGE, _WIDEST_STAT, _WIDEST_FACT = 7, 18, 30
_MOST_IN_BAND = 2  # beside the type
_MOST_IN_CORNER = 3


@dataclass(frozen=True)
class Setting:
    """What the choice depends on besides the columns."""

    asks: bool = False  # an answer belongs on the back
    leftward: bool = False  # a hand of such cards is fanned the other way
    settled: frozenset[str] = frozenset()  # the places that the deck's own `fields` have filled


def _in_series(columns: Sequence[Column]) -> dict[str, str]:
    """The role of each column that is one of several alike: `option` for A, B, C and `item` for 1, 2, 3."""
    options = [column for column in columns if column.role == "option"]
    if all(len(column.header) == 1 for column in options) and not any(c.name == "a" for c in options):
        options = []
    stems = Counter(series_of(column.header) for column in columns)
    numbered = (
        c for c in columns if (stem := series_of(c.header)) and stems[stem] > 1 and c.name not in BUILT_IN
    )
    items = {column.name: "item" for column in numbered if column.role in ("", "keywords", "text")}
    return items | {column.name: "option" for column in options if len(options) > 1}


def _in_pairs(columns: Sequence[Column]) -> dict[str, str]:
    """The questions and answers among `Q1, A1, Q2, A2`, or among two languages on a flash card."""
    stems = {column.name: series_of(column.header) or "" for column in columns}
    asked = [name for name, stem in stems.items() if stem == "q" or role_of(stem) == "question"]
    answered = [name for name, stem in stems.items() if stem == "a" or role_of(stem) == "answer"]
    if len(asked) == len(answered) > 1:
        return dict.fromkeys(asked, "one_question") | dict.fromkeys(answered, "one_answer")
    languages = [column.name for column in columns if column.role == "language"]
    own = [column for column in columns if column.name not in BUILT_IN and column.role != "language"]
    if len(languages) == 2 and len(own) <= 2 and all(column.holds != "figures" for column in own):
        examples = (column.name for column in columns if column.holds == "sentences")
        return dict.fromkeys(examples, "explanation") | {languages[0]: "question", languages[1]: "answer"}
    return {}


def asks_a_question(columns: Sequence[Column]) -> bool:
    """Whether an answer stands beside a question."""
    if _in_pairs(columns):
        return True
    roles = {column.role for column in columns if column.holds not in ("nothing", "pictures", "addresses")}
    names = {column.name for column in columns}
    if "answer" in roles:
        return "question" in roles or bool(names & {"name", "text"})
    asking = [c for c in columns if c.role == "question" or c.name == "name"]
    return "reverse" in roles and any(c.role == "question" for c in asking) and len(columns) <= 6


def _built_in(column: Column, setting: Setting, has_type: bool) -> tuple[str, ...]:
    if column.name == "value":
        corner = "top-right" if setting.leftward else "top-left"
        return (
            corner
            if column.widest <= _WIDEST_BADGE
            else "stats"
            if column.widest <= _WIDEST_STAT
            else "text",
        )
    if column.name == "color" and column.names_colors and not has_type:
        return ("band", "color")  # so that it reads in grey too
    if column.name == "pile":
        return () if has_type else ("band",)
    return (_USUAL[column.name],) if column.name in _USUAL else ()


def _reason_to_leave_off(column: Column) -> str:
    holds, role = column.holds, column.role
    if holds == "pictures":
        return "" if column.has_files else "pictures that are not there"
    if holds in ("nothing", "addresses"):
        return "blank" if holds == "nothing" else "addresses"
    if role == "address" and holds in ("figures", "flags"):
        return ""  # a link or a path may be a thing of the game
    if role == "serial":
        return "bookkeeping" if column.is_serial and column.name != "own_value" else ""
    return _LEFT_OFF.get(role, "")


def _own(column: Column, role: str, setting: Setting) -> tuple[str, ...]:
    holds = column.holds
    if holds == "pictures":
        return ("icon",) if role == "icon" else ("art",)
    if setting.asks and role in ("answer", "one_answer", "reverse", "explanation"):
        return ("back",)
    if role == "option" and (setting.asks or holds != "figures"):
        return ("list",)
    if role == "item" and holds not in ("figures", "flags", "nested"):
        return ("text",) if holds == "sentences" else ("list",)
    if role in _CORNERS and column.widest <= _WIDEST_BADGE and holds in ("figures", "phrases"):
        return (_MIRRORED.get(_CORNERS[role], _CORNERS[role]) if setting.leftward else _CORNERS[role],)
    if role == "rarity" and len(column.texts) <= 8 and holds in ("phrases", "figures", "colors"):
        return ("gem",)
    if role == "footer" and holds == "figures" and not column.has_digits:
        return ("footer",)
    if role in ("artist", "footer", "flavor", "subtitle") and holds not in ("nested", "flags", "figures"):
        return ({"artist": "footer"}.get(role, role),)
    if role in ("question", "one_question", "other_name", "other_text") or holds == "nested":
        return ("text",)
    if role == "icon" and holds in ("phrases", "sentences", "colors"):
        return ("icon",)
    if role == "fact" and holds in ("lists", "phrases") and column.widest <= _WIDEST_FACT:
        return ("stats",)
    if holds == "lists" or (role == "keywords" and holds == "phrases"):
        return ("list",)
    if holds == "colors" and all(text.startswith("#") for text in column.texts):
        return ("color",)
    if holds == "colors" or (role in ("group", "suit") and holds in ("phrases", "figures")):
        return ("band", "color")
    if holds in ("figures", "flags"):
        return ("stats",)
    if column.names_icons and not role:
        return ("icon",)
    if holds == "phrases" and (role == "band" or (column.repeats and not role and not column.has_digits)):
        return ("band",)
    return (
        ("stats",) if holds == "phrases" and column.widest <= _WIDEST_STAT and role != "text" else ("text",)
    )


def _first_choice(column: Column, role: str, setting: Setting, has_type: bool) -> Choice:
    if column.name in BUILT_IN:
        return Choice(column.name, _built_in(column, setting, has_type), role=role, guessed=True)
    if not column.printed:
        return Choice(column.name, ("color",) * (column.holds == "colors"), role=role, guessed=True)
    reason = _reason_to_leave_off(column)
    places = () if reason else _own(column, role, setting)
    if column.formula and places == ("stats",) and not role:
        places, reason = (), "a helper formula"
    blank = (typed("0"),) if places == ("stats",) and column.mostly_zero else ()
    return Choice(column.name, places, blank=blank, role=role, guessed=True, reason=reason)


def _without(choice: Choice, place: str, instead: tuple[str, ...] = (), reason: str = "") -> Choice:
    places = tuple(each for each in choice.places if each != place) or instead
    return replace(choice, places=places, reason="" if places else reason)


def _without_crowding(choices: list[Choice], columns: Sequence[Column], setting: Setting) -> list[Choice]:
    """Moves or drops the fields of a place that has too many.

    A card has one picture, one icon and one colour, and little room in its band and corners.
    """
    by_name = {column.name: column for column in columns}
    used = Counter(dict.fromkeys(setting.settled & {"art", "icon", "color"}, 1))
    used.update(
        place for choice in choices if choice.name in ("image", "icon", "color") for place in choice.places
    )
    settled = {}
    # A column of colours has the best claim to give the colour.
    for choice in sorted(choices, key=lambda choice: by_name[choice.name].holds != "colors"):
        for place in () if choice.name in BUILT_IN else choice.places:
            used[place] += 1
            if place == "art" and used[place] > 1 and not used["icon"]:
                choice, used["icon"] = replace(choice, places=("icon",)), 1
            elif place in ("art", "icon", "color") and used[place] > 1:
                words = place == "icon" and by_name[choice.name].holds != "pictures" and not choice.role
                choice = _without(
                    choice, place, ("stats",) * words, f"a second {'colour' if place == 'color' else place}"
                )
            elif used[place] > {
                "band": _MOST_IN_BAND,
                **dict.fromkeys(_CORNERS.values(), _MOST_IN_CORNER),
            }.get(place, 999):
                choice = replace(
                    choice, places=tuple("stats" if each == place else each for each in choice.places)
                )
        settled[choice.name] = choice
    choices = [settled[choice.name] for choice in choices]
    if not used["color"] and by_name.keys().isdisjoint(("type", "pile", "color")):
        banded = next((c for c in choices if c.places == ("band",) and len(by_name[c.name].texts) > 1), None)
        choices = [replace(c, places=("band", "color")) if c is banded else c for c in choices]
    return choices


def _is_main(choice: Choice, columns: Sequence[Column]) -> bool:
    column = next(column for column in columns if column.name == choice.name)
    return column.listed and column.holds == "sentences" and 2 * len(column.values) > column.cards


def _with_title(choices: list[Choice], columns: Sequence[Column], setting: Setting) -> list[Choice]:
    """Where no column is called a name, the first that prints is one, if it differs on every card."""
    printed = [(choice, column) for choice, column in zip(choices, columns, strict=True) if choice.places]
    if not printed or setting.asks or "title" in setting.settled or any(c.name == "name" for c in columns):
        return choices
    first, column = next((each for each in printed if each[0].name not in BUILT_IN), printed[0])
    is_own = column.listed and column.is_serial and 1 < len(column.values) >= 0.8 * column.cards
    if first.role or first.name in BUILT_IN or column.holds != "phrases" or column.has_digits or not is_own:
        return choices
    return [replace(choice, places=("title",)) if choice is first else choice for choice in choices]


def choose(columns: Sequence[Column], setting: Setting = Setting()) -> list[Choice]:
    """One choice a column, in the same order. Labels, icons and colours are added by `completing`."""
    series = _in_series(columns) | (_in_pairs(columns) if setting.asks else {})
    has_type = any(column.name == "type" for column in columns)
    roles = [series.get(c.name) or ("" if c.role in ("option", "language") else c.role) for c in columns]
    choices = [_first_choice(c, role, setting, has_type) for c, role in zip(columns, roles, strict=True)]
    paragraphs = [choice for choice in choices if choice.places == ("text",)]
    if len(paragraphs) == 1 and not paragraphs[0].role:  # so it is the card's text, whatever its header
        choices = [
            replace(c, role="text") if c is paragraphs[0] and _is_main(c, columns) else c for c in choices
        ]
    return _without_crowding(_with_title(choices, columns, setting), columns, setting)
