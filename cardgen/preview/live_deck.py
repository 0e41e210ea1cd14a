"""Turns each save into the page's next state: the problems now, over the last cards that could be read."""

from __future__ import annotations

import json
import os
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardgen.checks.checked import Checked, in_order
from cardgen.checks.levels import apply_levels
from cardgen.faces.face import FaceOptions
from cardgen.faces.layers.reading import is_layer_file
from cardgen.pipeline.checking import check_deck
from cardgen.pipeline.options import BuildOptions
from cardgen.preview.design.own_files import versions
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
        self,
        path: Path,
        options: BuildOptions,
        report: Callable[[Sequence[Problem]], None],
        read_only: bool = False,
    ) -> None:
        self.read_only = read_only
        self.path, self.options, self._report = path, options, report
        self._checked: Checked | None = None
        self._must_read = self._check_is_due = False
        self._home = os.getcwd()
        self.queue = WorkQueue(self._reload, self._check_layout)
        self.snapshot: DeckSnapshot | None = None
        self._deck: dict[str, Any] | None = None
        self._problems: Sequence[Problem] = ()
        self.broken = self._can_pull = False
        self._run = secrets.token_hex(4)  # tells an open page that the server was started anew
        self._snapshots = self._states = 0
        self._state = ("", b"")
        self._news = threading.Condition()

    @property
    def edition(self) -> str:
        """Names the reading of the deck that is shown."""
        return f"{self._run}-{self._snapshots}"

    def state(self, seen: str, patience: float) -> bytes | None:
        """Waits for another state than the one with the tag `seen`."""
        with self._news:
            is_new = self._news.wait_for(lambda: self._state[0] not in ("", seen), patience)
            return self._state[1] if is_new else None

    def _reload(self) -> None:
        self.broken, self._problems = True, ()
        self._return_home()
        started = time.time_ns()
        try:
            checked = self._latest_check()
            self._problems = checked.problems
            if checked.deck is not None and checked.deck.complete and not _unreadable(checked.problems):
                # Always a draft, so that a faulty card is drawn with its fault in view.
                options = FaceOptions(draft=True, jobs=self.options.jobs, cache=self.options.cache)
                snapshot = DeckSnapshot(checked.deck, self.options.print_flags, options, self.snapshot)
                self._problems = in_order([*self._problems, *apply_levels(snapshot.deck, snapshot.trial())])
                if self.snapshot is None or not _unreadable(self._problems):
                    snapshot.versions = versions(snapshot.deck, started)
                    self._deck = deck_state(snapshot.deck, snapshot.options.bleed)
                    self.snapshot, self.broken = snapshot, False
                    self._snapshots += 1
        except CardgenError as error:
            self._problems = in_order([*self._problems, *self.problems_of(error)])
        except Exception as error:
            self._problems = self.problems_of(error)
            raise
        finally:
            self._publish(settled=self.broken)

    def saved(self, only_layers: bool = False) -> None:
        """Asks for a reload. After a change to layers alone, the cards are drawn before the check."""
        if not only_layers:
            self._must_read = True
        self.queue.saved()

    def _check(self) -> Checked:
        options = self.options
        return check_deck(
            self.path,
            root=options.root,
            lang=options.lang,
            source=options.source,
            proofread=options.proofread,
        )

    def _latest_check(self) -> Checked:
        last = self._checked
        must_read, self._must_read, self._checked = self._must_read, False, None
        self._check_is_due = not must_read and last is not None and last.ok
        self._checked = last if last and self._check_is_due else self._check()
        return self._checked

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
        if self._check_is_due and self._checked:
            self._check_is_due, outdated, self._checked = False, set(self._checked.problems), self._check()
            self._problems = in_order(
                [*(p for p in self._problems if p not in outdated), *self._checked.problems]
            )
        if self._can_pull != (can_pull := self._has_addresses()):
            self._can_pull = can_pull
            self._publish(settled=self.broken)
        if self.snapshot and not self.broken:
            try:
                found = self.snapshot.layout_problems(self.queue.give_way, self._add_unsettled)
            except CardgenError as error:
                found = self.problems_of(error)
            self._problems = in_order([*self._problems, *found])
            self._publish(settled=True)
        self._report(self._problems)

    def _has_addresses(self) -> bool:
        """Whether there is anything to pull. Asking reads the deck again, so a quick search comes first."""
        if self.snapshot and not self.broken:
            deck = self.snapshot.deck
            sides = (side for card in deck.cards for side in (card.source, card.back_source))
            if not any(
                "://" in repr(values) or "downloads/" in repr(values) for values in (deck.tree, *sides)
            ):
                return False
        from cardgen.tasks.pull import has_addresses

        return not self.read_only and has_addresses(self.path, self.options.root)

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
            "edition": self.edition,
            "deck": self._deck,
            "parts": self.snapshot.parts if self.snapshot else {},
            "canPull": self._can_pull,
            "broken": self.broken,
            "settled": settled,
            "errors": sum(problem.level == "error" for problem in self._problems),
            "warnings": sum(problem.level == "warning" for problem in self._problems),
            "problems": problem_state(self._problems),
        }
        with self._news:
            self._state = tag, json.dumps(state).encode()
            self._news.notify_all()


def _unreadable(problems: Sequence[Problem]) -> bool:
    """A slip in a layer leaves the other layers whole, and the Design view must stay able to mend it."""
    errors = (problem for problem in problems if problem.level == "error" and problem.rule in _UNREADABLE)
    return any(problem.rule != "template" or not is_layer_file(problem.file) for problem in errors)
