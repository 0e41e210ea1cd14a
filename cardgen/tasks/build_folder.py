"""Turns the parts that were made into the deck's output folder, with an index of all that it then holds."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen.checks.checked import in_order
from cardgen.model.deck import Deck
from cardgen.output.built import Built
from cardgen.output.folder import opened
from cardgen.output.index_page import INDEX, index_files
from cardgen.output.parts import RECORD, kept_parts, record_bytes
from cardgen.pipeline.options import RULE_FORMS, BuildOptions
from cardgen.reprint import manifest
from cardgen.tasks.build_parts import PartBuilder


def write_build(builder: PartBuilder) -> tuple[Built, dict[str, str]]:
    """Writes the parts and the index page. Raises OutputError.

    Returns the result, and the folder's ledger as this build left it.
    """
    options, choice = builder.options, builder.choice
    deck, made, folder = builder.deck, builder.made, options.folder(builder.deck.path)
    partial = {"cards": options.partial, "pieces": options.since and "pieces-changed"}
    asked = [partial.get(part) or part for part in options.parts]
    notes = [*choice.notes, *_not_made(deck, options, [part.name for part in made.parts])]
    notes += [line for part in made.parts if not part.sheets for line in part.advice]
    with opened(folder) as output:
        kept = kept_parts(output, asked, builder.deck_hash)
        index = index_files(deck, builder.faces, made, kept, builder.deck_hash, choice, options.draft)
        files = {**made.files, **index, RECORD: record_bytes([*made.parts, *kept])}
        output.replace(files, keep=[name for part in kept for name in part.files])

    names = [name for part in made.parts for name in part.documents]
    names += [name for name in (INDEX, manifest.NAME) if name in files]
    outdated = [name for part in kept if part.deck_hash != builder.deck_hash for name in part.documents]
    sheets = next((part for part in made.parts if part.sheets), None)
    built = Built(
        deck=deck,
        folder=folder,
        files=tuple(folder / name for name in names),
        copies=sum(count for _, count in choice.copies) if sheets else 0,
        sheets=sheets.sheets if sheets else 0,
        advice=sheets.advice if sheets else (),
        problems=in_order(builder.run.problems),
        notes=tuple(notes),
        reprint=choice.reprint,
        outdated=tuple(folder / name for name in outdated),
        parts=tuple(made.parts),
    )
    return built, output.ledger


def _not_made(deck: Deck, options: BuildOptions, made: Sequence[str]) -> list[str]:
    """A note for each part that `--only` named and the deck cannot give."""
    reasons = dict.fromkeys(RULE_FORMS, "the deck has no `rules`") | {"box": "the deck has no cards to hold"}
    reasons |= {"scorepad": "the deck has no `score_pad`"}
    if options.since is None:
        reasons["pieces"] = "the deck has no `pieces`"
    if deck.has_rules:
        reasons["rulesheet"] = "no section of the rules has a `summary`"
    return [
        f"No {part}: {reasons[part]}." for part in options.only or () if part in reasons and part not in made
    ]
