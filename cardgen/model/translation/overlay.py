"""Turns a Deck and its translated strings into the Deck that prints them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

from cardgen.model.card import Card
from cardgen.model.deck import Deck, Question, Section, Term
from cardgen.model.expressions.budget import OverLimit
from cardgen.model.keywords import Keyword
from cardgen.model.reading.card_fields import LazyFields, has_expression
from cardgen.model.reading.prose import ProseReader, as_written
from cardgen.model.spec.deck import DeckSpec, TableSpec
from cardgen.model.spec.field import FieldSpec
from cardgen.model.translation.strings import (
    PICTURES,
    Key,
    column_key,
    field_labels,
    headings,
    is_printed,
    row_keys,
    term_keys,
    written_field,
)
from cardgen.model.translation.values import Translated, TranslatedEvaluator, paired
from cardgen.model.typed import Value
from cardgen.problems import DeckError, Mistake, Problem
from cardgen.source.values import Map, Node, Scalar, Seq


class _Fields(LazyFields):
    originals: Mapping[str, Value]

    def _work_out(self, name: str) -> Value:
        return paired(super()._work_out(name), self.originals[name])


class Overlay:
    def __init__(self, deck: Deck, lang: str, texts: Mapping[Key, Scalar], problems: list[Problem]) -> None:
        self.deck, self.lang, self.texts, self.problems = deck, lang, texts, problems
        self.spec = self._spec()
        self.evaluator = TranslatedEvaluator(self.spec, deck.evaluator)
        self.prose = ProseReader(deck.tree, deck.root, self.evaluator, problems)
        self.groups = {
            "type": self._value(("types",), dict(deck.types)),
            "pile": self._value(("piles",), dict(deck.piles)),
        }

    def translated(self) -> Deck:
        deck = self.deck
        cards, pieces = tuple(map(self._card, deck.cards)), tuple(map(self._card, deck.pieces))
        self.evaluator.set_cards(cards, pieces)
        keywords = {keyword: self._keyword(keyword) for keyword in deck.keywords}
        return replace(
            deck,
            name=f"{deck.name}-{self.lang}",
            lang=self.lang,
            title=self._heading("title") or deck.title,
            subtitle=self._heading("subtitle"),
            credits=self._lines("credits", deck.credits),
            cards=cards,
            pieces=pieces,
            types={name: str(label) for name, label in self.groups["type"].items()},
            piles={name: str(label) for name, label in self.groups["pile"].items()},
            components=self._lines("components", deck.components),
            rules=tuple(map(self._section, deck.rules)),
            figures={
                name: replace(f, texts={k: self._text(("figures", name, *k), t) for k, t in f.texts.items()})
                for name, f in deck.figures.items()
            },
            faq=tuple(
                Question(self._text(("faq", str(n), "q"), item.q), self._text(("faq", str(n), "a"), item.a))
                for n, item in enumerate(deck.faq, 1)
            ),
            glossary=tuple(map(partial(self._term, keywords), term_keys(deck), deck.glossary)),
            keywords=tuple(keywords.values()),
            spec=self.spec,
            evaluator=self.evaluator,
            original=deck,
        )

    def _value(self, key: Key, value: Value) -> Value:
        """Translates a label, a cell or a constant, in which `{{` is plain text in any language."""
        if isinstance(value, tuple):
            return tuple(self._value((*key, str(n)), item) for n, item in enumerate(value, 1))
        if isinstance(value, dict):
            return {name: self._value((*key, name), item) for name, item in value.items()}
        return paired(self.texts[key].strip(), value) if key in self.texts else value

    def _label(self, key: Key, label: str | None) -> str | None:
        return self.texts[key].strip() if key in self.texts else label

    def _spec(self) -> DeckSpec:
        spec = self.deck.spec
        as_text = self.deck.evaluator.vocabulary.fields.add
        declared = {as_text(name): name for name in spec.fields}
        fields = dict(spec.fields)
        for name in field_labels(self.deck):
            if label := self._label(("fields", name), None):
                key = declared.get(name, name)
                fields[key] = (fields.get(key) or FieldSpec()).model_copy(update={"label": label})
        changes = {
            "lang": self.lang,
            "labels": spec.labels
            | {k[1]: text.rewritten(text.strip()) for k, text in self.texts.items() if k[0] == "labels"},
            "values": self._value(("values",), spec.values),
            "fields": fields,
            "tables": {name: self._table(name, table) for name, table in spec.tables.items()},
            "setup": tuple(
                step.model_copy(update={"label": self._label(("setup", str(number)), step.label)})
                for number, step in enumerate(spec.setup, 1)
            ),
        }
        if pad := spec.score_pad:
            rows = tuple(map(str, self._value(("score_pad", "rows"), pad.rows)))
            title = self._label(("score_pad", "title"), pad.title)
            changes["score_pad"] = pad.model_copy(update={"rows": rows, "title": title})
        return spec.model_copy(update=changes)

    def _table(self, name: str, table: TableSpec) -> TableSpec:
        def across(key: Key, cells: Iterable[Value]) -> tuple[Value, ...]:
            return tuple(self._value((*key, column_key(table, n)), cell) for n, cell in enumerate(cells))

        rows = zip(row_keys(table), table.rows, strict=True)
        changes = {
            "title": self._label(("tables", name, "title"), table.title),
            "headings": tuple(map(str, across(("tables", name, "headings"), headings(table)))),
            "rows": tuple(across(("tables", name, "rows", key), row) for key, row in rows),
        }
        return table.model_copy(update=changes)

    def _text(self, key: Key, printed: Scalar) -> Scalar:
        """Translates a text and fills in its `{{ }}`.

        Text without a translation is evaluated again too, since what it quotes may have one.
        """
        return self.prose.text(self.texts.get(key, as_written(printed)))

    def _heading(self, name: str) -> str:
        return str(self.prose.text(self.texts.get(("deck", name), self.deck.tree.get(name)))).strip()

    def _lines(self, name: str, lines: Iterable[Scalar]) -> tuple[Scalar, ...]:
        return tuple(self._text((name, str(number)), line) for number, line in enumerate(lines, 1))

    def _section(self, section: Section) -> Section:
        return replace(
            section,
            title=self._text(("rules", section.id, "title"), section.title),
            summary=self._text(("rules", section.id, "summary"), section.summary),
            text=self._text(("rules", section.id, "text"), section.text),
            sections=tuple(map(self._section, section.sections)),
            aliases=self._label(("rules", section.id, "aliases"), section.aliases) or "",
        )

    def _keyword(self, keyword: Keyword) -> Keyword:
        name = self.texts.get(("keywords", keyword.key, "name"), keyword.name)
        reminder = self._text(("keywords", keyword.key, "text"), keyword.reminder)
        return replace(keyword, name=name.rewritten(name.strip()), reminder=reminder)

    def _term(self, keywords: Mapping[Keyword, Keyword], key: str, term: Term) -> Term:
        if term.keyword:
            keyword = keywords[term.keyword]
            return Term(keyword.name, keyword.reminder, keyword)
        name = self.texts.get(("glossary", key, "term"), term.term)
        return Term(name, self._text(("glossary", key, "meaning"), term.meaning))

    def _card(self, card: Card) -> Card:
        front = self._side(("cards", card.id), card.source, card.fields, None)
        for name, labels in self.groups.items():
            if isinstance(label := labels.get(card.fields.get(name)), Translated):
                front.known[name] = Translated(label, card.fields[name])  # for `{{ type }}`
        back = self._side(("cards", card.id, "back"), card.back_source, card.back or {}, front)
        return replace(
            card,
            fields=self._settled(front),
            source=front.source,
            back=None if card.back is None else self._settled(back),
            back_source=back.source,
        )

    def _side(self, key: Key, written: Map, fields: Mapping[str, Value], front: _Fields | None) -> _Fields:
        source = Map(written.position).overlaid(written)
        lazy = _Fields(source, self.evaluator, front)
        lazy.originals = fields
        # A field that could not be read, or that came out blank, is not worked out again.
        lazy.known = dict.fromkeys(lazy) | dict(fields)
        for name, value in fields.items():
            if name in source and (is_printed(name) or name in PICTURES):
                old = written_field(written, fields, name)
                new = self._node((*key, name), old)
                worded = is_printed(name) and isinstance(value, str | tuple | dict)
                if new is not old or (worded and has_expression(old)):
                    source[name] = new
                    del lazy.known[name]
        return lazy

    def _node(self, key: Key, node: Node) -> Node:
        """Translates everything within a source value. Gives the same object where nothing changes."""
        if isinstance(node, Seq):
            items = [self._node((*key, str(number)), item) for number, item in enumerate(node, 1)]
            return (
                node if all(a is b for a, b in zip(items, node, strict=True)) else Seq(node.position, items)
            )
        if isinstance(node, Map):
            changed = Map(node.position).overlaid(node)
            changed.update((name, self._node((*key, name), item)) for name, item in node.items())
            return node if all(changed[name] is node[name] for name in node) else changed
        return self.texts.get(key, node)

    def _settled(self, lazy: _Fields) -> dict[str, Value]:
        fields = dict(lazy.originals)
        for name in [name for name in fields if is_printed(name) or name in PICTURES]:
            try:
                fields[name] = lazy[name]
            except OverLimit as limit:
                raise DeckError(limit.at(lazy.source.value_position(name))) from None
            except Mistake as mistake:
                self.problems.append(mistake.at(lazy.source.value_position(name)))
        return {name: value for name, value in fields.items() if value is not None}
