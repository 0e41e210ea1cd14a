"""Turns what the designer did on the page into a change of the deck's YAML files."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from cardgen.assets.focus import parse_focus
from cardgen.assets.store import PICTURE_SUFFIXES
from cardgen.faces.layers.keys import KEYS
from cardgen.faces.layers.reading import Steps
from cardgen.faces.templates import FaceTemplates
from cardgen.model.card import Card
from cardgen.preview.design import yaml_editing
from cardgen.preview.design.from_back import back_layers
from cardgen.preview.design.from_frame import frame_layers
from cardgen.preview.design.from_look import Look
from cardgen.preview.design.layer_text import layer_text
from cardgen.preview.design.own_files import files_ending, free_name, name_of, yaml_files
from cardgen.preview.design.saving import Change, Refused
from cardgen.preview.design.yaml_spans import as_text, spans, steps_to
from cardgen.problems import Mistake, Position, plural
from cardgen.source.options import SourceOptions
from cardgen.source.values import Scalar

_FOCUS_VALUES = "art_focus"
_FOCUS_LOOKUP = f"{{{{ {_FOCUS_VALUES}[id] }}}}"


def deck_beside(list_path: Path, source: SourceOptions) -> Change:
    """A deck file that prints as the bare list does."""
    from cardgen.tasks.new_from_list import deck_for_list

    if not list_path.is_file() or list_path.name.lower() in ("deck.yaml", "deck.yml"):
        raise Refused(f"Make a deck of this first, with: cardgen new my-game --from {list_path}")
    text = deck_for_list(list_path, source)["deck.yaml"].decode()
    # Counts that were frozen now would fail as soon as the designer adds a card to the list.
    text = re.sub(r"\n(?:#.*\n)*composition:\n(?: .*\n)*", "", text)
    folder = list_path.parent
    taken = os.path.lexists(folder / "deck.yaml") or os.path.lexists(folder / "deck.yml")
    path = free_name(folder, f"{list_path.stem}-deck" if taken else "deck")
    notice = (
        f"{path.name} now holds the design, and reads {list_path.name}. Print it with: cardgen build {path}"
    )
    change = Change(f"write {path.name}", notice=notice, new_deck=path)
    change.create(path, text)
    return change


class Changes:
    """Each method adds to `change`, or raises Refused."""

    def __init__(self, templates: FaceTemplates, label: str) -> None:
        self.templates, self.deck, self.change = templates, templates.deck, Change(label)
        self.files = yaml_files(self.deck)

    def _file(self, name: str) -> Path:
        if name not in self.files:
            raise Refused(f"{name} is not one of this deck's own YAML files, so it was not changed.")
        return self.files[name]

    def _set(self, steps: Steps, value: Any, file: Path | None = None) -> None:
        file = file or self._file(name_of(self.deck, self.deck.path))
        self.change.edit(file, partial(yaml_editing.set_value, steps=steps, value=value))

    def _written_at(self, position: Position, kind: str) -> tuple[Steps, Path] | None:
        """The file of a position, and the steps to it. Call this before an edit moves that file's lines."""
        file = self.files.get(name_of(self.deck, position.file))
        steps = file and steps_to(self.change.text(file), position, kind)
        return (steps, file) if steps and file else None

    def edit(self, edit: Mapping[str, Any]) -> None:
        file, steps, do = self._file(edit["file"]), tuple(edit["steps"]), edit["do"]
        if do == "set" and steps[0] == "layers" and isinstance(steps[-2], int):
            _try_value(str(steps[-1]), edit["value"])
        rewrite = {
            "set": lambda text: yaml_editing.set_value(text, steps, edit["value"]),
            "remove": lambda text: yaml_editing.remove(text, steps),
            "insert": lambda text: yaml_editing.insert(text, steps, edit["at"], edit["value"]),
            "move": lambda text: yaml_editing.move(text, steps, edit["at"]),
            "copy": lambda text: yaml_editing.copy(text, steps),
        }
        self.change.edit(file, rewrite[do])

    def focus(self, card: Card, point: str) -> None:
        """Sets a card's `image_focus`. A card of a list gets it by its id, since a list is never written."""
        if parse_focus(point) is None:
            raise Refused(f"{point} is not a point of a picture.")
        given = card.source.get("image_focus")
        if isinstance(given, Scalar) and given.literal and given:
            where = f"{Path(given.position.file).name}, row {given.position.line}"
            raise Refused(f"This card's focus is in your list ({where}). Type {point} into that cell.")
        alone = sum(each.position == card.position for each in self.deck.cards_and_pieces) == 1
        if alone and (entry := self._written_at(card.position, "mapping")):
            self._set((*entry[0], "image_focus"), point, entry[1])
            return
        looked_up = False
        for file in filter(None, (self.files.get(name_of(self.deck, path)) for path in self.deck.files)):
            cards = spans(self.change.text(file)).data().get(key := "pieces" if card.piece else "cards")
            for number, each in enumerate(cards if isinstance(cards, list) else ()):
                many = isinstance(each, dict) and ("from" in each or "each" in each)
                if many and each.get("image_focus", _FOCUS_LOOKUP) == _FOCUS_LOOKUP:
                    self._set((key, number, "image_focus"), _FOCUS_LOOKUP, file)
                    looked_up = True
        if not looked_up or (given and given != _FOCUS_LOOKUP):
            raise Refused(f"This card shares its lines with others. Give it `image_focus: {point}` yourself.")
        self._set(("values", _FOCUS_VALUES, card.id), point)

    def start_layers(self, card: Card, back: bool, picture: str | None) -> None:
        templates = self.templates
        source = card.back_source if back else card.source
        named = source.value_position("template") if source.get("template") else None
        sharing = [each for each in self.deck.cards_and_pieces if self._shares(each, card, back)]
        cards = [
            card,
            *(each for each in sharing if _format_of(each) == _format_of(card) and each is not card),
        ]
        if picture is None:
            entries = back_layers(templates, card) if back else Look(templates, cards).layers()
        elif picture not in files_ending(self.deck, PICTURE_SUFFIXES):
            raise Refused(f"There is no picture {picture} in the deck's folder.")
        else:
            try:
                entries = frame_layers(templates, cards, picture, back)
            except Mistake as mistake:
                raise Refused(f"{mistake.message}; {mistake.hint}") from None
        stem = "back" if back else "piece" if card.piece else "front"
        path = Path(os.path.realpath(free_name(self.deck.path.parent, stem)))
        if card.piece and not named:  # the deck's `template` and `back` are for cards
            if not (entry := self._written_at(card.position, "mapping")):
                raise Refused("This piece comes from a list. Give its `from` entry `template: front` first.")
            self.change.create(path, layer_text(entries))
            self._set((*entry[0], *(["back"] * back), "template"), path.name, entry[1])
            return
        place = self._written_at(named, "scalar") if named else None
        if named and not place:
            raise Refused(f"This card's template is named in {Path(named.file).name}. Clear it there first.")
        others = [each for each in sharing if each not in cards]
        kept = self._keeping(others, back) if not named else []
        self.change.create(path, layer_text(entries))
        self._set(
            place[0] if place else ("back", "template") if back else ("template",),
            path.name,
            place and place[1],
        )
        for steps, file in kept:
            old = "back" if back else templates.template_of(card.fields)
            self._set((*steps, *(["back"] * back), "template"), old, file)
        self.change.notice = f"{path.name} now draws the {'backs' if back else 'fronts'}."
        if others:
            fate = "Check them too" if not kept else "They keep the theme"
            self.change.notice += f" Of another size or shape: {plural(len(others), 'card')}. {fate}."

    def _shares(self, card: Card, other: Card, back: bool) -> bool:
        """Whether the same line of the deck, or none, names both their templates."""
        sources = [each.back_source if back else each.source for each in (card, other)]
        named = [source.value_position("template") if source.get("template") else None for source in sources]
        fields = card.back if back else card.fields
        drawn = [self.templates.template_of(each.fields) for each in (card, other)]
        return (
            named[0] == named[1]
            and (back or drawn[0] == drawn[1])
            and fields is not None
            and "face" not in fields
        )

    def _keeping(self, others: Sequence[Card], back: bool) -> list[tuple[Steps, Path | None]]:
        """Where to write that cards of other sizes keep their template. Empty if any of them has no place."""
        counts, odd = (
            Counter(card.type for card in self.deck.cards_and_pieces),
            Counter(card.type for card in others),
        )
        places: dict[tuple[Steps, Path | None], None] = {}
        for card in others:
            if card.type in self.deck.spec.types and counts[card.type] == odd[card.type]:
                places[("types", str(card.type)), None] = None
            elif entry := self._written_at(card.position, "mapping"):
                places[entry] = None
            else:
                return []
        return list(places)


def _format_of(card: Card) -> tuple[object, ...]:
    return card.size, card.shape, card.landscape, card.piece


def _try_value(key: str, value: Any) -> None:
    """Refuses a value that the layer file could not be read with."""
    if key in KEYS and not re.search(r"\{[{%]", str(value)):
        try:
            KEYS[key].parse(as_text(value))
        except Mistake as mistake:
            raise Refused(f"{mistake.message}; {mistake.hint}") from None
