"""Turns a build into index.html, for a player who has only the files: how to print them, and every card.

The cards are their own markup and not pictures, which would cost more than the rest of a warm build.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest

import jinja2
from markupsafe import Markup

from cardgen.assets.colors import deck_color, ink_on, on_white
from cardgen.assets.icons import Icons
from cardgen.faces.face import Face, Faces
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.measures import MM, Size, outline
from cardgen.output.parts import BuiltParts, Part, in_order
from cardgen.output.player_steps import names_a_command, player_steps
from cardgen.problems import plural
from cardgen.reprint import manifest
from cardgen.reprint.choosing import Choice
from cardgen.support.page_templates import page_templates
from cardgen.text.labels import direction
from cardgen.text.rule_html import RuleHtml

INDEX = "index.html"
_TITLE_FONT = re.compile(r"""--font-title: *([\w "',.-]+)[;}]""")
_TITLES = {
    "cards": ("Card sheets", "The whole deck, ready to cut."),
    "cards-changed": ("Changed cards", "Only what is new since the last print."),
    "cards-selected": ("Selected cards", "A part of the deck."),
    "cards-one-each": ("One of each card", "For proofreading."),
    "pieces": ("Pieces", "Tokens, tiles, standees and boards, ready to cut."),
    "pieces-changed": ("Changed pieces", "Only what is new since the last print."),
    "scorepad": ("Score pad", "Print as many sheets as you need."),
    "rulebook": ("Rulebook", "The full rules, to print or to search."),
    "rulesheet": ("Rule sheet", "The rules in short, for the table."),
    "booklet": ("Booklet", "Print on both sides, fold and staple."),
    "box": ("Box", "Print on card stock; cut, fold and glue."),
}


@dataclass(frozen=True)
class _Shown:
    face: Face
    name: str
    count: int


def index_files(
    deck: Deck,
    faces: Faces,
    made: BuiltParts,
    kept: Sequence[Part],
    deck_hash: str,
    choice: Choice,
    draft: bool,
) -> dict[str, bytes]:
    """The page, and those of the faces' assets that `made` lacks."""
    groups: dict[str, list[_Shown]] = {}
    for card in deck.printed:
        label = deck.types.get(card.type or "", "Other cards" if deck.types else "Cards")
        for each in faces.in_print(card):
            groups.setdefault(label, []).append(
                _Shown(faces.fronts[each.id], card.name or card.id, card.count)
            )
    sections = [(label, shown, sum(each.count for each in shown)) for label, shown in groups.items()]
    sections.sort(key=lambda section: len(section[1]) < 3)  # the smallest then share a row
    fan = _fan([shown for _, shown, _ in sections])
    pieces = [(piece, faces.fronts.get(piece.id)) for piece in deck.printed_pieces]
    if shown_pieces := [
        _Shown(face, p.name or p.id, p.count) for p, face in pieces if face and _is_small(face)
    ]:
        sections.append(("Pieces", shown_pieces, 0))
    if backs := _backs(deck, faces):
        sections.append(("Backs", backs, 0))
    frames = dict.fromkeys((each.face.size, each.face.shape) for _, shown, _ in sections for each in shown)
    parts = [*in_order(made.parts), *in_order(kept)]
    printing = next((part for part in parts if part.sheets and part.deck_hash == deck_hash), None)
    plain = RuleHtml(deck, Icons(deck))
    color = deck_color(deck)
    page = index_template().render(
        deck=deck,
        direction=direction(deck.lang),
        facts=_facts(deck),
        colors={"deck": color, "ink": ink_on(color), "link": on_white(color)},
        title_font=Markup(["sans-serif", *_TITLE_FONT.findall(faces.css)][-1]),
        draft=draft,
        parts=[(part, *_TITLES[part.name], _state(part, made, deck_hash)) for part in parts],
        printing=printing,
        steps=player_steps(parts, printing, deck_hash, has_backs=bool(backs)),
        commands=[*choice.notes, *(line for part in parts for line in part.advice if names_a_command(line))],
        bring=[plain.line(line) for line in deck.components],
        manifest=any(manifest.NAME in part.files for part in parts),
        reprint=choice.reprint,
        sections=sections,
        fan=fan,
        frames={frame: number for number, frame in enumerate(frames)},
        face_css=Markup(faces.css.replace("</", "<\\/")),
    )
    assets = {name: read() for name, read in sorted(faces.assets.items()) if name not in made.files}
    return {INDEX: page.encode(errors="xmlcharrefreplace"), **assets}


def _is_small(face: Face) -> bool:
    """The page shows faces at their real size, at which a board would not fit."""
    return max(face.size.width, face.size.height) <= 130 * MM


def _state(part: Part, made: BuiltParts, deck_hash: str) -> str:
    return "built" if part in made.parts else "kept" if part.deck_hash == deck_hash else "outdated"


def _fan(groups: Sequence[list[_Shown]]) -> list[Face]:
    """Three cards for the banner, of the usual size and as far as possible of different types."""
    faces = [each.face for row in zip_longest(*groups) for each in row if each]
    usual = [size for size, _ in Counter(face.size for face in faces).most_common(1)]
    return list(dict.fromkeys(face for face in faces if face.size in usual))[:3]


def _backs(deck: Deck, faces: Faces) -> list[_Shown]:
    sharing: dict[Face, list[Card]] = {}
    for card in deck.printed:
        if card.id in faces.backs:
            sharing.setdefault(faces.backs[card.id], []).append(card)
    shown = []
    for face, cards in sharing.items():
        piles = {deck.piles.get(card.pile or "", "") for card in cards}
        name = cards[0].name if len(cards) == 1 else piles.pop() if len(piles) == 1 else ""
        shown.append(_Shown(face, name or "Back", sum(card.count for card in cards)))
    return shown


def _facts(deck: Deck) -> list[str]:
    sizes = Counter(card.size for card in deck.printed)
    facts = [plural(deck.copies, "card"), f"{len(deck.printed):,} different"]
    facts += [str(size).replace(" x ", " × ") for size, _ in sizes.most_common(3)]
    if deck.players:
        facts.append(f"{deck.players} player{'' if str(deck.players) == '1' else 's'}".replace("-", "–"))
    return facts + [f"version {deck.version}"] * bool(deck.version)


def clip_path(size: Size, shape: str) -> str:
    """The cut line in CSS, for a box of any scale."""
    if shape == "hex":
        points = (f"{x / size.width:.2%} {y / size.height:.2%}" for x, y in outline("hex", size))
        return f"polygon({','.join(points)})"
    corner = f"{3 * MM / size.width:.2%} / {3 * MM / size.height:.2%}"
    return "ellipse(50% 50%)" if shape == "round" else f"inset(0 round {corner})"


@cache
def index_template() -> jinja2.Template:
    environment = page_templates("index")
    environment.globals.update(plural=plural, clip_path=clip_path)
    return environment.get_template("index.html")
