"""Turns the path of a deck into the folder of one export: check, lay out, preflight, then write."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from cardgen.checks.checked import in_order
from cardgen.exporters.target import Target
from cardgen.faces.face import FaceOptions, Progress, no_progress
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.spec.printing import parse_bleed
from cardgen.model.spec.vendors import SHOP_DPI, parse_base_url
from cardgen.output.folder import write_files
from cardgen.pipeline.checking import check_deck
from cardgen.pipeline.options import BuildOptions
from cardgen.problems import DeckError, Mistake, Problem, UsageError, plural, quoted, suggest
from cardgen.sheets.settings import print_settings
from cardgen.support.safe_csv import write_csv
from cardgen.support.workers import helpers_kept

SHOPS = ("tgc", "mpc", "drivethru")
TABLES = ("tts", "pcio", "screentop")
TARGETS = ("png", *TABLES, *SHOPS)
LEAST_DPI, MOST_DPI = 30, 2400


@dataclass(frozen=True)
class ExportOptions:
    """What an export is asked for. Raises UsageError for an option that is wrong whatever the deck."""

    to: str
    shared: BuildOptions  # for its output, select, draft, root, lang, jobs and cache
    strict: bool = False
    dpi: int | None = None
    bleed: float | str | None = None
    rounded: bool = False
    base_url: str | None = None
    icc: Path | None = None

    def __post_init__(self) -> None:
        if self.to not in TARGETS:
            raise UsageError(f"--to: there is no target {quoted(self.to)}; {suggest(self.to, TARGETS)}")
        for flag, given, target in (
            ("--bleed", self.bleed is not None, "png"),
            ("--rounded", self.rounded, "png"),
            ("--base-url", self.base_url is not None, "tts"),
            ("--icc", self.icc is not None, "drivethru"),
        ):
            if given and self.to != target:
                raise UsageError(
                    f"{flag} belongs to --to {target}, and means nothing to {self.to}; leave it out"
                )
        least = SHOP_DPI if self.to in SHOPS else LEAST_DPI
        if self.to == "tgc" and self.dpi not in (None, SHOP_DPI):
            raise UsageError(
                f"--dpi: The Game Crafter takes only its own canvases, at {SHOP_DPI}; leave it out"
            )
        if self.dpi is not None and not least <= self.dpi <= MOST_DPI:
            raise UsageError(f"--dpi is from {least} to {MOST_DPI} for {self.to}")
        if self.margin and self.rounded:
            raise UsageError("--rounded cuts the bleed away; give --rounded or --bleed, not both")
        self.address  # noqa: B018 (it raises now, before any work)

    @property
    def margin(self) -> int:
        try:
            return 0 if self.bleed is None else parse_bleed(str(self.bleed))
        except Mistake as mistake:
            raise UsageError(f"--bleed: {mistake.message}; {mistake.hint}") from None

    @property
    def address(self) -> str | None:
        try:
            return None if self.base_url is None else parse_base_url(self.base_url)
        except Mistake as mistake:
            raise UsageError(f"--base-url: {mistake.message}; {mistake.hint}") from None


@dataclass(frozen=True)
class Exported:
    """What exporting one deck gave."""

    deck: Deck
    cards: tuple[Card, ...]
    folder: Path
    files: tuple[Path, ...]
    about: dict[str, str]  # the files and folders worth naming, each with what it is
    advice: tuple[str, ...]
    problems: tuple[Problem, ...]

    def __repr__(self) -> str:
        return f"<Exported {self.deck.title!r}: {plural(len(self.files), 'file')} in {str(self.folder)!r}>"


@helpers_kept()
def export_deck(path: Path, options: ExportOptions, progress: Progress = no_progress) -> Exported:
    """Checks one deck and writes its files for one target.

    `path` is a file. Raises DeckError, UsageError or OutputError, and has then written nothing.
    """
    shared = options.shared
    checked = check_deck(path, root=shared.root, lang=shared.lang, source=shared.source, draft=shared.draft)
    if checked.deck is None or not checked.ok:
        raise DeckError(*checked.problems)

    from cardgen.exporters.preflight import REPLACED_RULES
    from cardgen.exporters.rendering import ImageRenderer
    from cardgen.pipeline.run import Run

    deck, folder = checked.deck, shared.folder(checked.deck.path) / options.to
    cards = _chosen(deck, shared.select, options.to in TABLES)
    try:
        target = _target(deck, cards, options, folder)
    except DeckError as error:
        raise DeckError(*in_order([*checked.problems, *error.problems])) from None
    # Art is never prepared below the usual 300 dpi, so that a small export shares its layout with `build`.
    dpi = max(target.dpi, FaceOptions.dpi)
    face_options = FaceOptions(
        target.bleed, draft=shared.draft, dpi=dpi, jobs=shared.jobs, cache=shared.cache
    )
    run = Run(deck, print_settings(None), shared, progress, checked.problems, face_options=face_options)
    faces = run.only(cards).faces()
    if faces.further:
        further = tuple(more for cards in faces.further.values() for more in cards)
        printed = [each for card in cards for each in faces.in_print(card)]
        target = _target(replace(deck, cards=deck.cards + further), printed, options, folder)
    with run.stage():
        delivery = target.deliver(faces, ImageRenderer(shared.jobs, shared.cache, progress))
    replaced = REPLACED_RULES if options.to in SHOPS else ()
    problems = in_order([*(p for p in run.problems if p.rule not in replaced), *delivery.problems])
    if any(p.level == "error" or (options.strict and p.level == "warning") for p in problems):
        raise DeckError(*problems)

    tables = ((name, write_csv(rows).encode(errors="replace")) for name, rows in delivery.tables.items())
    with run.stage():  # pictures are drawn as they are written
        files = write_files(folder, chain(delivery.files, tables))
    advice = tuple(delivery.advice)
    if deck.printed_pieces and options.to not in TABLES:
        advice += ("The deck's pieces are not in this export; `cardgen build` prints them.",)
    return Exported(
        deck,
        tuple(card for card in cards if not card.piece),
        folder,
        tuple(sorted(files)),
        delivery.about,
        advice,
        problems,
    )


def _chosen(deck: Deck, expression: str | None, with_pieces: bool) -> list[Card]:
    from cardgen.reprint.choosing import selected

    cards = selected(deck, expression)
    if with_pieces and deck.printed_pieces and (cards or expression is None):
        return [*cards, *deck.printed_pieces] if expression is None else cards
    if not deck.copies:
        raise UsageError("there is nothing to export: the deck has no card with a count above 0")
    if not cards:
        raise UsageError(f"there is nothing to export: no card matches --select {quoted(expression)}")
    return cards


def _target(deck: Deck, cards: Sequence[Card], options: ExportOptions, folder: Path) -> Target:
    from cardgen.exporters.images import Images
    from cardgen.exporters.shops import GameCrafter, MakePlayingCards
    from cardgen.exporters.tts import Table

    if options.to == "png":
        return Images(deck, cards, options.dpi, options.margin, options.rounded)
    if options.to == "tts":
        return Table(deck, cards, options.dpi, options.address, folder)
    if options.to == "pcio":
        from cardgen.exporters.pcio import PlayingCardsRoom

        return PlayingCardsRoom(deck, cards, options.dpi, folder.parent.name)
    if options.to == "screentop":
        from cardgen.exporters.screentop import Screentop

        return Screentop(deck, cards, options.dpi)
    if options.to == "drivethru":
        from cardgen.exporters.drivethru import DriveThru

        return DriveThru(deck, cards, options.dpi, options.icc)
    return (GameCrafter if options.to == "tgc" else MakePlayingCards)(deck, cards, options.dpi)
