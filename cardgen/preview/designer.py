"""Answers the Design view, on the work queue's thread."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardgen.preview.design.describing import Data, described
from cardgen.preview.design.saving import Change, Conflict, History, Refused, on_disk, version_of
from cardgen.preview.live_deck import LiveDeck
from cardgen.source.options import NO_OPTIONS


class Designer:
    def __init__(self, live: LiveDeck) -> None:
        self.live, self.history = live, History()
        self._bare = live.path, live.options

    def side(self, card_id: str, back: bool) -> Data | None:
        live = self.live
        if live.snapshot is None or (card := live.snapshot.cards.get(card_id)) is None:
            return None
        done, undone = self.history.done, self.history.undone
        return described(live.snapshot.templates, card, back) | {
            "edition": live.edition,
            "key": live.snapshot.keys([(card_id, back)])[0],
            "seen": live.snapshot.versions,
            "readOnly": live.read_only,
            "undo": done[-1].label if done else None,
            "redo": undone[-1].label if undone else None,
        }

    def change(self, asked: Mapping[str, Any]) -> Data:
        """Raises Refused, and has then written nothing."""
        live, do = self.live, asked["do"]
        if do in ("undo", "redo"):
            change = self.history.undo() if do == "undo" else self.history.redo()
        else:
            self.history.make(change := self._change(asked))
        if change.new_deck and do == "undo":
            live.path, live.options = self._bare
        elif change.new_deck:
            live.path, live.options = change.new_deck, replace(live.options, source=NO_OPTIONS)
        now = change.before if do == "undo" else change.after
        folder = Path(os.path.realpath(live.path.parent))
        names = {path: Path(os.path.relpath(os.path.realpath(path), folder)).as_posix() for path in now}
        saved = {
            names[path]: version_of(now[path]) for path in now if change.before[path] != change.after[path]
        }
        decks = {
            os.path.realpath(path)
            for path in (live.path, *(live.snapshot.deck.files if live.snapshot else ()))
        }
        live.saved(
            not change.new_deck
            and not any(names[path] in saved and os.path.realpath(path) in decks for path in now)
        )
        return {"notice": "" if do == "undo" else change.notice, "saved": saved}

    def _change(self, asked: Mapping[str, Any]) -> Change:
        from cardgen.preview.design.changes import Changes, deck_beside

        live, do = self.live, asked["do"]
        if (snapshot := live.snapshot) is None:
            raise Refused("The deck cannot be read. Mend it in your editor first.")
        deck = snapshot.deck
        if do == "write-deck" and deck.bare and live.path == self._bare[0]:
            return deck_beside(live.path, live.options.source)
        changes = Changes(snapshot.templates, str(asked.get("label", "the last change")))
        # The page's lines and indexes hold only for the files as it saw them.
        for name, path in changes.files.items():
            changes.change.before[path] = changes.change.after[path] = data = on_disk(path)
            if not asked["seen"].get(name) == snapshot.versions.get(name) == version_of(data):
                raise (
                    Conflict(path)
                    if not live.broken
                    else Refused(
                        f"{path.name} has an error now, so nothing was saved. Undo, or mend the file."
                    )
                )
        if do == "edit":
            for edit in asked["edits"]:
                changes.edit(edit)
        elif do == "focus":
            changes.focus(snapshot.cards[asked["card"]], asked["point"])
        elif do == "start-layers":
            changes.start_layers(snapshot.cards[asked["card"]], asked["back"], asked.get("picture"))
        else:
            raise Refused(
                "This deck has a deck file already." if do == "write-deck" else "This is no change."
            )
        return changes.change
