"""Turns the path of a deck into one zip file, which holds all that a stranger needs to print the game."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from cardgen.checks.checked import in_order
from cardgen.faces.face import Progress, no_progress
from cardgen.model.deck import Deck
from cardgen.model.loader import deck_name
from cardgen.model.spec.release import ReleaseSpec
from cardgen.model.translation.paths import languages
from cardgen.output.single_file import replace_file
from cardgen.pipeline.checking import check_deck
from cardgen.pipeline.options import BuildOptions
from cardgen.problems import DeckError, Mistake, Problem, UsageError, plural
from cardgen.support.archives import zip_bytes
from cardgen.support.workers import helpers_kept

if TYPE_CHECKING:
    from cardgen.releasing.contents import Contents

FIRST_PAGE = "00-START-HERE.pdf"
_FLAGS = {"papers": "paper", "layouts": "layout", "low_ink": "low-ink", "omit": "omit"}


@dataclass(frozen=True)
class ReleaseOptions:
    """What a release is asked for. Raises UsageError for an option that is wrong whatever the deck."""

    shared: BuildOptions  # for its output, since, root, jobs, cache and source
    lang: str | None = None  # one translation alone, or `all` for the deck with every translation
    flags: Mapping[str, object] = field(default_factory=dict)  # by the keys of `release`

    def __post_init__(self) -> None:
        self.spec  # noqa: B018 (it raises now, before any work)

    @property
    def spec(self) -> ReleaseSpec:
        given: dict[str, object] = {}
        for key, value in self.flags.items():
            if isinstance(value, str | list | tuple) and key != "low_ink":
                texts = [value] if isinstance(value, str) else value
                value = [word.strip() for text in texts for word in text.split(",") if word.strip()] or None
            if value is not None:
                given[key] = str(value) if isinstance(value, bool) else value
        try:
            return ReleaseSpec.model_validate(given)
        except ValidationError as failure:
            error = failure.errors()[0]
            cause = error.get("ctx", {}).get("error")
            fault = f"{cause.message}; {cause.hint}" if isinstance(cause, Mistake) else error["msg"]
            raise UsageError(f"--{_FLAGS[str(error['loc'][0])]}: {fault}") from None


@dataclass(frozen=True)
class Released:
    """What releasing one deck gave."""

    deck: Deck
    file: Path  # the zip
    contents: tuple[str, ...]  # the names within it
    problems: tuple[Problem, ...]  # warnings and notes
    notes: tuple[str, ...]

    @property
    def files(self) -> tuple[Path, ...]:
        return (self.file,)

    def __repr__(self) -> str:
        return f"<Released {self.file.as_posix()!r}: {plural(len(self.contents), 'file')}>"


@helpers_kept()
def release_deck(path: Path, options: ReleaseOptions, progress: Progress = no_progress) -> Released:
    """Checks one deck and writes its zip, or raises DeckError, UsageError or OutputError."""
    is_all = (options.lang or "").strip().lower() == "all"
    shared = replace(options.shared, lang=None if is_all else options.lang)
    first = _printed(path, options, shared, progress)
    codes = languages(first.deck.files) if is_all else []
    others = {code: _printed(path, options, replace(shared, lang=code), progress) for code in codes}
    files = dict(_files(first, shared, list(others), "cover" not in _omitted(first.deck, options)))
    for code, contents in others.items():
        files |= {
            f"{code}/{name}": data for name, data in _files(contents, replace(shared, lang=code), [], False)
        }
    deck, folder = first.deck, shared.folder(path)
    version = re.sub(r"[^\w.+-]+", "-", deck.version).strip("-.")[:60]
    stem = "-".join(filter(None, (deck_name(path), version, shared.lang and deck.lang)))
    progress("Writing", 0, 1)
    named = {f"{stem}/{name}": data for name, data in files.items()}
    replace_file(file := folder / f"{stem}.zip", zip_bytes(named))
    every = [first, *others.values()]
    problems = in_order(dict.fromkeys(problem for each in every for problem in each.problems))
    notes = [note for each in every for note in each.notes]
    notes += ["The deck has no translation, so --lang all added none."] * (is_all and not others)
    return Released(deck, file, tuple(named), problems, tuple(dict.fromkeys(notes)))


def _omitted(deck: Deck, options: ReleaseOptions) -> tuple[str, ...]:
    return (*(deck.spec.release.omit or ()), *(options.spec.omit or ()))


def _printed(path: Path, options: ReleaseOptions, shared: BuildOptions, progress: Progress) -> Contents:
    checked = check_deck(path, root=shared.root, lang=shared.lang, source=shared.source)
    if checked.deck is None or not checked.ok:
        raise DeckError(*checked.problems)
    if not (checked.deck.printed or checked.deck.printed_pieces):
        raise UsageError("there is nothing to release: every card has a count of 0")
    from cardgen.releasing.contents import Printer, Wanted

    # What is a note in a playtest is worth a warning before the game goes out.
    problems = [replace(p, level="warning") if p.rule == "provisional" else p for p in checked.problems]
    wanted = Wanted.of(checked.deck.spec.release, options.spec)
    return Printer(checked.deck, wanted, shared, progress).printed(problems)


def _files(
    contents: Contents, shared: BuildOptions, others: list[str], cover: bool
) -> Iterator[tuple[str, bytes]]:
    from cardgen.releasing.pages import CHANGES, ReleasePages
    from cardgen.releasing.texts import changes_file, credits_file

    pages = ReleasePages(contents)
    yield FIRST_PAGE, pages.first_page(others)
    if cover:
        yield "cover.png", pages.cover()
    yield "credits.txt", credits_file(contents)
    yield from sorted(contents.files.items())
    if shared.since is not None:
        from cardgen.reports.diff import compare
        from cardgen.reprint.revisions import deck_at

        diff = None
        if not os.path.exists(shared.since):  # a manifest holds no words to compare
            with deck_at(contents.deck.path, shared.since, shared.root, shared.lang, shared.source) as then:
                diff = compare(
                    then, contents.deck, (then.version or shared.since, contents.deck.version or "now")
                )
        yield CHANGES, changes_file(contents, diff)
