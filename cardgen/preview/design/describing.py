"""Turns one side of one card into the plain data that the Design view draws."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from cardgen.assets.built_in_icons import built_in_path
from cardgen.assets.fonts import BUILT_IN as BUILT_IN_FONTS
from cardgen.assets.fonts import ROLES
from cardgen.assets.icon_search import search
from cardgen.assets.store import FONT_SUFFIXES, PICTURE_SUFFIXES
from cardgen.assets.themes import built_in_themes
from cardgen.faces.layers.card_layers import Seen
from cardgen.faces.layers.geometry import Frame
from cardgen.faces.layers.keys import KEYS
from cardgen.faces.layers.painting import Painter
from cardgen.faces.layers.reading import Layer, is_layer_file, plain
from cardgen.faces.layers.values import CARD_COLORS
from cardgen.faces.markup import FaceMarkup
from cardgen.faces.templates import FaceTemplates
from cardgen.model.card import BUILT_IN, Card
from cardgen.model.deck import Deck
from cardgen.model.typed import shown
from cardgen.placement.choice import Choice
from cardgen.preview.design.field_layers import expression_for
from cardgen.preview.design.own_files import files_ending, name_of
from cardgen.source.values import Map

Data = dict[str, Any]

_MOST_ICONS = 60
_MOST_VALUES = 16
_NUMBER = r"(-?[\d.]+)"
_THEME_BOX = re.compile(
    rf'style="left:{_NUMBER}mm;top:{_NUMBER}mm;width:{_NUMBER}mm;height:{_NUMBER}mm[^"]*"[^<>]*'
    r'data-field="([^"]*)"[^<>]*>(<img [^<>]*>)?'
)
_USUAL_ICONS = "sword shield heart star coin fire water leaf lightning-bolt skull crown diamond-stone flask"


def choices(deck: Deck) -> Data:
    """What the pickers offer."""
    own_fonts = (name for name in deck.spec.fonts if name.lower() not in ROLES)
    return {
        "keys": {
            name: {part: getattr(key, part) for part in key._fields if part != "parse"}
            for name, key in KEYS.items()
        },
        "fonts": [*ROLES, *own_fonts, *BUILT_IN_FONTS, *files_ending(deck, FONT_SUFFIXES)],
        "pictures": files_ending(deck, PICTURE_SUFFIXES),
        "themes": list(built_in_themes()),
    }


def icons(deck: Deck, phrase: str) -> list[Data]:
    own = deck.spec.icons
    names = search(phrase, own) if phrase.strip() else [*own, *_USUAL_ICONS.split()]
    return [{"name": name, "path": built_in_path(own.get(name, name))} for name in names[:_MOST_ICONS]]


def described(templates: FaceTemplates, card: Card, back: bool) -> Data:
    deck, placement = templates.deck, templates.placement
    layers = templates.kit(False).layers
    layers.latest = None
    face = templates.back(card) if back else templates.front(card)
    painter = Painter(placement.color(card), False)
    about: Data = {
        "mode": _mode(templates, card, face, back),
        "deckFile": name_of(deck, deck.path),
        "bare": deck.bare,
        "theme": placement.theme.name,
        "type": card.type,
        "template": face and Path(face.template).name,
        "fields": [
            _field(templates, card, choice)
            for choice in placement.choices(card)
            if choice.name not in ("id", "count")
        ],
        "colors": {name: painter.color(name) for name in CARD_COLORS},
        "longest": _longest(deck, card, templates),
        "layers": [],
        "boxes": [],
        "art": None,
    }
    if face and about["mode"] == "theme":
        for *sides, names, picture in _THEME_BOX.findall(face.markup):
            box = list(map(float, sides))
            about["boxes"].append({"field": names.split()[0], "box": box})
            about["art"] = about["art"] or (
                _art(templates, picture, box) if "cg-picture" in picture else None
            )
    if face and about["mode"] == "layers" and (latest := _latest(templates)):
        file, seen = latest
        frame = Frame.of(face.size, templates.options.bleed)
        about["named"] = vars(frame)
        about["layerFile"] = name_of(deck, file.files[0])
        about["layers"] = list(_layers(templates, card, face, file.layers, seen, None, False))
    return about


def _latest(templates: FaceTemplates) -> Any:
    return templates.kit(False).layers.latest


def _mode(templates: FaceTemplates, card: Card, face: FaceMarkup | None, back: bool) -> str:
    """`theme`, `layers`, `plain-back` or `answer`; or `none`, `picture` or `html`, which it cannot change."""
    if face is None:
        return "none"
    if is_layer_file(face.template):
        return "layers"
    if "face" in ((card.back or {}) if back else card.fields):
        return "picture"
    if back and templates.has_answer(card):
        return "answer"
    if back and (card.back or {}).get("template", "back") == "back":
        return "plain-back"
    return "theme" if face.placed and not back else "html"


def _longest(deck: Deck, card: Card, templates: FaceTemplates) -> str:
    """The id of the card with the most words, among those that have this one's template."""
    template = templates.template_of(card.fields)
    alike = (each for each in deck.cards_and_pieces if templates.template_of(each.fields) == template)
    hidden = {choice.name for choice in templates.placement.choices(card) if not choice.places}

    def length(each: Card) -> int:
        return sum(len(shown(each.fields.get(n))) for n in {"text", "flavor", *each.extras} - hidden)

    return max(alike, key=length).id


