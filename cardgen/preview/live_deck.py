"""Turns each save into the page's next state: the problems now, over the last cards that could be read."""

from __future__ import annotations

import json
import os
import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardgen.checks.checked import in_order
from cardgen.checks.levels import apply_levels
from cardgen.faces.face import FaceOptions
from cardgen.pipeline.checking import check_deck
from cardgen.pipeline.options import BuildOptions
from cardgen.preview.snapshot import DeckSnapshot
from cardgen.preview.state import deck_state, problem_state
from cardgen.preview.work_queue import WorkQueue
from cardgen.problems import CardgenError, DeckError, Position, Problem

# After one of these the cards are not as their designer means them. After a failed check they still are.
_UNREADABLE = ("syntax", "schema", "duplicate-key", "limit", "template")


class LiveDeck:
    """Reloads a deck at each save, and publishes its state to the page.

    `report` is given the problems of each save, once its faces have been laid out.
    """

    def __init__(
        self, path: Path, options: BuildOptions, report: Callable[[Sequence[Problem]], None]
    ) -> None:
        self.path, self.options, self._report = path, options, report
        self._home = os.getcwd()
        self.queue = WorkQueue(self._reload, self._check_layout)
        self.snapshot: DeckSnapshot | None = None
        self._deck: dict[str, Any] | None = None
        self._problems: Sequence[Problem] = ()
        self._broken = self._can_pull = False
        self._run = secrets.token_hex(4)  # tells an open page that the server was started anew
        self._snapshots = self._states = 0
        self._state = ("", b"")
        self._news = threading.Condition()

    def state(self, seen: str, patience: float) -> bytes | None:
        """Waits for another state than the one with the tag `seen`."""
        with self._news:
            is_new = self._news.wait_for(lambda: self._state[0] not in ("", seen), patience)
            return self._state[1] if is_new else None

    def _reload(self) -> None:
        self._broken, self._problems = True, ()
        self._return_home()
        try:
            checked = check_deck(
                self.path,
                root=self.options.root,
                lang=self.options.lang,
                source=self.options.source,
                proofread=self.options.proofread,
            )
            self._problems = checked.problems
            if checked.deck is not None and checked.deck.complete and not _unreadable(checked.problems):
                # Always a draft, so that a faulty card is drawn with its fault in view.
                options = FaceOptions(draft=True, jobs=self.options.jobs, cache=self.options.cache)
                snapshot = DeckSnapshot(checked.deck, self.options.print_flags, options, self.snapshot)
                self._problems = in_order([*self._problems, *apply_levels(snapshot.deck, snapshot.trial())])
                if self.snapshot is None or not _unreadable(self._problems):
                    self._deck = deck_state(snapshot.deck, snapshot.options.bleed)
                    self.snapshot, self._broken = snapshot, False
                    self._snapshots += 1
        except CardgenError as error:
            self._problems = in_order([*self._problems, *self.problems_of(error)])
        except Exception as error:
            self._problems = self.problems_of(error)
            raise
        finally:
            self._publish(settled=self._broken)

    def _return_home(self) -> None:
        """A git checkout or a sync tool may have put a new folder in place of the working one."""
        with suppress(OSError):
            if self.path.is_absolute():
                with suppress(OSError):
                    os.getcwd()
                    return
            if not os.path.samefile(os.curdir, self._home):
                os.chdir(self._home)

    def _check_layout(self) -> None:
        """Runs the stages of a build, for the faults that only layout shows."""
        if self.snapshot and not self._broken:
            try:
                found = self.snapshot.layout_problems(self.queue.give_way, self._add_unsettled)
            except CardgenError as error:
                found = self.problems_of(error)
            self._problems = in_order([*self._problems, *found])
            self._publish(settled=True)
        self._report(self._problems)

    def _add_unsettled(self, found: Sequence[Problem]) -> None:
        if not set(found) <= set(self._problems) or (self.snapshot and self.snapshot.parts):
            self._problems = in_order([*self._problems, *found])
            self._publish(settled=False)

    def problems_of(self, error: Exception) -> list[Problem]:
        if isinstance(error, DeckError):
            return list(error.problems)
        message = str(error) if isinstance(error, CardgenError) else f"cardgen failed: {error!r}"
        return [Problem("preview", message, Position(str(self.path)))]

    def _publish(self, settled: bool) -> None:
        self._states += 1
        tag = f"{self._run}-{self._states}"
        state = {
            "tag": tag,
            "edition": f"{self._run}-{self._snapshots}",
            "deck": self._deck,
            "parts": self.snapshot.parts if self.snapshot else {},
            "canPull": self._can_pull,
            "broken": self._broken,
            "settled": settled,
            "errors": sum(problem.level == "error" for problem in self._problems),
            "warnings": sum(problem.level == "warning" for problem in self._problems),
            "problems": problem_state(self._problems),
        }
        with self._news:
            self._state = tag, json.dumps(state).encode()
            self._news.notify_all()


def _unreadable(problems: Sequence[Problem]) -> bool:
    return any(problem.level == "error" and problem.rule in _UNREADABLE for problem in problems)
