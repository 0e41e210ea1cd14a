"""Writes a bare list's choices as the lines of a deck file, which then prints as the list did."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from cardgen.model.card import BUILT_IN
from cardgen.model.deck import Deck
from cardgen.model.typed import shown
from cardgen.placement.choice import Choice
from cardgen.placement.columns import NOTHING, Column
from cardgen.placement.placement import Placement, placement_of
from cardgen.source.lists.reading import as_yaml

_MOST_COLORS = 14
_ABOUT = (
    "# Where each column is printed. `show` is one of: title, subtitle, top-left, top-right, bottom-left,",
    "# bottom-right, corners, band, stats, text, list, flavor, footer, art, icon, color, gem, "
    "back, or false.",
)


def _settings(choice: Choice, column: Column, label: str | None) -> Iterator[str]:
    places = choice.places
    show = ", ".join(places) or "false"
    yield f"show: [{show}]" if len(places) > 1 else f"show: {show}"
    if "text" in places and not choice.label and choice.name not in BUILT_IN:
        yield "label: false"
    elif label:
        yield f"label: {as_yaml(label)}"
    if choice.icon:
        yield f"icon: {as_yaml(choice.icon)}"
    dashes = sorted({text for text in map(shown, column.values) if text.lower() in NOTHING})
    if places and (blank := [*map(shown, choice.blank), *map(as_yaml, dashes)]):
        yield f"blank: [{', '.join(blank)}]"
    if 0 < len(choice.colors) <= _MOST_COLORS:
        spelt = {text.strip().lower(): text for text in column.texts}
        pairs = (f'{as_yaml(spelt.get(value, value))}: "{color}"' for value, color in choice.colors.items())
        yield f"colors: {{{', '.join(pairs)}}}"


def _line(placement: Placement, choice: Choice, column: Column, label: str | None) -> str:
    settings = list(_settings(choice, column, label))
    own = {
        kind: each
        for kind in placement.deck.types
        for each in placement.choices_for(kind)
        if each.name == choice.name and each.places != choice.places
    }
    if own:
        typed = (
            f"{as_yaml(kind)}: {{{', '.join(_settings(each, column, label))}}}" for kind, each in own.items()
        )
        settings.append(f"types: {{{', '.join(typed)}}}")
    reason = f"  # {choice.reason}" if choice.reason else ""
    return f"  {as_yaml(choice.name)}: {{{', '.join(settings)}}}{reason}"


def placement_lines(deck: Deck, labels: Mapping[str, str] | None = None) -> list[str]:
    """`template`, `long_text` and `fields`. `labels` holds headers that say more than their fields do."""
    placement = placement_of(deck)
    lines = [f"template: {placement.guessed_template}"] if placement.guessed_template else []
    lines.append(f"long_text: {placement.long_text}")
    pairs = list(zip(placement.choices_for(None), placement.columns, strict=True))
    paragraphs = [choice.name for choice, _ in pairs if "text" in choice.places]
    # A built-in field needs no line, unless its column stands after another paragraph's.
    wanted = [(c, column) for c, column in pairs if c.name not in BUILT_IN or c.name in paragraphs[1:]]
    fields = [_line(placement, choice, column, (labels or {}).get(choice.name)) for choice, column in wanted]
    return [*lines, "", *_ABOUT, "fields:", *fields] if fields else lines
