"""Turns cards into Faces, with a second try for each card whose words do not fit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from cardgen.checks.measurements import Side
from cardgen.faces.addresses import ASSET
from cardgen.faces.face import FaceOptions, Faces, Progress, no_progress
from cardgen.faces.findings import batch_problems, side_problems
from cardgen.faces.layouts import FaceLayouts
from cardgen.faces.long_text import parted
from cardgen.faces.markup import FaceMarkup
from cardgen.faces.style import page_css
from cardgen.faces.templates import Drawing, FaceTemplates
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.problems import Level, Problem, plural


def face_keys(deck: Deck, cards: Iterable[Card], options: FaceOptions) -> dict[str, tuple[str, str | None]]:
    """By card id, the keys of the front and the back. They change when, and only when, the look does."""
    templates = FaceTemplates(deck, options)
    sides = ((card, templates.print_key(card), templates.back(card)) for card in cards)
    return {card.id: (front, back.key if back else None) for card, front, back in sides}


def render_faces(
    deck: Deck,
    cards: Sequence[Card],
    options: FaceOptions,
    progress: Progress = no_progress,
    backs: bool = True,
    meanwhile: Callable[[], object] | None = None,
) -> Faces:
    """Lays out the fronts and backs of these cards. A back that the player must read is always laid out.

    Raises DeckError past a limit, and OutputError where Pango is missing or a worker dies.

    `meanwhile` is called while helpers are at work, if any are.
    """
    templates = FaceTemplates(deck, options)
    return _Rendering(templates, FaceLayouts(templates, progress, meanwhile), cards, backs).faces()


def render_more(templates: FaceTemplates, cards: Sequence[Card], backs: bool) -> Faces:
    """As `render_faces`, with templates that have run already and so have planned the theme's layouts."""
    return _Rendering(templates, FaceLayouts(templates, no_progress, None), cards, backs).faces()


