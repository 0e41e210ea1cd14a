"""Downloads the lists and pictures that a deck names by address into its folder, and says what changed."""

from __future__ import annotations

import glob
import os
from collections.abc import Container, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from cardgen.model.deck import Deck
from cardgen.model.loader import load_deck
from cardgen.model.reading.extends import read_layers
from cardgen.model.reading.validation import validate_part
from cardgen.model.spec.card_list import SourceSpec
from cardgen.output.single_file import replace_file
from cardgen.pipeline.paths import StrPath, find_deck
from cardgen.problems import CardgenError, DeckError, Mistake, Problem, UsageError, plural, quoted
from cardgen.source.files import LIST_SUFFIXES
from cardgen.source.lists.reading import ListOptions
from cardgen.source.options import NO_OPTIONS, SourceOptions
from cardgen.source.pictures import downloads
from cardgen.source.root import Root
from cardgen.source.values import Map, Seq

MOST_PICTURES, MOST_BYTES = 2_000, 1_000_000_000  # in one pull
_AT_ONCE = 4
_MOST_LINES, _MOST_FAILURES = 40, 20


class PullError(CardgenError):
    """A download failed. The file that it was meant for is as it was."""


@dataclass(frozen=True)
class Pulled:
    lines: tuple[str, ...]  # what changed, for a person
    files: tuple[Path, ...]  # those that were written


@dataclass(frozen=True)
class _LinkedList:
    address: str
    file: Path
    options: ListOptions


def has_addresses(path: StrPath, root: StrPath | None = None) -> bool:
    """Whether `pull_deck` would have anything to download. A deck that cannot be read has nothing."""
    with suppress(CardgenError):
        file = find_deck(path)
        if any(_sources(file, _root(file, root), NO_OPTIONS)):
            return True
        return bool(_picture_addresses(_loaded(file, root, NO_OPTIONS)))
    return False


def pull_deck(
    path: StrPath, root: StrPath | None = None, allow_local: bool = False, source: SourceOptions = NO_OPTIONS
) -> Pulled:
    """Downloads each `url` to its `file`, and then the pictures that the cards name by address.

    Raises CardgenError. No list is replaced unless all of them came whole.
    """
    file = find_deck(path)
    folder = _root(file, root)
    linked = _linked_lists(file, folder, source)
    before = _loaded(file, root, source)
    answers = [_fetch_list(each, allow_local) for each in linked]
    lines, written = [], []
    for each, data in zip(linked, answers, strict=True):
        outcome = _save(each.file, data)
        lines.append(f"{os.path.relpath(each.file, file.parent)}: {outcome}")
        written += [each.file] * (outcome != "unchanged")
    after = _loaded(file, root, source) if written else before
    if written and before and after:
        lines += _card_changes(before, after)
    if after is None:
        lines.append(f"The deck cannot be read, so no picture was sought; see `cardgen check {path}`.")
    failures: list[str] = []
    # A picture lands beside the deck that names it, so those that this one extends go first.
    layers, tried = after.files if after else (), set[str]()
    for layer in reversed(layers):
        deck = after if len(layers) == 1 else _loaded(layer, root or file.parent, source)
        pictures = pull_pictures(deck, allow_local, tried)
        lines += pictures.lines
        written += pictures.files
        failures += pictures.failures
    if failures:
        raise PullError("\n".join([*failures, *lines]))
    nothing = "Nothing to pull: no `from` has a `url`, and no card names a picture by its address."
    return Pulled(tuple(map(_printable, lines or [nothing])), tuple(written))


def _root(deck: Path, root: StrPath | None) -> Root:
    folder = Root(Path(os.path.realpath(root or deck.parent)))
    if not folder.holds(deck.parent):
        raise UsageError(f"--root {root} does not hold {deck}; name a folder above the deck")
    return folder


def _loaded(file: Path, root: StrPath | None, source: SourceOptions) -> Deck | None:
    return load_deck(file, None if root is None else Path(root), translations=False, source=source).deck


