"""Turns a deck's path and a git revision into a temporary copy of that deck as it was then."""

from __future__ import annotations

import dataclasses
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardgen.model.deck import Deck
from cardgen.model.translation.translate import NoTranslation
from cardgen.pipeline.loading import load_checked
from cardgen.pipeline.paths import StrPath, find_deck
from cardgen.problems import DeckError, OutputError, Problem, UsageError, quoted
from cardgen.source.options import NO_OPTIONS, NotBare, SourceOptions
from cardgen.source.pictures.listing import EVERY_PICTURE

# A git hook sets these for its own repository, which need not be the deck's.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
# Each of these would write into the repository, run its hooks, or leave files out.
_SETTINGS = ("splitIndex=false", "fsmonitor=false", "sparseCheckout=false", f"hooksPath={os.devnull}")
_SUBMODULE = b"160000"


class _GitFailed(UsageError):
    pass


class NoRevision(UsageError):
    """Git knows no revision of that name here."""


@contextmanager
def deck_at(
    path: StrPath,
    ref: str,
    root: StrPath | None = None,
    lang: str | None = None,
    source: SourceOptions = NO_OPTIONS,
) -> Iterator[Deck]:
    """The deck as it was at `ref`. Its files last until the block ends. Raises DeckError and UsageError."""
    with _copied(Path(path), ref, root) as (file, root_then):
        try:
            deck, _ = load_checked(file, root_then, lang, source)
        except NoTranslation:
            raise UsageError(
                f"{path} had no translation into {lang} at {ref}; name a later revision"
            ) from None
        yield deck


@contextmanager
def _copied(path: Path, ref: str, root: StrPath | None) -> Iterator[tuple[Path, Path | None]]:
    if not ref.strip() or ref.startswith(("-", "^")) or "\0" in ref:
        raise UsageError(f"{quoted(ref)} is not a git revision; name one such as HEAD~1, main or v1.0")
    path = path.parent if path.name == EVERY_PICTURE else path
    real = Path(os.path.realpath(path if path.is_dir() else path.parent), "" if path.is_dir() else path.name)
    top = _repository(real, path)
    inside = real.relative_to(top)
    try:
        commit = _git(top, "rev-parse", "--verify", "--quiet", ref).decode().strip()
        commit = _git(top, "rev-parse", "--verify", "--quiet", f"{commit}^{{commit}}").decode().strip()
    except _GitFailed:
        hint = "see `git log --oneline`; a shallow clone may need `git fetch` first"
        raise NoRevision(f"there is no git revision {quoted(ref)} in {top}; {hint}") from None
    try:
        kind = _git(top, "cat-file", "-t", f"{commit}:{'/'.join(inside.parts)}").strip()
    except _GitFailed:
        raise UsageError(f"{path} is not in revision {ref}; it is newer, or had another name") from None
    scope = inside if kind == b"tree" else inside.parent
    if root is not None:
        wider = Path(os.path.realpath(root))
        if not (top / scope).is_relative_to(wider):
            raise UsageError(f"--root {root} does not hold {path}; name a folder above the deck")
        scope = wider.relative_to(top) if wider.is_relative_to(top) else Path()

    with tempfile.TemporaryDirectory(prefix="cardgen-", ignore_cleanup_errors=True) as made:
        scratch = Path(os.path.realpath(made))
        # A deck at the top of a repository is named after that folder.
        copy = scratch / "files" / top.name
        _check_out(top, commit, scope, copy, scratch / "index")
        try:
            yield find_deck(copy / inside), None if root is None else copy / scope
        except DeckError as error:
            raise DeckError(*(_placed(problem, copy, ref) for problem in error.problems)) from None
        except UsageError as error:
            raise (NotBare if isinstance(error, NotBare) else UsageError)(
                _named(str(error), copy, ref)
            ) from None


def _repository(real: Path, path: Path) -> Path:
    # The deck may be gone from the work tree, and its folder with it.
    folder = next(folder for folder in (real, *real.parents) if folder.is_dir())
    try:
        top = _git(folder, "rev-parse", "--show-toplevel")
    except _GitFailed as error:
        raise NoRevision(f"{path} has no revisions that git can read: {error}") from None
    return Path(os.path.realpath(os.fsdecode(top.rstrip(b"\r\n"))))


def _check_out(top: Path, commit: str, scope: Path, into: Path, index: Path) -> None:
    """Copies a revision's files into a folder.

    Goes through an index of its own. `git archive` would drop files marked export-ignore.
    """
    _git(top, "read-tree", commit, index=index)
    listed = _git(top, "ls-files", "--stage", "-z", "--", scope.as_posix(), index=index)
    entries = [entry.split(b"\t", 1) for entry in listed.split(b"\0") if entry]
    names = b"".join(name + b"\0" for about, name in entries if not about.startswith(_SUBMODULE))
    into.mkdir(parents=True, exist_ok=True)
    _git(top, "checkout-index", "-z", "--stdin", f"--prefix={into.as_posix()}/", index=index, given=names)
    index.unlink(missing_ok=True)
    for about, name in entries:
        folder = os.fsdecode(name)
        if about.startswith(_SUBMODULE) and (top / folder / ".git").exists():
            _check_out(top / folder, about.split()[1].decode(), Path(), into / folder, index)


def _git(folder: Path, *arguments: str, index: Path | None = None, given: bytes = b"") -> bytes:
    environment = {name: value for name, value in os.environ.items() if name not in _INHERITED}
    if index:
        environment["GIT_INDEX_FILE"] = str(index)
    settings = [word for setting in _SETTINGS for word in ("-c", f"core.{setting}")]
    command = ["git", "-C", str(folder), "--literal-pathspecs", *settings, *arguments]
    try:
        done = subprocess.run(command, input=given, capture_output=True, env=environment, check=False)
    except OSError as error:
        raise OutputError(f"cannot run git ({error.strerror}); install it to read revisions") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()
        raise _GitFailed(said[0].removeprefix("fatal: ") if said else f"git {arguments[0]} failed")
    return done.stdout


def _named(text: str, copy: Path, ref: str) -> str:
    """Renames the file in a problem of an old revision.

    The copy is gone by the time a message is read, so its files are called `REV:PATH`.
    """
    return text.replace(f"{copy}{os.sep}", f"{ref}:").replace(str(copy), f"{ref}:.")


def _placed(problem: Problem, copy: Path, ref: str) -> Problem:
    return dataclasses.replace(
        problem,
        position=problem.position._replace(file=_named(problem.file, copy, ref)),
        message=_named(problem.message, copy, ref),
        hint=_named(problem.hint, copy, ref),
    )