def _field(templates: FaceTemplates, card: Card, choice: Choice) -> Data:
    deck, name = templates.deck, choice.name
    key = next((key for key in deck.spec.fields if deck.evaluator.vocabulary.fields.add(key) == name), name)
    spec, listed = deck.spec.fields.get(key), deck.columns.get(name)
    kinds = [kind for kind in (spec.types if spec else ()) if kind.casefold() == (card.type or "").casefold()]
    values = (shown(templates.placement.original(each).fields.get(name)) for each in deck.cards_and_pieces)
    colored = list(dict.fromkeys(filter(None, values))) if {"color", "gem"} & set(choice.places) else []
    spelt = {value.lower(): value for value in (spec.colors if spec else ())}
    return {
        "name": name,
        "header": (listed and listed.header) or name.replace("_", " "),
        "steps": ["fields", key],
        "ownType": kinds[0] if kinds else None,
        "expression": expression_for(deck, name),
        "sample": shown(card.fields.get(name))[:80],
        "builtIn": name in BUILT_IN,
        **{part: getattr(choice, part) for part in ("places", "label", "icon", "color", "pips")},
        "colors": [
            [spelt.get(value.lower(), value), choice.colors.get(value.strip().lower())]
            for value in colored[:_MOST_VALUES]
        ],
    }


def _art(templates: FaceTemplates, tag: str, box: Iterable[float]) -> Data | None:
    """The window, and where the whole picture lies behind it."""
    address = re.search(r'src="([^"]*)"', tag)
    if not address or re.search("object-fit:(contain|fill)", tag):
        return None
    if (size := templates.store.proportions(address[1])) is None:
        return None
    left, top, width, height = box
    scale = max(width / size[0], height / size[1])
    crop = re.search(r"object-position:(\d+)% (\d+)%", tag)
    x, y = (int(share) / 100 for share in crop.groups()) if crop else (0.5, 0.5)
    across, down = size[0] * scale, size[1] * scale
    whole = [left - (across - width) * x, top - (down - height) * y, across, down]
    return {"box": [left, top, width, height], "picture": whole}


def _layers(
    templates: FaceTemplates,
    card: Card,
    face: FaceMarkup,
    layers: Iterable[Layer],
    seen: dict[Layer, Seen],
    parent: str | None,
    stacked: bool,
) -> Iterator[Data]:
    for layer in layers:
        file, found = name_of(templates.deck, layer.file), seen.get(layer)
        identity = " ".join(map(str, (file, *layer.steps)))
        source: Map = layer.source
        yield {
            "id": identity,
            "parent": parent,
            "file": file,
            "steps": layer.steps,
            "line": source.position.line,
            "kind": layer.kind,
            "values": {key: plain(node) for key, node in source.items() if key != "group"},
            "stacked": stacked,
            "box": found.box if found and not stacked else None,
            "within": found and found.within,
            "rotate": found.rotate if found else 0,
            "drawn": bool(found and found.drawn),
            "art": _art(templates, found.art, found.box) if found and found.art else None,
        }
        inner = stacked or source.get("stack") is not None
        yield from _layers(templates, card, face, layer.children, seen, identity, inner)
