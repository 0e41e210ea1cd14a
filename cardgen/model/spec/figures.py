"""The `figures` key of a deck: pictures for the rules that are drawn from its own cards."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field, GetPydanticSchema, WithJsonSchema, model_validator

from cardgen.model.spec.kinds import Part, Switch, Text, Texts, one_of, parsed
from cardgen.problems import Mistake, quoted

KINDS = ("card", "pile", "fan", "stack", "piece", "space", "arrow", "text", "gap")
_MOST_IN_A_ROW, _MOST_ROWS = 24, 12


def _whole_number(text: str, lowest: int, highest: int, example: str) -> int:
    digits = text.strip().removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 8 and lowest <= int(text) <= highest):
        raise Mistake(f"{quoted(text)} is not a whole number from {lowest} to {highest}", f"write {example}")
    return int(text)


_NUMBER = WithJsonSchema({"type": ["integer", "string"]})
Count = Annotated[int, parsed(lambda text: _whole_number(text, 1, 9999, "`count: 3`")), _NUMBER]
Turn = Annotated[int, parsed(lambda text: _whole_number(text, -360, 360, "`turn: 90`")), _NUMBER]
Side = Annotated[Literal["front", "back"], one_of("front", "back")]
Spread = Annotated[Literal["fan", "row", "pile"], one_of("fan", "row", "pile")]
Heading = Annotated[
    Literal["right", "left", "up", "down", "both"], one_of("right", "left", "up", "down", "both")
]


class ItemSpec(Part):
    card: Text | None = Field(None, description="One card, by its name.")
    pile: Text | None = Field(None, description="One of the deck's piles, face down.")
    fan: Texts = Field((), description="Cards held as a hand.")
    stack: Texts = Field((), description="Cards that overlap, with the last on top.")
    piece: Text | None = Field(None, description="One of the deck's pieces, by its name.")
    space: Text | None = Field(None, description="An empty place for a card, with these words in it.")
    arrow: Heading | None = Field(None, description="An arrow that points this way.")
    text: Text | None = Field(None, description="A sign, a number or an icon, in large type.")
    gap: Switch = Field(False, description="Some room between two items.")
    label: Text | None = Field(None, description="Words under the item.")
    side: Side | None = Field(None, description="The side that is up.")
    turn: Turn = Field(0, description="Degrees to turn the item, clockwise.")
    count: Count | None = Field(None, description="How many lie there.")

    @model_validator(mode="before")
    @classmethod
    def _from_a_word(cls, data: Any) -> Any:
        if not isinstance(data, str):
            return data
        return {"gap": {"gap": "true"}, "arrow": {"arrow": "right"}}.get(data, {"card": data})

    @model_validator(mode="after")
    def _one_kind(self) -> ItemSpec:
        given = [kind for kind in KINDS if getattr(self, kind) not in (None, (), False)]
        if len(given) != 1:
            found = f"both `{given[0]}` and `{given[1]}`" if given else "none"
            message = f"an item of a figure has one of {', '.join(KINDS)}, but this has {found}"
            raise Mistake(message, "write it as {card: Raid, label: Your attack}")
        if len(self.fan or self.stack) > _MOST_IN_A_ROW:
            raise Mistake(f"a {self.kind} holds {_MOST_IN_A_ROW} cards at most", "split it in two")
        if self.kind in ("arrow", "text", "gap", "space"):
            for key in sorted(self.model_fields_set & {"side", "count"}):
                raise Mistake(f"`{key}` does nothing beside `{self.kind}`", "remove it")
        return self

    @property
    def kind(self) -> str:
        return next(kind for kind in KINDS if getattr(self, kind) not in (None, (), False))


_OR_A_WORD = GetPydanticSchema(
    get_pydantic_json_schema=lambda schema, handler: {
        "anyOf": [{"type": ["string", "number"]}, handler(schema)]
    }
)


class FigureSpec(Part):
    caption: Text | None = Field(None, description="Words under the figure.")
    rows: tuple[tuple[Annotated[ItemSpec, _OR_A_WORD], ...], ...] = Field(
        (), description="The rows of items, from top to bottom."
    )
    anatomy: Text | None = Field(None, description="A card to show with numbered callouts, in place of rows.")
    legend: dict[str, Text] = Field(
        {}, description="The fields of that card to point out, each with its explanation."
    )

    @model_validator(mode="after")
    def _one_form(self) -> FigureSpec:
        if any(self.rows) == (self.anatomy is not None):
            raise Mistake("a figure has either `rows` or `anatomy`", "as in rows: [[Raid, arrow, Wall]]")
        if self.legend and self.anatomy is None:
            raise Mistake("`legend` explains an `anatomy`", "give an item a `label` instead")
        if len(self.rows) > _MOST_ROWS or any(len(row) > _MOST_IN_A_ROW for row in self.rows):
            message = f"a figure has at most {_MOST_ROWS} rows of {_MOST_IN_A_ROW} items"
            raise Mistake(message, "split it into two figures")
        return self
