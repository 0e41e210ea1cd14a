"""Chooses a built-in template for a bare list whose columns plainly ask for one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from statistics import median

from cardgen.model.spec.places import BADGES
from cardgen.placement.choice import Choice
from cardgen.placement.columns import Column
from cardgen.placement.suits import classic_suit

_OUTLINE = re.compile(r"(?m)^(#{1,3} \S|[0-9]+[.)] \S)")
_LONGEST_PROMPT = 160
_STAT_BLOCK_TEXT = 260


def _is_playing_cards(by_name: dict[str, Column], columns: Sequence[Column]) -> bool:
    suits = [column for column in columns if column.role == "suit" or column.name == "type"]
    ranked = "value" in by_name or "rank" in by_name
    return ranked and any(column.texts and all(map(classic_suit, column.texts)) for column in suits)


def kind_of(columns: Sequence[Column], choices: Sequence[Choice]) -> str | None:
    by_name = {column.name: column for column in columns}
    roles = {choice.role for choice in choices}

    def at(*places: str) -> list[Column]:
        return [by_name[c.name] for c in choices if not set(places).isdisjoint(c.places)]

    texts = [text for column in at("text") for text in column.texts]
    figures = at("stats", *BADGES)
    if at("back"):
        return "question"
    if roles & {"other_name", "other_text"}:
        return "two-ended"
    if not texts and _is_playing_cards(by_name, columns):
        return "pips"
    if texts and all(len(_OUTLINE.findall(text)) > 1 for text in texts) and not figures:
        return "aid"
    if at("art"):
        return None
    if at("title") and at("list") and not texts and len(figures) < 2 and "keywords" not in roles:
        return "word-list"
    if texts and not at("title") and len(at("text")) == 1 and len(figures) < 2:
        return "prompt" if median(map(len, texts)) <= _LONGEST_PROMPT else None
    facts = [column for column in at("stats") if column.role == "fact"]
    wordy = bool(texts) and median(map(len, texts)) > _STAT_BLOCK_TEXT
    return "stat-block" if texts and len(at("stats")) > 2 and (len(facts) > 1 or wordy) else None
