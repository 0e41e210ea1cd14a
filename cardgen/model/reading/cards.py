"""Turns rows into Cards: gives them ids, defaults and backs, and evaluates their fields."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from cardgen import limits
from cardgen.model.card import BUILT_IN, Card
from cardgen.model.expressions.budget import OverLimit
from cardgen.model.expressions.evaluator import CardsNotReady, Evaluator
from cardgen.model.ids import UniqueIds, slug
from cardgen.model.measures import parse_shape
from cardgen.model.reading.card_fields import LazyFields, WatchedFields, card_size, is_blank
from cardgen.model.reading.entries import EntryReader, Row
from cardgen.model.reading.extends import NamedRow
from cardgen.model.reading.finished_cards import FinishedCards
from cardgen.model.reading.pieces import as_piece
from cardgen.model.typed import Value
from cardgen.problems import DeckError, Mistake, Problem, quoted, suggest
from cardgen.source.values import Map, Node, Scalar

# Counting cards needs these, so they cannot themselves count cards.
_STRUCTURE = ("id", "name", "count", "type", "pile", "size", "shape")


@dataclass
class _Waiting:
    """A field that counts cards, and so is worked out after all of them are known."""

    fields: LazyFields
    name: str
    into: dict[str, Value]
    card: str


class CardMaker:
    def __init__(self, tree: Map, evaluator: Evaluator, reader: EntryReader) -> None:
        self.tree, self.evaluator, self.reader = tree, evaluator, reader
        self.spec, self.vocabulary, self.problems = evaluator.spec, evaluator.vocabulary, reader.problems
        self.defaults: dict[str, Map] = {}
        self.type_labels: dict[str, str] = {}
        self._waiting: list[_Waiting] = []
        self._backs: dict[tuple[int, ...], Map | None] = {}
        self._show = {self.vocabulary.fields.add(k): v.show for k, v in self.spec.fields.items() if v}
        self._show |= {name: False for name, show in self._show.items() if show == ("back",)}
        for name, fields in self.spec.types.items():
            self._declare_type(name, fields or Map(tree.position))

    def _declare_type(self, name: str, written: Map) -> None:
        fields = written.overlaid(Map(written.position))
        for key in [key for key in fields if key.lower() == "label"]:
            if isinstance(label := fields.pop(key), str):
                self.type_labels[name] = str(label)
        fields = self.reader.named(fields)
        for key in ("each", "from", "id", "type"):
            if fields.pop(key, None) is not None:
                message = f"a type cannot give its cards `{key}`"
                self.problems.append(Problem("schema", message, fields.key_position(key), "put it on a card"))
        self.defaults[name] = fields

    def identify(self, rows: Sequence[Row]) -> list[NamedRow]:
        """The rows of one file, each with its id."""
        wanted, names = [], []
        for row in rows:
            fields = LazyFields(self._with_defaults(row), self.evaluator)
            given = name = None
            # A fault in either is reported when the card is made.
            with suppress(Mistake, CardsNotReady):
                given = fields.get("id")
                name = fields.get("name")
            names.append(name or "")
            wanted.append((given, slug(name or "") or "card", bool(name)))
        ids = UniqueIds(given for given, _, _ in wanted if given)
        return list(map(NamedRow, ids.for_cards(wanted), rows, names, (bool(want[0]) for want in wanted)))

    def make(
        self, rows: Sequence[NamedRow], piece_rows: Sequence[NamedRow] = ()
    ) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """Makes the cards and the pieces together, since the text of each may count the others."""
        cards, pieces, copies = list[Card](), list[Card](), 0
        finished = FinishedCards(self.tree, self.reader.root, self.problems)
        for number, named in enumerate([*rows, *piece_rows]):
            if number < len(rows):
                cards.append(card := finished.fitted(self._card(named.id, named.row, self.spec.back)))
            else:
                card = as_piece(
                    self._card(named.id, named.row, None), self.problems, bool(self.spec.template)
                )
                pieces.append(finished.fitted(card))
            copies += card.count
            if copies > limits.COPIES:
                message = f"with {card.label}, the deck is over the limit of {limits.COPIES:,} copies"
                hint = "check that the counts are numbers of copies"
                raise DeckError(Problem("limit", message, card.where("count"), hint))
        finished.report()
        self.evaluator.set_cards(cards, pieces)
        for waiting in self._waiting:
            self._settle(waiting.fields, waiting.name, waiting.into, waiting.card)
        # This forgets the selections that were made before those fields were known.
        self.evaluator.set_cards(cards, pieces)
        return tuple(cards), tuple(pieces)

    def _with_defaults(self, row: Row) -> Map:
        if not self.defaults or "type" not in row.fields:
            return row.fields
        word = None
        with suppress(Mistake, CardsNotReady):
            word = LazyFields(row.fields, self.evaluator).get("type")
        defaults = self.defaults.get(self.vocabulary.groups["type"].get(word or "") or "")
        if not defaults:
            return row.fields
        both = row.fields.overlaid(Map(row.fields.position))
        for key, value in defaults.items():
            if both.get(key) is None:
                both.put(key, value, defaults.key_position(key))
        return both

    def _card(self, card_id: str, row: Row, usual_back: Node) -> Card:
        source = self._with_defaults(row)
        lazy = LazyFields(source, self.evaluator)
        lazy.known["id"] = card_id
        if "count" not in lazy:
            lazy.known["count"] = 1
        fields: dict[str, Value] = {"id": card_id, "count": 1}
        if "id" in source:
            self._settle(LazyFields(source, self.evaluator), "id", {}, card_id)
        for name in lazy:
            self._settle(lazy, name, fields, card_id)
        back_source = self._back(usual_back, row.fields, fields)
        back: dict[str, Value] = {}
        front = WatchedFields(lazy)
        if back_source:
            lazy_back = LazyFields(back_source, self.evaluator, front)
            for name in lazy_back:
                self._settle(lazy_back, name, back, card_id)
        hidden = row.varied | lazy.quoted
        extras = (name for name in lazy if name not in BUILT_IN)
        return Card(
            id=card_id,
            count=fields["count"],
            fields=fields,
            size=card_size(fields["size"]) if "size" in fields else self.spec.size,
            shape=parse_shape(fields["shape"]) if "shape" in fields else self.spec.shape,
            back=None if back_source is None else back,
            extras=tuple(
                n for n in extras if (n not in hidden if self._show.get(n) is None else self._show[n])
            ),
            source=source,
            back_source=back_source or Map(source.position),
            on_back=frozenset(front.asked),
        )

    def _settle(self, lazy: LazyFields, name: str, into: dict[str, Value], card_id: str) -> None:
        try:
            try:
                value = lazy.get(name)
            except CardsNotReady:
                if name in _STRUCTURE and lazy.scope is lazy:
                    hint = "use a number from `values`"
                    raise Mistake(f"a card's `{name}` cannot count cards", hint, "expression") from None
                self._waiting.append(_Waiting(lazy, name, into, card_id))
                return
            if value is not None:
                grouped = name in self.vocabulary.groups and lazy.scope is lazy
                into[name] = lazy.known[name] = self._group(name, value) if grouped else value
        except Mistake as mistake:
            problem = mistake.at(lazy.source.value_position(name))
            if isinstance(mistake, OverLimit):
                # Each such field costs its whole allowance, and there may be thousands.
                raise DeckError(problem) from None
            self.problems.append(problem)
            self.reader.complete &= name != "count"

    def _group(self, field: str, word: str) -> str:
        words = self.vocabulary.groups[field]
        declared = self.spec.types if field == "type" else self.spec.piles
        if declared and words.get(word) is None:
            raise Mistake(f"{quoted(word)} is not one of the deck's {field}s", suggest(word, declared))
        return words.add(word)

    def _back(self, usual: Node, own: Map, fields: dict[str, Value]) -> Map | None:
        pile = self.spec.piles.get(fields.get("pile", ""))
        type_defaults = self.defaults.get(fields.get("type", ""))
        layers: list[Node] = [usual, pile.back if pile else None]
        layers += [type_defaults.get("back") if type_defaults else None, own.get("back")]
        key = tuple(map(id, layers))
        if key not in self._backs:
            self._backs[key] = self._merged_back(layers)
        return self._backs[key]

    def _merged_back(self, layers: list[Node]) -> Map | None:
        back: Map | None = Map(self.tree.position)
        for layer in layers:
            if isinstance(layer, Scalar) and layer.strip().lower() == "none":
                back = None
            elif isinstance(layer, Map):
                back = (back or Map(layer.position)).overlaid(self.reader.named(layer))
            elif layer is not None and not is_blank(layer):
                hint = (
                    "write `back: none`, or fields such as `back: {text: Market}` or `back: {face: back.png}`"
                )
                self.problems.append(
                    Problem("schema", "`back` must be a mapping or `none`", layer.position, hint)
                )
        return back
