"""The `score_pad` and `release` keys of a deck."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema, model_validator

from cardgen.model.spec.kinds import Part, Players, Switch, Text, Texts, listed, one_of, parse_switch, text_of
from cardgen.model.spec.printing import Paper
from cardgen.problems import Mistake

MOST_SCORE_ROWS, MOST_SCORE_COLUMNS = 32, 12
RELEASE_LAYOUTS = ("duplex", "fold", "fronts")
OMITTABLE = ("rulebook", "rulesheet", "web", "pieces", "scorepad", "box", "cover")


class ScorePadSpec(Part):
    rows: Texts = Field(description="What is scored, one row each.")
    total: Switch = Field(True, description="End with a row for the total.")
    title: Text | None = Field(None, description="The heading; the game's title by default.")
    players: Players | None = Field(None, description="The number of columns; by default the most players.")
    table: Text | None = Field(None, description="One of `tables` to print beside the scores, or `none`.")

    @model_validator(mode="after")
    def _fits_a_sheet(self) -> ScorePadSpec:
        if not 0 < len(self.rows) <= MOST_SCORE_ROWS:
            raise Mistake(f"a score pad has from 1 to {MOST_SCORE_ROWS} rows", "as in rows: [Round 1, Bonus]")
        if self.players and not 0 < (self.players.high or self.players.low) <= MOST_SCORE_COLUMNS:
            raise Mistake(f"a score pad has room for 1 to {MOST_SCORE_COLUMNS} players", "write players: 6")
        return self


def _inks(value: object) -> tuple[bool, ...]:
    """Whether each set of files is in low ink."""
    if (word := text_of(value).strip().lower()) == "both":
        return False, True
    try:
        return (word == "only" or parse_switch(word),)
    except Mistake:
        raise Mistake(f"`low_ink` cannot be {word}", "write both, true or false") from None


_ListOf = BeforeValidator(listed)
_Layout = Annotated[Literal["duplex", "fold", "fronts"], one_of(*RELEASE_LAYOUTS)]
_Omitted = Annotated[str, one_of(*OMITTABLE), WithJsonSchema({"enum": list(OMITTABLE)})]
_Inks = Annotated[tuple[bool, ...], PlainValidator(_inks), WithJsonSchema({"enum": ["both", True, False]})]


class ReleaseSpec(Part):
    papers: Annotated[tuple[Paper, ...], _ListOf] | None = Field(
        None, description="The paper sizes; A4 and Letter by default."
    )
    layouts: Annotated[tuple[_Layout, ...], _ListOf] | None = Field(
        None, description="How the backs are printed; duplex and fold by default."
    )
    low_ink: _Inks | None = Field(
        None, description="`both` by default; `true` for low ink alone, or `false`."
    )
    omit: Annotated[tuple[_Omitted, ...], _ListOf] | None = Field(None, description="The parts to leave out.")

    @model_validator(mode="after")
    def _not_empty(self) -> ReleaseSpec:
        if self.papers == () or self.layouts == ():
            raise Mistake("an empty list would leave nothing to print", "name one, or remove the key")
        return self
