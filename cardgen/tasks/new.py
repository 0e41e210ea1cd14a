"""Turns the starter deck, an example or a card list into a new deck's folder. No file is overwritten."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cardgen.assets.themes import built_in_themes
from cardgen.output.single_file import replace_file
from cardgen.pipeline.paths import main_file
from cardgen.problems import OutputError, UsageError, quoted, suggest
from cardgen.reports.schema import schema_text
from cardgen.source.lists.reading import as_yaml
from cardgen.source.options import NO_OPTIONS, SourceOptions
from cardgen.support.shipped_files import shipped
from cardgen.tasks.new_from_list import deck_for_list
from cardgen.tasks.new_from_pictures import deck_for_pictures, holds_finished_cards

STARTER, DECK, SCHEMA, THEME = "starter", "deck.yaml", "deck.schema.json", "theme"
_SCHEMA_LINE = "# yaml-language-server: $schema="


@dataclass(frozen=True)
class Started:
    deck: Path
    files: tuple[Path, ...]  # those that were written
    existed: bool = False  # the deck was there already, and only gained a theme


def examples() -> dict[str, Path]:
    return {folder.name: folder for folder in sorted(shipped("decks").iterdir()) if main_file(folder)}


def start_deck(
    folder: Path,
    example: str | None = None,
    from_list: Path | None = None,
    theme: str | None = None,
    source: SourceOptions = NO_OPTIONS,
) -> Started:
    """Writes a new deck into a folder.

    With `theme` alone, a deck that is already in `folder` gains that theme. Raises CardgenError.
    """
    if example is not None and from_list is not None:
        raise UsageError("--example and --from each make a whole deck; give one of them")
    if from_list is None and (given := source.given()):
        raise UsageError(f"--{given[0].replace('_', '-')} says how to read the file of --from; give that too")
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise UsageError(f"{folder} is a file; name a folder, as in `cardgen new my-game --from cards.csv`")
    themed = {} if theme is None else _files_in(_named(theme, built_in_themes(), "theme"), f"{THEME}/")
    if deck := main_file(folder):
        if not themed or example is not None or from_list is not None:
            raise UsageError(f"{folder} already holds a deck, which stays as it is; choose another folder")
        return _add_theme(deck, themed)

    if from_list is not None and holds_finished_cards(from_list):
        files = deck_for_pictures(from_list, folder, source)
    elif from_list is not None:
        files = deck_for_list(from_list, source)
    else:
        files = _files_in(_named(STARTER if example is None else example, examples(), "example"))
    text = files[DECK].decode().replace("\r\n", "\n")
    if example is None:
        text = _with_key(text, "title", as_yaml(_title(folder)))
    if themed:
        text = _with_key(text, "theme", THEME)
        files = {name: data for name, data in files.items() if not name.startswith(f"{THEME}/")} | themed
    text = f"{_SCHEMA_LINE}{SCHEMA}\n" + re.sub(f"(?m)^{re.escape(_SCHEMA_LINE)}.*\n", "", text)
    files |= {DECK: text.encode(), SCHEMA: schema_text().encode()}
    return Started(folder / DECK, _create(folder, files))


def _named(name: str, folders: dict[str, Path], what: str) -> Path:
    if folder := folders.get(re.sub("[ _]", "-", name.strip().lower())):
        return folder
    raise UsageError(f"there is no {what} {quoted(name)}; {suggest(name, folders)}")


def _files_in(folder: Path, prefix: str = "") -> dict[str, bytes]:
    names = sorted(file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    wanted = (
        name for name in names if not any(p[0] == "." or p in ("output", "__pycache__") for p in name.parts)
    )
    return {prefix + name.as_posix(): (folder / name).read_bytes() for name in wanted}


def _title(folder: Path) -> str:
    """Makes a title from a folder's name. `moon-market` gives `Moon Market`."""
    name = os.fsencode(Path(os.path.abspath(folder)).name).decode(errors="replace")
    words = re.sub(r"[-_{}]", " ", name).split()
    return " ".join(word[:1].upper() + word[1:] for word in words) or "New Game"


def _with_key(text: str, key: str, value: str) -> str:
    """Sets one top-level key by its line, so that comments and order stay as they were typed."""
    if line := re.search(rf"(?mi)^\ufeff?{key} *:( *[^\r\n]*?)(?: +#[^\r\n]*)?\r?$", text):
        return f"{text[: line.start(1)]} {value}{text[line.end(1) :]}"
    before = re.search(r"(?mi)^(?:cards|types|piles|extends) *:", text)
    # After the title where that is one plain line, and else at a place where a top-level key can start.
    title = re.search(r"(?mi)^\ufeff?title *: *[^\s|>][^\n]*\n(?=[\w\r\n#])", text)
    at = title.end() if title else before.start() if before else len(text)
    ending = "\r\n" if "\r\n" in text else "\n"
    return f"{text[:at]}{key}: {value}{ending}{text[at:]}"


def _add_theme(deck: Path, files: dict[str, bytes]) -> Started:
    edited = _themed_text(deck)
    written = _create(deck.parent, files)
    replace_file(deck, edited)
    return Started(deck, written, existed=True)


def _themed_text(deck: Path) -> str:
    """Sets `theme` in the text of a deck.

    The deck's own file is edited only where that provably changes nothing else in it.
    """
    import yaml

    with suppress(OSError, ValueError, TypeError, RecursionError, yaml.YAMLError):
        text = deck.read_bytes().decode()
        edited = _with_key(text, "theme", THEME)
        before, after = (yaml.compose(each, yaml.SafeLoader) for each in (text, edited))

        def others(mapping: yaml.Node) -> list[str]:
            return [yaml.serialize(v) + k.value for k, v in mapping.value if k.value.lower() != "theme"]

        if isinstance(before, yaml.MappingNode) and after and others(before) == others(after):
            chosen = [value.value for key, value in after.value if key.value.lower() == "theme"]
            if chosen == [THEME]:
                return edited
    raise UsageError(
        f"cannot set `theme` in {deck} safely, so nothing was written; if `cardgen check` passes, start "
        f"another deck with --theme, move its {THEME} folder here, and add the line `theme: {THEME}`"
    )


def _create(folder: Path, files: dict[str, bytes]) -> tuple[Path, ...]:
    """Writes the new deck's files.

    All of the files or none. One that is there with the same bytes, such as the card list, is left.
    """
    made: list[Path] = []
    try:
        wanted = {folder / name: data for name, data in files.items()}
        new = {
            file: data for file, data in wanted.items() if not (file.is_file() and file.read_bytes() == data)
        }
        if taken := [str(file) for file in new if os.path.lexists(file)]:
            raise UsageError(
                f"this would overwrite {', '.join(taken[:5])}; move that away, or choose another folder"
            )
        for file, data in new.items():
            for parent in reversed(file.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    made.append(parent)
            with file.open("xb") as stream:
                made.append(file)
                stream.write(data)
        return tuple(new)
    except BaseException as error:
        for path in reversed(made):
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()
        if isinstance(error, OSError):
            raise OutputError(f"cannot write to {folder}: {error.strerror}. Nothing was written.") from None
        raise