class _Rendering:
    def __init__(
        self, templates: FaceTemplates, layouts: FaceLayouts, cards: Sequence[Card], backs: bool
    ) -> None:
        self.templates, self.layouts, self.cards, self.has_backs = templates, layouts, cards, backs
        self.fronts: dict[Card, FaceMarkup] = {}
        self.backs: dict[Card, FaceMarkup] = {}
        self.worded = {card for card in cards if templates.has_answer(card)}
        self.further: dict[Card, list[Card]] = {}
        self.owners: dict[Card, Card] = {}  # of the further cards
        self.rule_cards = [card for card in cards if templates.template_of(card.fields) == "rules"]

    def _lay_out(self, faces: dict[Card, FaceMarkup]) -> None:
        self.layouts.make([_by_id(faces)])

    def _first_tries(self) -> Iterator[Iterable[tuple[str, FaceMarkup]]]:
        """Runs the templates, and gives their faces in the groups that are laid out apart."""

        def plain() -> Iterator[tuple[str, FaceMarkup]]:
            ruled = set(self.rule_cards)
            if first := next((card for card in self.cards if card not in ruled), None):
                self.layouts.prepare_helpers_for(first)
            for card in self.cards:
                self.fronts[card] = self.templates.front(card)
                if card not in ruled and not card.piece:
                    yield card.id, self.fronts[card]

        yield plain()
        yield _by_id({card: self.fronts[card] for card in self.rule_cards})
        yield _by_id({card: face for card, face in self.fronts.items() if card.piece})
        wanted = (card for card in self.cards if self.has_backs or card.stands or card in self.worded)
        self.backs = {card: back for card in wanted if (back := self.templates.back(card))}
        yield _by_id(self.backs)

    def _overflowing(self, faces: dict[Card, FaceMarkup]) -> list[Card]:
        return [c for c, face in faces.items() if self.layouts.overflows(face) and c not in self.rule_cards]

    def _say(self, level: Level, card: Card, message: str, hint: str) -> None:
        problem = Problem("overflow", f"{card.label}: {message}", card.where("text"), hint, level, card.id)
        self.templates.problems.append(problem)

    def faces(self) -> Faces:
        self.layouts.make(self._first_tries())
        keys = {
            card.id: (self.templates.print_key(card, front), back.key if back else None)
            for card, front in self.fronts.items()
            for back in [self.backs.get(card)]
        }
        self._part_rule_cards()
        self._drop_reminders()
        if self.templates.placement.long_text != "error":
            self._part_long_texts()
        self._use_plainer_design()
        for piece in self.backs:
            if piece.piece and not piece.back and piece not in self.worded:
                self.backs[piece] = self.fronts[piece]
        return self._gathered(keys)

    def _part_rule_cards(self) -> None:
        for card in self.rule_cards:
            too_long = self.layouts.overflows(self.fronts[card])
            if card.back is not None and too_long and len(self.templates.summaries) > 1:
                self.fronts[card], self.backs[card] = _in_two(card, self.templates, self.layouts)
                if self.templates.deck.spec.long_text in ("back", "next-card"):
                    self.worded.add(card)
                elif not self.has_backs:
                    message = "the rules go on to the card's back, which this layout does not print"
                    hint = "print with --layout duplex or fold, or shorten the summaries"
                    problem = Problem(
                        "overflow", f"{card.label}: {message}", card.position, hint, "warning", card.id
                    )
                    self.templates.problems.append(problem)

    def _drop_reminders(self) -> None:
        """A theme knows beforehand whether reminders have room. Any other template has to try them."""
        if self.templates.deck.keywords:
            measured = {
                c: self.layouts.faces[face.key].measured for c, face in self.fronts.items() if not face.placed
            }
            tight = [
                c
                for c, found in measured.items()
                if (found.shrunk or found.spills) and c not in self.rule_cards
            ]
            plain = {
                card: self.templates.drawn(card, Drawing(card.fields, reminders=False)) for card in tight
            }
            self._lay_out(plain)
            self.fronts |= plain

    def _part_long_texts(self) -> None:
        wants_back = self.templates.placement.long_text == "back"
        too_long = {card: Drawing(card.fields) for card in self._overflowing(self.fronts)}
        for card in [card for card in too_long if wants_back and card.back is None]:
            del too_long[card]
            self._say(
                "error",
                card,
                "its text goes on to the back, and it has `back: none`",
                "write `long_text: next-card`",
            )
        # A back that has a use already is left to it.
        free = (
            card
            for card in too_long
            if card not in self.worded and (card.back or {}).get("template") != "front"
        )
        on_backs = set(free) if wants_back else set()
        for card, parts in parted(self.templates, self.layouts, too_long, on_backs).items():
            fronts, backs = (parts[::2], parts[1::2]) if card in on_backs else (parts, [])
            self.fronts[card] = fronts[0]
            for sheet, back in zip(
                [card, *(self._add(card, front) for front in fronts[1:])], backs, strict=False
            ):
                self.backs[sheet] = back
                self.worded.add(sheet)
            if card not in on_backs:
                message = f"its text goes on over {plural(len(parts), 'card')}"
                self._say("note", card, message, "to keep it on one, shorten it or choose a larger `size`")
        answers = self._overflowing(
            {card: self.backs[card] for card in self.cards if self.templates.has_answer(card)}
        )
        asked = {card: Drawing(card.fields, "back", answer=True) for card in answers}
        for card, parts in parted(self.templates, self.layouts, asked, set()).items():
            self.backs[card] = parts[0]
            for part in parts[1:]:
                self._add(card, part)
        self._lay_out(self.backs)

    def _add(self, card: Card, front: FaceMarkup) -> Card:
        """Gives the card one more, which has the deck's plain back."""
        further = self.further.setdefault(card, [])
        more = replace(card, id=f"{card.id} ({len(further) + 2})")
        further.append(more)
        self.fronts[more], self.owners[more] = front, card
        if self.has_backs and (back := self.templates.plain_back(card)):
            self.backs[more] = back
        return more

    def _use_plainer_design(self) -> None:
        """Whatever release 1.0 could print still prints, though badges and art now take more room."""
        templates = self.templates
        tight = [
            card
            for card in self._overflowing(self.fronts)
            if templates.theme.is_built_in
            and templates.template_of(card.fields) == "front"
            and card not in self.owners
        ]
        plain = {
            card: templates.drawn(card, Drawing(card.fields, reminders=False, as_released=True))
            for card in tight
        }
        self._lay_out(plain)
        for card, face in plain.items():
            if not self.layouts.overflows(face) and card not in self.worded:
                self.fronts[card] = face
                message = "it is too full for the theme's places, so it has a plainer design"
                hint = "shorten it, hide a field, choose a larger `size`, or write `long_text: next-card`"
                self._say("note", card, message, hint)

    def _gathered(self, keys: dict[str, tuple[str, str | None]]) -> Faces:
        templates, made = self.templates, self.layouts.faces
        sides = [
            (
                Side(self.owners.get(card, card), back, marked_up.template, made[marked_up.key].measured),
                marked_up,
            )
            for card in self.fronts
            for back, marked_up in ((False, self.fronts[card]), (True, self.backs.get(card)))
            if marked_up
        ]
        problems = [
            *templates.problems,
            *templates.store.problems,
            *side_problems(templates, sides),
            *batch_problems(templates, self.layouts.reports, sides),
        ]
        kinds = {marked_up.placed for _, marked_up in sides}
        own, placed = (templates.kit(kind).styles.sheets if kind in kinds else [] for kind in (False, True))
        css = page_css(own, placed, templates.store.cache)
        texts = [css, *(made[marked_up.key].html for _, marked_up in sides)]
        used = {name for text in texts for name in ASSET.findall(text)}
        # With --draft a damaged picture is only a warning, and its file cannot be written.
        used -= {report.asset for _, result in self.layouts.reports for report in result.reports}
        fronts = {card.id: made[marked_up.key] for card, marked_up in self.fronts.items()}
        apart = {card: _back_as_card(card) for card in self.fronts if card in self.worded}
        return Faces(
            fronts=fronts | {copy.id: made[self.backs[card].key] for card, copy in apart.items()},
            backs={card.id: made[marked_up.key] for card, marked_up in self.backs.items()},
            css=css,
            assets={name: asset for name, asset in sorted(templates.store.assets.items()) if name in used},
            problems=tuple(dict.fromkeys(problems)),
            keys=keys,
            further={card.id: tuple(cards) for card, cards in self.further.items()},
            backs_as_cards={card.id: copy for card, copy in apart.items()},
            cache=templates.options.cache,
        )


def _by_id(faces: dict[Card, FaceMarkup]) -> list[tuple[str, FaceMarkup]]:
    return [(card.id, face) for card, face in faces.items()]


def _back_as_card(card: Card) -> Card:
    return replace(card, id=f"{card.id} (back)", fields={**card.fields, "landscape": False}, back=None)


def _in_two(card: Card, templates: FaceTemplates, layouts: FaceLayouts) -> tuple[FaceMarkup, FaceMarkup]:
    """A rule card's two sides, parted at the section nearest the middle at which both fit."""
    lengths = [len(section["body"].striptags()) + 60 for section in templates.summaries]
    places = sorted(range(1, len(lengths)), key=lambda at: abs(sum(lengths[:at]) - sum(lengths[at:])))[:3]
    upright = {**card.fields, "landscape": False}
    pairs = [
        (
            templates.drawn(card, Drawing(card.fields, sections=(0, at))),
            templates.drawn(card, Drawing(upright, "back", (at, None))),
        )
        for at in places
    ]
    for pair in pairs:
        layouts.make([zip(("front", "back"), pair, strict=True)])
        if not any(map(layouts.overflows, pair)):
            return pair
    return pairs[0]
