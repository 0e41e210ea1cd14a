"""Turns a deck's rules, questions and glossary into text with its `{{ }}` evaluated."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from cardgen.model.deck import Question, Section, Term
from cardgen.model.expressions.budget import OverLimit, budget
from cardgen.model.expressions.evaluator import Evaluator
from cardgen.model.expressions.expression import pieces
from cardgen.model.figures import Figure
from cardgen.model.ids import UniqueIds, slug
from cardgen.model.keywords import Keyword
from cardgen.model.remarks import remarks
from cardgen.problems import DeckError, Mistake, Position, Problem
from cardgen.source.files import read_text
from cardgen.source.root import Root
from cardgen.source.values import Map, Node, Scalar, Seq

AnyText = TypeVar("AnyText", bound=str)


class _Filled(Scalar):
    """A text whose `{{ }}` were evaluated."""

    __slots__ = ("unfilled",)
    unfilled: Scalar


def as_written(text: AnyText) -> AnyText | Scalar:
    """A deck's text with its `{{ }}` still in it."""
    return text.unfilled if isinstance(text, _Filled) else text


def _with_blank_remarks(text: str) -> str:
    """The same length of text, in which a remark has no `{{ }}` to evaluate."""
    for start, end in remarks(text):
        text = text[:start] + text[start:end].replace("{{", "{ ") + text[end:]
    return text


def _mappings(node: Node) -> list[Map]:
    return [item for item in node if isinstance(item, Map)] if isinstance(node, Seq) else []


def _named(node: Node) -> list[tuple[Scalar, Node]]:
    return [(Scalar(k, node.key_position(k)), v) for k, v in node.items()] if isinstance(node, Map) else []


def _given_ids(node: Node) -> Iterator[str]:
    for section in _mappings(node):
        if isinstance(given := section.get("id"), str):
            yield str(given)
        yield from _given_ids(section.get("sections"))


class ProseReader:
    """Reads the rules, questions and glossary. Works on a tree that has been validated."""

    def __init__(self, tree: Map, root: Root, evaluator: Evaluator, problems: list[Problem]) -> None:
        self.tree, self.root, self.evaluator, self.problems = tree, root, evaluator, problems
        self._ids = UniqueIds(_given_ids(tree.get("rules")))

    def text(self, node: Node) -> Scalar:
        if not isinstance(node, Scalar):
            return Scalar("", self.tree.position)
        if node.literal or "{{" not in node:
            return node
        filled = []
        try:
            with budget():
                for offset, piece, is_expression in pieces(_with_blank_remarks(node)):
                    filled.append(self._value(piece, node.at(offset)) if is_expression else piece)
        except Mistake as mistake:
            self.problems.append(mistake.at(node.at(node.rfind("{{")), "expression"))
            return node.rewritten(node)
        result = _Filled("".join(filled), node.position, True, node.block)
        assert isinstance(result, _Filled)
        result.unfilled, result.written = node, node.written
        return result

    def _value(self, expression: str, position: Position) -> str:
        try:
            return self.evaluator.printed(self.evaluator.evaluate(expression))
        except OverLimit as limit:
            raise DeckError(limit.at(position)) from None
        except Mistake as mistake:
            self.problems.append(mistake.at(position, "expression"))
            return "?"

    def texts(self, node: Node) -> tuple[Scalar, ...]:
        items = node if isinstance(node, Seq) else [node]
        return tuple(self.text(item) for item in items if item is not None)

    def sections(self, node: Node) -> tuple[Section, ...]:
        return tuple(map(self._section, _mappings(node)))

    def _section(self, written: Map) -> Section:
        title, file, given = self.text(written["title"]), written.get("file"), written.get("id")
        return Section(
            id=str(given) if given else self._ids.claim(slug(title) or "section"),
            title=title,
            text=self.text(self._file(file) if isinstance(file, Scalar) else written.get("text")),
            summary=self.text(written.get("summary")),
            related=self.texts(written.get("related")),
            sections=self.sections(written.get("sections")),
            position=written.position,
            aliases=", ".join(self.texts(written.get("aliases"))),
        )

    def _file(self, name: Scalar) -> Scalar:
        try:
            path = self.root.find(name, [Path(name.position.file).parent])
            # As a block that starts below line 0, each of its lines keeps its own number.
            return Scalar(read_text(path), Position(str(path), 0), block=True)
        except Mistake as mistake:
            self.problems.append(mistake.at(name.position))
        except DeckError as error:
            self.problems.extend(error.problems)
        return name.rewritten(name)

    def figures(self) -> dict[str, Figure]:
        figures = {}
        for name, written in _named(self.tree.get("figures")):
            assert isinstance(written, Map)
            nodes: dict[tuple[str, ...], Node] = {("caption",): written.get("caption")}
            nodes |= {("legend", str(field)): words for field, words in _named(written.get("legend"))}
            rows = written.get("rows")
            for down, row in enumerate(rows if isinstance(rows, Seq) else (), 1):
                for across, item in enumerate(row if isinstance(row, Seq) else (), 1):
                    for key in ("text", "space", "label") if isinstance(item, Map) else ():
                        assert isinstance(item, Map)
                        nodes["rows", str(down), str(across), key] = item.get(key)
            texts = {key: self.text(node) for key, node in nodes.items() if node}
            figures[str(name)] = Figure(str(name), self.evaluator.spec.figures[name], texts)
        return figures

    def faq(self) -> tuple[Question, ...]:
        return tuple(Question(self.text(q["q"]), self.text(q["a"])) for q in _mappings(self.tree.get("faq")))

    def keywords(self) -> tuple[Keyword, ...]:
        keywords = []
        for name, written in _named(self.tree.get("keywords")):
            spec = self.evaluator.spec.keywords[name]
            reminder = self.text(written.get("text") if isinstance(written, Map) else written)
            keywords.append(Keyword(name, reminder, spec.icon, spec.color, str(name)))
        return tuple(keywords)

    def glossary(self, keywords: Sequence[Keyword]) -> tuple[Term, ...]:
        """Its own terms, and then each keyword with a reminder that none of them explains."""
        terms = [Term(term, self.text(text)) for term, text in _named(self.tree.get("glossary"))]
        known = {term.term.casefold() for term in terms}
        joining = (k for k in keywords if k.reminder.strip() and k.name.casefold() not in known)
        return (*terms, *(Term(k.name, k.reminder, k) for k in joining))