def _sources(deck: Path, root: Root, source: SourceOptions) -> Iterator[Map]:
    """The options of each `from` that has a `url`, in the deck and those that it extends."""
    for layer in read_layers(deck, root, [], source):
        lists = (layer.get(key) for key in ("cards", "pieces"))
        for entry in (entry for entries in lists if type(entries) is Seq for entry in entries):
            for key, value in entry.items() if isinstance(entry, Map) else ():
                if key.lower() == "from" and isinstance(value, Map) and "url" in map(str.lower, value):
                    yield value


def _linked_lists(deck: Path, root: Root, source: SourceOptions) -> list[_LinkedList]:
    found: dict[str, _LinkedList] = {}
    sources = list(_sources(deck, root, source))
    decks = {os.path.realpath(layer.position.file) for layer in read_layers(deck, root, [], source)}
    for written in sources:
        spec, position = validate_part(SourceSpec, written), written.value_position("file")
        if spec.url is None:
            continue
        name = spec.file.replace("\\", "/")
        file = Path(position.file).parent / name
        if "\0" in name or glob.has_magic(name) or file.suffix.lower() not in (*LIST_SUFFIXES, ".pdf"):
            message = f"a download cannot be saved as {quoted(name)}"
            raise DeckError(Problem("schema", message, position, "name one list, such as cards.csv"))
        real = Path(os.path.realpath(file))
        if not root.holds(file):
            message = f"{quoted(name)} is outside the deck's folder"
            raise DeckError(Problem("outside-root", message, position, "name a file beside the deck"))
        hidden = any(part.startswith(".") for part in real.relative_to(root.folder).parts)
        if hidden or str(real) in decks or (real.stem.lower() == "deck" and real.suffix in (".yaml", ".yml")):
            message = f"{quoted(name)} is a deck or a hidden file, which no download may replace"
            raise DeckError(Problem("schema", message, position, "choose another name, such as cards.csv"))
        options: dict[str, Any] = {f.name: getattr(spec, f.name, f.default) for f in fields(ListOptions)}
        options |= {"rows": [(span.low, span.high) for span in spec.rows], "images": None}
        if (
            found.setdefault(str(real), _LinkedList(spec.url, file, ListOptions(**options))).address
            != spec.url
        ):
            message = f"two addresses would both be saved as {quoted(name)}"
            raise DeckError(Problem("schema", message, position, "give each its own `file`"))
    return list(found.values())


def _fetch_list(linked: _LinkedList, allow_local: bool) -> bytes:
    from cardgen.pulling.addresses import SHEET_FORMATS, direct_address, sheet_key
    from cardgen.pulling.answers import check_list
    from cardgen.pulling.download import download

    form = linked.file.suffix.lower()[1:]
    try:
        if sheet_key(linked.address) and form not in SHEET_FORMATS:
            raise Mistake(f"Google gives no sheet as {form}", "let `file` end in .csv or .xlsx")
        answer = download(direct_address(linked.address, form), allow_local)
        check_list(answer, linked.file, linked.options)
    except Mistake as mistake:
        raise PullError(f"{failure(linked.file.name, mistake)} No file was changed.") from None
    return answer.data


def failure(what: str, mistake: Mistake) -> str:
    return _printable(f"cannot pull {what}: {mistake}" + (f"; {mistake.hint}." if mistake.hint else "."))


def _printable(line: str) -> str:
    return "".join(character if character.isprintable() else " " for character in line)


def _save(file: Path, data: bytes) -> str:
    from cardgen.pulling.answers import same_content

    existed = file.is_file()
    with suppress(OSError):
        if same_content(file.read_bytes(), data):
            return "unchanged"
    replace_file(file, data)
    return "updated" if existed else "downloaded"


