"""Runs templates from one list of folders, with one set of style sheets."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
from markupsafe import escape

from cardgen.assets import colors
from cardgen.assets.icons import Icons
from cardgen.assets.missing_art import MissingArt
from cardgen.assets.placeholder import placeholder
from cardgen.assets.store import AssetStore
from cardgen.assets.themes import Theme, template_file
from cardgen.faces.addresses import with_assets
from cardgen.faces.compiled_templates import COMPILED_TEMPLATES
from cardgen.faces.layers.reading import is_layer_file
from cardgen.faces.scope import Scopes
from cardgen.faces.style import Styles, face_styles
from cardgen.model.card import TABLE_START, Card
from cardgen.model.colors import parse_color
from cardgen.model.expressions.sandbox import Sandbox, guarded
from cardgen.model.measures import BLEED, Size
from cardgen.model.typed import Value
from cardgen.problems import DeckError, Mistake, Position, Problem, suggest
from cardgen.source.files import read_text
from cardgen.source.values import Map
from cardgen.support.pauses import pause
from cardgen.text.card_text import TABLE
from cardgen.text.tables import table_html

if TYPE_CHECKING:
    from cardgen.faces.layers.templates import LayerTemplates

_BROKEN = '<div class="cg-fault">template error</div>'


def _mixed(color: str, other: str, share: float) -> str:
    return colors.mix(parse_color(color), parse_color(other), min(max(share, 0), 1))


def _run_each_time(function: Callable[..., Any]) -> Callable[..., Any]:
    """Marks a filter so that Jinja does not put its result for a constant into the compiled template.

    That template is kept, and the result would be stale once the deck's icons or words have changed.
    """
    return jinja2.pass_context(lambda _, /, *args, **named: function(*args, **named))


@dataclass
class Faults:
    """What goes wrong while templates run. A fault that many cards share is reported for the first."""

    store: AssetStore
    problems: list[Problem] = field(default_factory=list)
    _seen: set[object] = field(default_factory=set)

    @cached_property
    def _art(self) -> MissingArt:
        return MissingArt(self.store.deck)

    def report(self, problem: Problem, fault: object) -> None:
        if problem.rule == "limit":
            raise DeckError(problem)
        if fault not in self._seen:
            self._seen.add(fault)
            self.problems.append(problem)

    def or_placeholder(self, card: Card, position: Position, find: Callable[[str], str], name: str) -> str:
        try:
            return find(name)
        except Mistake as mistake:
            self.report(self._art.problem(mistake, card, position), (position, name))
            return self.store.add(placeholder(name), "svg")


class Kit:
    """`placed` is for the designs that know the places. The other kit is the one that release 1.0 had."""

    def __init__(self, theme: Theme, placed: bool, faults: Faults, low_ink: bool, bleed: int = BLEED) -> None:
        self.bleed = bleed
        self.deck, self.placed, self.faults, self.store = theme.deck, placed, faults, faults.store
        self.folders = theme.placed if placed else theme.own
        self.styles: Styles = face_styles(theme, placed, self.store, faults.problems)
        self.icons = Icons(self.deck, self.store, files_as_drawn=not placed)
        self.scopes = Scopes(self.deck, self.icons, low_ink)
        self._files: set[str] = set()
        self._broken: set[str] = set()
        self.jinja = Sandbox(jinja2.FunctionLoader(self._source), autoescape=True)
        self.jinja.bytecode_cache = COMPILED_TEMPLATES
        self._filters: dict[str, Callable[..., Any]] = {
            "rich": self.scopes.rich,
            "icon": self.scopes.icon,
            "mix": _mixed,
        }
        self.jinja.filters |= {name: _run_each_time(function) for name, function in self._filters.items()}

    @cached_property
    def layers(self) -> LayerTemplates:
        from cardgen.faces.layers.templates import LayerTemplates

        return LayerTemplates(self.store, Icons(self.deck, self.store), self._filters, self.faults.report)

    def _source(self, name: str) -> tuple[str, str, None]:
        path = template_file(self.deck, self.folders, name)
        self._files.add(str(path))
        return read_text(path), str(path), None

    def run(
        self, card: Card, template: str, names: dict[str, Value], size: Size, source: Map
    ) -> tuple[str, str]:
        """The markup, and the template's file."""
        pause()
        file, markup = str(self.deck.path), _BROKEN
        try:
            with guarded():
                if is_layer_file(template):
                    file = str(path := self.deck.find(template))
                    markup = self.layers.markup(path, card, names, size, self.bleed)
                elif template not in self._broken:
                    self._broken.add(template)
                    compiled = self.jinja.get_template(template)
                    self._broken.remove(template)
                    file = str(compiled.filename)
                    markup = self._finished(card, compiled.render(names), size, file)
        except DeckError as error:
            if error.problems[0].rule == "limit":
                raise
            self.faults.report(error.problems[0], error.problems[0].position)
        except Mistake as mistake:
            named = source.value_position("template") if "template" in source else self.deck.where("template")
            self._template_fault(mistake, card, named, names)
        return markup, file

    def _finished(self, card: Card, markup: str, size: Size, file: str) -> str:
        if TABLE_START in markup:
            tables = {str(escape(name)): name for name in self.deck.spec.tables}
            markup = TABLE.sub(lambda m: table_html(self.deck, tables.get(m[1], m[1]), self.icons), markup)

        def find(address: str) -> str:
            return self.store.address(address, size, [Path(file).parent, self.folders[0]])

        return with_assets(markup.strip(), partial(self.faults.or_placeholder, card, card.position, find))

    def _template_fault(
        self, mistake: Mistake, card: Card, named: Position, names: Mapping[str, Value]
    ) -> None:
        # Jinja rewrites a traceback so that its frames point into the templates.
        cause = mistake.__cause__ or mistake
        frames = [
            frame for frame in traceback.extract_tb(cause.__traceback__) if frame.filename in self._files
        ]
        if not frames:
            self.faults.report(mistake.at(named, "template"), named)
            return
        position = Position(frames[-1].filename, frames[-1].lineno or 1)
        hint = mistake.hint
        if isinstance(cause, jinja2.UndefinedError) and (word := str(cause).split("'")[1:2]):
            hint = suggest(word[0], names) if str(cause).endswith("undefined") else hint
        message = (
            str(mistake) if isinstance(cause, jinja2.TemplateSyntaxError) else f"{card.label}: {mistake}"
        )
        rule = mistake.rule if mistake.rule in ("limit", "outside-root") else "template"
        self.faults.report(Problem(rule or "template", message, position, hint), position)
