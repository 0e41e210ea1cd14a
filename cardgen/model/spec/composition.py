"""The `composition` key: the copies that a deck should have."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, WithJsonSchema, WrapValidator

from cardgen.model.measures import Span, parse_span
from cardgen.model.spec.kinds import Counts, Part, parse_counts, parsed, text_of
from cardgen.problems import Mistake, quoted

EQUAL = "equal"


@dataclass(frozen=True)
class Percent(Span):
    """A share of the enclosing total, such as `40-50%`."""

    def of(self, total: int) -> Span:
        """The copies that meet it. Where no whole number of cards does, the nearest one will do."""
        low = Fraction(str(self.low)) * total / 100
        if self.high is None:
            return Span(math.ceil(low), None, self.text)
        high = Fraction(str(self.high)) * total / 100
        if math.ceil(low) <= math.floor(high):
            return Span(math.ceil(low), math.floor(high), self.text)
        middle, half = (low + high) / 2, Fraction(1, 2)
        return Span(math.ceil(middle - half), math.floor(middle + half), self.text)


def parse_amount(text: str) -> Span:
    if text.strip().lower() == EQUAL:
        hint = "put it after a field's name, as in `suit: equal` or `attack: {suit: equal}`"
        raise Mistake("`equal` compares the values of a field, and this is one value", hint)
    if "%" not in text:
        return parse_counts(text)
    mistake = Mistake(f"{quoted(text)} is not a share", "write it as 25%, 40-50% or 10%+, from 0 to 100")
    try:
        span = parse_span(text.replace("%", ""))
    except Mistake:
        raise mistake from None
    if span.low < 0 or (span.high or span.low) > 100:
        raise mistake
    return Percent(span.low, span.high, text.strip())


Amount = Annotated[Span, parsed(parse_amount), WithJsonSchema({"type": ["integer", "string"]})]


def _figure_or_counts(value: object, counts: Callable[[object], CountsSpec]) -> CountsSpec:
    if isinstance(value, dict):
        return counts(value)
    return CountsSpec.model_construct(total=parse_amount(text_of(value)))


def _equal_or_values(value: object, values: Callable[[object], object]) -> object:
    if not isinstance(value, str):
        return values(value)
    if value.strip().lower() == EQUAL:
        return EQUAL
    hint = "list its values, as in {red: 12, blue: 10-14}, or write `equal`; a count of them all is `total`"
    raise Mistake(f"expected a mapping of this field's values here, but found {quoted(value)}", hint)


class CountsSpec(Part):
    """The cards with one value. Every other key is a card field, whose values are counted among them."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Values] = Field(init=False)

    total: Amount | None = Field(None, description="The copies with this value, or their share.")

    @property
    def by_field(self) -> dict[str, Any]:
        """Gives each field, with EQUAL or else with a CountsSpec for each value as typed."""
        return self.__pydantic_extra__ or {}


_Counted = Annotated[CountsSpec, WrapValidator(_figure_or_counts, CountsSpec | int | str)]
Values = Annotated[
    dict[str, _Counted], WrapValidator(_equal_or_values, dict[str, _Counted] | Literal["equal"])
]


class CompositionSpec(CountsSpec):
    """Every other key is a card field, with `equal` or the copies expected for each of its values."""

    total: Counts | None = Field(None, description="The copies in the whole deck.")
