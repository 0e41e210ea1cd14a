"""A warning of WeasyPrint's, in a form that can be cached. Importing this does not load WeasyPrint."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Report:
    """Something that WeasyPrint said, which belongs to no one face's measurements."""

    text: str
    sheet: int | None = None  # the style sheet at fault; else, the batch's markup is
    asset: str | None = None  # the picture that could not be drawn
    refused: bool = False  # `text` is an address outside the deck
