"""The `composition` key: the copies that a deck should have."""

from __future__ import annotations

from typing import Any

from pydantic import ConfigDict, Field

from cardgen.model.spec.kinds import (
    Counts,
    Part,
)


class CompositionSpec(Part):
    """Every other key is a card field, with the copies expected for each of its values."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, dict[str, Counts]] = Field(init=False)

    total: Counts | None = Field(None, description="The copies in the whole deck.")

    @property
    def by_field(self) -> dict[str, dict[str, Any]]:
        """Gives the expected counts. Field, then value as typed, then its Span."""
        return self.__pydantic_extra__ or {}
