"""The deck format as pydantic models. They validate a deck and generate its JSON Schema.

Cards are open-ended and may number thousands, so `card_fields` reads them instead.
"""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from cardgen.model.measures import CARD_SIZES
from cardgen.model.spec.composition import CompositionSpec
from cardgen.model.spec.field import FieldSpec
from cardgen.model.spec.figures import FigureSpec, Side, Spread
from cardgen.model.spec.icons import IconEntry
from cardgen.model.spec.keywords import KeywordEntry, LongText
from cardgen.model.spec.kinds import (
    AnyValue,
    CardShape,
    CardSize,
    Counts,
    Language,
    Part,
    Players,
    Selection,
    Switch,
    Text,
    Texts,
    one_of,
    parse_counts,
)
from cardgen.model.spec.printing import PrintSpec
from cardgen.model.spec.release import ReleaseSpec, ScorePadSpec
from cardgen.model.spec.rulebook import RulebookSpec
from cardgen.model.spec.section import SectionSpec
from cardgen.model.spec.vendors import VendorsSpec
from cardgen.problems import Mistake

FORMAT = 1

LintLevel = Annotated[Literal["error", "warning", "off"], one_of("error", "warning", "off")]


def _card_fields(value: object) -> object:
    if value is not None and not isinstance(value, dict):
        raise Mistake("expected a mapping of card fields here", "write it as {color: teal, icon: sword}")
    return value


CardFields = Annotated[Any, PlainValidator(_card_fields), WithJsonSchema({"type": ["object", "null"]})]
Back = Annotated[Any, WithJsonSchema({"anyOf": [{"const": "none"}, {"type": "object"}]})]


class PileSpec(Part):
    label: Text | None = Field(None, description="The pile's name in print.")
    back: Back = Field(None, description="The back that the pile's cards share, or `none`.")


class StepSpec(Part):
    deal: Text | None = Field(None, description="Cards to each player: an expression, or `all`.")
    place: Text | None = Field(None, description="Cards put on the table: an expression, or `all`.")
    from_: Selection = Field(None, alias="from", description="The cards drawn on; all of them by default.")
    pieces: Selection = Field(None, description="The pieces drawn on, in place of `from`.")
    when: Text | None = Field(None, description="An expression; the step is skipped where it is false.")
    label: Text | None = Field(None, description="The step's name in the rulebook's set-up table.")
    as_: Spread | None = Field(None, alias="as", description="How the set-up picture lays them out.")
    side: Side | None = Field(None, description="The side that is up in the set-up picture.")

    @model_validator(mode="after")
    def _one_action(self) -> StepSpec:
        if (self.deal is None) == (self.place is None):
            raise Mistake("a set-up step has either `deal` or `place`", "as in {deal: 5, from: {pile: play}}")
        if self.from_ is not None and self.pieces is not None:
            raise Mistake("a set-up step has `from` or `pieces`, not both", "make it two steps")
        return self

    @property
    def takes_pieces(self) -> bool:
        return self.pieces is not None

    @property
    def selection(self) -> Any:
        """The cards or the pieces that the step draws on."""
        return self.pieces if self.takes_pieces else self.from_


class TableSpec(Part):
    columns: tuple[Text, ...] = Field(description="The column names. The first column holds the keys.")
    rows: tuple[tuple[AnyValue, ...], ...] = Field(description="One list a row. A key may be a range.")
    title: Text | None = Field(None, description="The table's caption.")
    headings: tuple[Text, ...] | None = Field(None, description="The column names in print.")


class FormulaSpec(Part):
    args: Texts = Field((), description="The names of the formula's arguments.")
    is_: Text = Field(alias="is", description="The expression that gives the result.")


class CheckSpec(Part):
    that: Text = Field(description="An expression that must be true.")
    why: Text | None = Field(None, description="The reason, shown when the check fails.")
    for_each: Selection = Field(None, description="Try the check on each of these cards, as `card`.")
    when: Text | None = Field(None, description="An expression; the check is skipped where it is false.")
    level: Annotated[Literal["error", "warning"], one_of("error", "warning")] = Field(
        "error", description="How much a failure matters."
    )


class QuestionSpec(Part):
    q: Text = Field(description="The question.")
    a: Text = Field(description="The answer, in Markdown.")