def _card_changes(old: Deck, new: Deck) -> list[str]:
    from cardgen.reports.diff import compare

    if not old.cards:
        return [f"{plural(new.copies, 'card')}, {len(new.printed):,} different"]
    diff = compare(old, new, ("before", "after"))
    lines = [f"  added {card.label}" for card in diff.added]
    lines += [f"  removed {card.label}" for card in diff.removed]
    for change in diff.changed:
        # A picture's address gives way to its file once that is here.
        edits = [
            f"{edit.field} {quoted(edit.old or '', 40)} to {quoted(edit.new or '', 40)}"
            for edit in change.edits
            if not edit.field.startswith("own_") or "://" not in f"{edit.old}{edit.new}"
        ]
        lines += [f"  changed {change.new.label}: {', '.join(edits)}"] * bool(edits)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"  and {plural(len(lines) - _MOST_LINES, 'more card')}"]
    copies = plural(new.copies, "card") + (f", from {old.copies:,}" if old.copies != new.copies else "")
    return [*lines, f"The deck has {copies}."] if lines else ["No card changed."]


@dataclass(frozen=True)
class PulledPictures(Pulled):
    failures: tuple[str, ...]


def _picture_addresses(deck: Deck | None, tried: Container[str] = ()) -> list[str]:
    """The addresses of the cards' pictures, without those that were tried and now have their file."""
    cards = (*deck.cards, *deck.pieces) if deck else ()
    found = (
        each
        for card in cards
        for side in (card.source, card.back_source)
        for each in downloads.addressed(side)
    )
    done = downloads.Downloaded
    return list(
        dict.fromkeys(a for side, key, a in found if not (a in tried and isinstance(side[key], done)))
    )


def pull_pictures(deck: Deck | None, allow_local: bool, tried: set[str]) -> PulledPictures:
    """Saves each picture that comes whole. One that fails holds back no other."""
    if deck is None or not (addresses := _picture_addresses(deck, tried)):
        return PulledPictures((), (), ())
    if len(addresses) > MOST_PICTURES:
        raise PullError(
            f"the deck is over the limit of {MOST_PICTURES:,} pictures named by address; split it"
        )
    home = deck.path.parent
    tried.update(addresses)
    saved, outcomes, written, failures, size = downloads.saved_files(home), [], [], [], 0
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        for start in range(0, len(addresses), 4 * _AT_ONCE):
            some = addresses[start : start + 4 * _AT_ONCE]
            for address, got in zip(
                some, pool.map(_fetch_picture, some, [allow_local] * len(some)), strict=True
            ):
                if isinstance(got, Mistake):
                    failures.append(failure(quoted(address, 100), got))
                    continue
                stem, size = downloads.file_stem(address), size + len(got[0])
                file = home / downloads.FOLDER / (stem + got[1])
                if not deck.root.holds(file):
                    raise PullError(f"{file} leads outside the deck's folder; remove that link")
                outcomes.append(_save(file, got[0]))
                written += [file] * (outcomes[-1] != "unchanged")
                if stem in saved and home / saved[stem] != file:
                    (home / saved[stem]).unlink()  # it came in another format before
            left = len(addresses) - start - len(some)
            if left and (size > MOST_BYTES or len(failures) >= _MOST_FAILURES > len(outcomes)):
                why = "the limit of 1 GB is reached" if size > MOST_BYTES else "so many have failed"
                failures.append(f"{plural(left, 'more picture')} went untried, since {why}.")
                break
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    counts = ", ".join(f"{outcomes.count(each):,} {each}" for each in sorted(set(outcomes)))
    lines = (f"Pictures in {downloads.FOLDER}/: {counts}",) if outcomes else ()
    return PulledPictures(lines, tuple(written), tuple(failures))


def _fetch_picture(address: str, allow_local: bool) -> tuple[bytes, str] | Mistake:
    from cardgen.pulling.addresses import direct_address
    from cardgen.pulling.answers import picture_ending
    from cardgen.pulling.download import download

    try:
        answer = download(direct_address(address), allow_local)
        return answer.data, picture_ending(answer, "the answer")
    except Mistake as mistake:
        return mistake
