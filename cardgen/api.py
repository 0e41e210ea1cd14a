"""The functions that `import cardgen` offers. They print nothing."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Unpack

from cardgen.checks.checked import Checked
from cardgen.faces.face import Progress, no_progress
from cardgen.model.deck import Deck
from cardgen.model.spec.printing import Flip, Layout, MarkStyle, Orientation
from cardgen.output.built import Built
from cardgen.pipeline.loading import load_checked
from cardgen.pipeline.options import BuildOptions, parse_only
from cardgen.pipeline.paths import StrPath, find_deck
from cardgen.source.options import SourceKeywords, SourceOptions
from cardgen.tasks import check as check_task
from cardgen.tasks.export import Exported, ExportOptions, export_deck
from cardgen.tasks.release import Released, ReleaseOptions, release_deck

# A number of millimetres, or text with a unit, such as "0.125in".
Length = float | str


def load(
    path: StrPath, *, root: StrPath | None = None, lang: str | None = None, **source: Unpack[SourceKeywords]
) -> Deck:
    """Reads a deck, its folder or a card list, without running the checks.

    Raises DeckError where it cannot be read whole, and UsageError where there is no such deck.
    """
    return load_checked(path, root, lang, SourceOptions.of(source))[0]


def check(
    path: StrPath,
    *,
    render: bool = False,
    proofread: bool = False,
    draft: bool = False,
    root: StrPath | None = None,
    lang: str | None = None,
    jobs: int | None = None,
    cache: bool = True,
    **source: Unpack[SourceKeywords],
) -> Checked:
    """Finds all that is wrong with a deck. See the result's `ok` and `problems`.

    `render` adds what only layout shows, such as overflow, and `proofread` adds slips in the wording.
    Raises UsageError where there is no such deck.
    """
    return check_task.check(
        find_deck(path, pictures=False),
        root=_path(root),
        lang=lang,
        source=SourceOptions.of(source),
        render=render,
        proofread=proofread,
        draft=draft,
        jobs=jobs,
        cache=cache,
    )


def build(
    path: StrPath,
    output: StrPath = "output",
    *,
    only: str | Iterable[str] | None = None,
    paper: str | None = None,
    orientation: Orientation | None = None,
    layout: Layout | None = None,
    flip: Flip | None = None,
    offset: tuple[Length, Length] | str | None = None,
    bleed: Length | None = None,
    gap: Length | None = None,
    margin: Length | None = None,
    marks: MarkStyle | None = None,
    low_ink: bool | None = None,
    card_thickness: Length | None = None,
    sleeves: bool | None = None,
    select: str | None = None,
    one_each: bool = False,
    since: StrPath | None = None,
    pull: bool = False,
    allow_local: bool = False,
    draft: bool = False,
    root: StrPath | None = None,
    lang: str | None = None,
    jobs: int | None = None,
    cache: bool = True,
    progress: Progress = no_progress,
    **source: Unpack[SourceKeywords],
) -> Built:
    """Checks one deck and writes it to its own folder under `output`, as `cardgen build` does.

    Each keyword is the option of that name; None leaves it to the deck's `print`. `progress` is called with
    a task, how much is done and how much there is. Raises DeckError, UsageError or OutputError, and has
    then written nothing.
    """
    from cardgen.tasks.build import build_deck

    flags = {
        "paper": paper,
        "orientation": orientation,
        "layout": layout,
        "flip": flip,
        "offset": offset,
        "bleed": bleed,
        "gap": gap,
        "margin": margin,
        "marks": marks,
        "low_ink": low_ink,
        "card_thickness": card_thickness,
        "sleeves": sleeves,
    }
    options = BuildOptions(
        output=Path(output),
        only=parse_only(only),
        select=select,
        one_each=one_each,
        since=None if since is None else os.fspath(since),
        draft=draft,
        root=_path(root),
        lang=lang,
        jobs=jobs,
        cache=cache,
        print_flags=flags,
        source=SourceOptions.of(source),
    )
    if pull:
        from cardgen.tasks.pull import pull_deck

        pull_deck(path, root, allow_local, options.source)
    return build_deck(find_deck(path), options, progress)


def export(
    path: StrPath,
    to: str,
    output: StrPath = "output",
    *,
    dpi: int | None = None,
    bleed: Length | None = None,
    rounded: bool = False,
    base_url: str | None = None,
    icc: StrPath | None = None,
    strict: bool = False,
    select: str | None = None,
    draft: bool = False,
    root: StrPath | None = None,
    lang: str | None = None,
    jobs: int | None = None,
    cache: bool = True,
    progress: Progress = no_progress,
    **source: Unpack[SourceKeywords],
) -> Exported:
    """Checks one deck and writes its files for a virtual table or a print shop, as `cardgen export` does.

    Each keyword is the option of that name. Raises DeckError, UsageError or OutputError, and has then
    written nothing.
    """
    shared = BuildOptions(
        output=Path(output),
        select=select,
        draft=draft,
        root=_path(root),
        lang=lang,
        jobs=jobs,
        cache=cache,
        source=SourceOptions.of(source),
    )
    options = ExportOptions(
        to.lower(), shared, strict, dpi, bleed=bleed, rounded=rounded, base_url=base_url, icc=_path(icc)
    )
    return export_deck(find_deck(path), options, progress)


def release(
    path: StrPath,
    output: StrPath = "output",
    *,
    papers: str | Sequence[str] | None = None,
    layouts: str | Sequence[str] | None = None,
    low_ink: bool | str | None = None,
    omit: str | Sequence[str] | None = None,
    lang: str | None = None,
    since: StrPath | None = None,
    root: StrPath | None = None,
    jobs: int | None = None,
    cache: bool = True,
    progress: Progress = no_progress,
    **source: Unpack[SourceKeywords],
) -> Released:
    """Checks one deck and writes the zip that players download, as `cardgen release` does.

    The first four keywords are the keys of the deck's `release`, and None leaves each to the deck. Raises
    DeckError, UsageError or OutputError, and has then written nothing.
    """
    shared = BuildOptions(
        output=Path(output),
        since=None if since is None else os.fspath(since),
        root=_path(root),
        jobs=jobs,
        cache=cache,
        source=SourceOptions.of(source),
    )
    flags = {"papers": papers, "layouts": layouts, "low_ink": low_ink, "omit": omit}
    return release_deck(find_deck(path), ReleaseOptions(shared, lang, flags), progress)


def _path(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path)