class DeckSpec(Part):
    format: Counts = Field(parse_counts(str(FORMAT)), description="The version of the deck format.")
    extends: Text | None = Field(None, description="A deck to start from.")
    title: Text | None = Field(None, description="The game's name.")
    subtitle: Text | None = Field(None, description="A line under the title.")
    version: Text | None = Field(None, description="The deck's own version, printed on each sheet.")
    credits: Texts = Field((), description="Who made the game: one text, or a list of lines.")
    players: Players | None = Field(None, description="The player counts: 3, 2-4 or 2+.")
    lang: Language = Field("en", description="The language, for hyphenation, direction and fixed words.")
    labels: dict[str, Text] = Field({}, description="Replacements for fixed words such as `contents`.")
    size: CardSize = Field(CARD_SIZES["poker"], description="A named card size, or width x height.")
    shape: CardShape = Field("rectangle", description="The cards' outline.")
    theme: Text = Field("classic", description="A built-in theme, or a theme folder beside the deck.")
    color: Text | None = Field(None, description="The game's colour, for backs, rulebook and box.")
    icon: Text | None = Field(None, description="The game's icon, for backs, rulebook and box.")
    template: Text | None = Field(None, description="The template for fronts: the theme's, or a file.")
    css: Texts = Field((), description="Style sheets for the cards, added after the theme's.")
    fonts: dict[str, Texts] = Field(
        {}, description="`title`, `body` or a family name of your own, each with font files or a family."
    )
    icons: dict[str, IconEntry] = Field({}, description="Names or tokens, each with an icon or an image.")
    icon_sets: Texts = Field((), description="Iconify JSON files, whose icons are then named `set:icon`.")
    keywords: dict[str, KeywordEntry] = Field({}, description="Words to print in bold, each with a reminder.")
    long_text: LongText | None = Field(None, description="Where text goes that does not fit its card.")
    back: Back = Field(None, description="The fields of every card's back, or `none`.")
    print: PrintSpec = Field(default_factory=PrintSpec, description="Defaults for the options of `build`.")
    vendors: VendorsSpec = Field(default_factory=VendorsSpec, description="Print shops' figures.")
    values: dict[str, AnyValue] = Field({}, description="Named constants, for text and checks.")
    types: dict[str, CardFields] = Field({}, description="Each type's `label`, and defaults for its cards.")
    piles: dict[str, PileSpec | None] = Field({}, description="Cards that are shuffled together.")
    cards: Annotated[Any, WithJsonSchema({"type": "array"})] = Field(None, description="The cards.")
    pieces: Annotated[Any, WithJsonSchema({"type": "array"})] = Field(
        None, description="Tokens, tiles, standees and boards: entries like those of `cards`."
    )
    fields: dict[str, FieldSpec | None] = Field({}, description="Each card field's place, and its values.")
    numbered: Switch = Field(False, description="Print each card's number in its footer, as in 12/60.")
    composition: CompositionSpec | None = Field(None, description="The copies expected, by any card field.")
    setup: tuple[StepSpec, ...] = Field((), description="Set-up steps, tried for every player count.")
    tables: dict[str, TableSpec] = Field({}, description="Tables, for `lookup()` and `table()`.")
    formulas: dict[str, FormulaSpec] = Field({}, description="Functions of your own.")
    checks: tuple[CheckSpec, ...] = Field((), description="Statements that must hold for the deck.")
    spellings: Texts = Field((), description="Words that proofreading should take as rightly spelt.")
    lint: dict[str, LintLevel] = Field({}, description="The level of any rule: error, warning or off.")
    components: Texts = Field((), description="What is in the box besides cards.")
    score_pad: ScorePadSpec | None = Field(None, description="A score pad, with a column for each player.")
    release: ReleaseSpec = Field(default_factory=ReleaseSpec, description="What `cardgen release` makes.")
    rules: tuple[SectionSpec, ...] = Field((), description="The rulebook's sections.")
    figures: dict[str, FigureSpec] = Field({}, description="Pictures for the rules, drawn from the cards.")
    faq: tuple[QuestionSpec, ...] = Field((), description="Questions and answers.")
    glossary: dict[str, Text] = Field({}, description="Terms and their meanings.")
    rulebook: RulebookSpec = Field(default_factory=RulebookSpec, description="The look of the rules.")
