"""Turns `--since`, `--select` and `--one-each` into the copies to print."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardgen.faces.face import FaceOptions
from cardgen.faces.render import face_keys
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.measures import MM
from cardgen.pipeline.options import BuildOptions
from cardgen.problems import Mistake, UsageError, plural, quoted
from cardgen.reprint import manifest
from cardgen.reprint.changes import Reprint, compare
from cardgen.reprint.manifest import FaceKeys, Manifest, PrintedCard, printed_cards
from cardgen.version import __version__


@dataclass(frozen=True)
class Choice:
    copies: list[tuple[Card, int]]
    reprint: Reprint | None
    notes: list[str]
    pieces: list[tuple[Card, int]] = field(default_factory=list)  # those that changed, with `since`


def choose(
    deck: Deck, cards: Sequence[Card], keys: FaceKeys, options: BuildOptions, faces: FaceOptions, backs: bool
) -> Choice:
    """Chooses the copies to print from the selected `cards`. Raises UsageError.

    `keys` are those of the deck's faces as they are now, and `backs` says whether backs are printed.
    """
    counts = {card.id: card.count for card in cards}
    notes: list[str] = []
    reprint = None
    if options.since is not None:
        old, new = _then_and_now(deck, keys, options, options.since, faces, notes)
        reprint = compare(options.since, old, new, backs)
        if not backs and (more := _copies(compare("", old, new, True)) - _copies(reprint)):
            notes.append(f"{plural(more, 'other card')} changed on the back alone; see --layout duplex.")
        reprint = _narrowed(reprint, cards, options)
        counts = {change.id: change.copies for change in reprint.put_in}
    copies = [(card, 1 if options.one_each else counts[card.id]) for card in cards if card.id in counts]
    if not copies and "cards" in options.parts and (deck.cards or options.since):
        notes.insert(0, f"Nothing to print: {_why_nothing(deck, cards, options)}.")
    return Choice([c for c in copies if not c[0].piece], reprint, notes, [c for c in copies if c[0].piece])


def selected(deck: Deck, expression: str | None) -> list[Card]:
    try:
        return [card for card in deck.evaluator.select(expression) if card.count]
    except Mistake as mistake:
        hint = f"; {mistake.hint}" if mistake.hint else ""
        raise UsageError(f"--select {quoted(expression)}: {mistake.message}{hint}") from None


def _why_nothing(deck: Deck, cards: Sequence[Card], options: BuildOptions) -> str:
    if not deck.copies:
        return "every card has a count of 0"
    if not cards:
        return f"no card matches {options.select}"
    return f"no {'selected ' if options.select else ''}card is new or changed since {options.since}"


def _copies(reprint: Reprint) -> int:
    return sum(change.copies for change in reprint.put_in)


def _narrowed(reprint: Reprint, cards: Sequence[Card], options: BuildOptions) -> Reprint:
    """Narrows a reprint to the selected cards.

    A changed card stays in the box unless its replacement is printed.
    """
    ids, names = {card.id for card in cards}, {card.name for card in cards}
    put_in = [replace(c, copies=1) if options.one_each else c for c in reprint.put_in if c.id in ids]
    take_out = [c for c in reprint.take_out if c.reason != "changed" or c.id in ids or c.name in names]
    return Reprint(reprint.since, tuple(put_in), tuple(take_out))


def _then_and_now(
    deck: Deck, keys: FaceKeys, options: BuildOptions, since: str, faces: FaceOptions, notes: list[str]
) -> tuple[Sequence[PrintedCard], Sequence[PrintedCard]]:
    if file := _manifest_file(since, options.folder(deck.path).name):
        earlier = manifest.read_manifest(file, faces)
        notes.extend(_caveats(deck, earlier, faces, file))
        if os.path.realpath(file) == os.path.realpath(options.folder(deck.path) / manifest.NAME):
            notes.append(f"Compared with the last build of the whole deck; the next one renews {file.name}.")
        if earlier.faces != faces:
            keys = face_keys(deck, deck.printed + deck.printed_pieces, earlier.faces)
        return earlier.cards, printed_cards(deck, keys)

    from cardgen.reprint.revisions import deck_at

    with deck_at(deck.path, since, options.root, options.lang, options.source) as then:
        old_keys = face_keys(then, then.printed + then.printed_pieces, faces)
        return printed_cards(then, old_keys), printed_cards(deck, keys)


def _manifest_file(since: str, folder_name: str) -> Path | None:
    """Finds the manifest that `--since` names, or gives None where it names a git revision.

    It may name the file itself, the folder that holds it, or the output folder above that.
    """
    path = Path(since)
    for file in (path, path / manifest.NAME, path / folder_name / manifest.NAME):
        if os.path.isfile(file):
            return file
    if since.lower().endswith(".json"):
        raise UsageError(f"--since: there is no file {since}; a build of the whole deck writes its manifest")
    return None


def _caveats(deck: Deck, earlier: Manifest, faces: FaceOptions, file: Path) -> list[str]:
    notes = []
    if earlier.deck != deck.name and earlier.title != deck.title:
        notes.append(f"{file} is the manifest of another deck, {quoted(earlier.title)}.")
    if earlier.cardgen != __version__:
        notes.append(
            f"{file} was written by cardgen {earlier.cardgen}, and this is {__version__}, so an untouched "
            "card may count as changed. A git revision compares both decks under one version."
        )
    then = earlier.faces
    differences = [
        words
        for differs, words in (
            (then.low_ink != faces.low_ink, "with --low-ink" if then.low_ink else "without --low-ink"),
            (then.bleed != faces.bleed, f"with {then.bleed / MM:g} mm of bleed on its faces"),
            (then.draft and not faces.draft, "as a --draft"),
        )
        if differs
    ]
    if differences:
        notes.append(
            f"The earlier print was made {' and '.join(differences)}, unlike this one. "
            "That alone counts as no change, so the new cards may not match the old."
        )
    return notes
