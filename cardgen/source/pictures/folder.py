"""Turns a folder of finished pictures into cards: it pairs fronts with backs, and reads counts and piles."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from cardgen import limits
from cardgen.problems import DeckError, Level, Position, Problem, plural, quoted
from cardgen.source import bounds
from cardgen.source.lists.card_list import CardList
from cardgen.source.lists.reading import listed
from cardgen.source.pictures.exported import export_list, exported_cards
from cardgen.source.pictures.listing import files_in, is_card_picture
from cardgen.source.pictures.names import Named, Side, name_key, read_name, without_side
from cardgen.source.pictures.rows import found_face, row_of, unmarked
from cardgen.source.values import Map, Scalar

_SIDE_FOLDERS: dict[str, Side] = {
    **dict.fromkeys(("front", "fronts", "face", "faces", "card fronts"), "front"),
    **dict.fromkeys(("back", "backs", "double sided", "card backs"), "back"),
}
_ANY_CARD = {
    "",
    "card",
    "cards",
    "global",
    "default",
    "common",
    "shared",
    "generic",
    "all",
    "deck",
    "0",
    "00",
}
# These are passed over where a finished picture has the same name.
_SOURCE_FILES = (".svg", ".psd", ".heic", ".heif")
_OTHER_ART = (".pdf", ".xcf", ".ai", ".eps", ".kra", ".afphoto", ".afdesign", ".jxl", ".tga", ".jp2", ".psb")


@dataclass(eq=False)
class _Picture:
    file: Path
    pile: tuple[str, ...]  # its subfolders, less those that only name a side
    named: Named

    @property
    def place(self) -> tuple[tuple[str, ...], str]:
        return self.pile, self.named.key


def folder_cards(
    folder: Path, home: Path, at: Position, face_bleed: str | None, problems: list[Problem]
) -> CardList:
    """Reads a folder of pictures as cards. Raises DeckError.

    Names of pictures start from `home`, and `at` is where the folder is named.
    """
    if file := export_list(folder):
        return exported_cards(file, home, face_bleed, problems)
    return _Folder(folder, home, at, face_bleed, problems).cards()


class _Folder:
    def __init__(
        self, folder: Path, home: Path, at: Position, face_bleed: str | None, problems: list[Problem]
    ) -> None:
        self.folder, self.home, self.at, self.face_bleed, self.problems = (
            folder,
            home,
            at,
            face_bleed,
            problems,
        )
        self.name = name_key(Path(os.path.abspath(folder)).name)
        self.shared: dict[tuple[str, ...], _Picture] = {}  # by pile
        self.by_start: list[_Picture] = []  # `hero_back` serves `hero_1` and `hero_2`
        self._backs: dict[_Picture, Map] = {}

    def _say(self, level: Level, message: str, hint: str = "", file: Path | None = None) -> None:
        self.problems.append(Problem("list", message, Position(str(file)) if file else self.at, hint, level))

    def _label(self, file: Path) -> str:
        return quoted(file.relative_to(self.folder).as_posix())

    def cards(self) -> CardList:
        pictures = self._pictures()
        _tell_numbers_from_counts(pictures)
        self._settle_doubts(pictures)
        fronts = [picture for picture in pictures if picture.named.side != "back"]
        if not fronts:
            message = f"this folder holds {'only backs' if pictures else 'no pictures'}"
            raise DeckError(Problem("list", message, self.at, "put a picture of each card's front in it"))
        own = self._pair(fronts, [picture for picture in pictures if picture.named.side == "back"])
        backs = {front: own.get(front) or self._shared_back(front) for front in fronts}
        cards = CardList(self.at, [self._row(front, back) for front, back in backs.items()])
        if any(front.pile for front in fronts):
            cards.piles = [Scalar(" ".join(front.pile), self.at, True) for front in fronts]
        self._report(backs, own)
        return cards

    def _pictures(self) -> list[_Picture]:
        try:
            files = list(files_in(self.folder))
        except OSError as error:
            message = f"cannot read the folder {error.filename}: {error.strerror}"
            raise DeckError(Problem("missing-file", message, self.at, "check its permissions")) from None
        if len(files) > 3 * limits.DISTINCT_CARDS:
            raise bounds.too_long(self.at)
        finished = {
            f.with_suffix("") for f in files if is_card_picture(f) and f.suffix.lower() not in _SOURCE_FILES
        }
        twins = {
            f
            for f in files
            if f.suffix.lower() in (*_SOURCE_FILES, *_OTHER_ART) and f.with_suffix("") in finished
        }
        if skipped := [self._label(file) for file in files if file in twins]:
            self._say("note", f"passed over {listed(skipped, 4)}, for the finished picture of the same name")
        if others := [self._label(f) for f in files if f.suffix.lower() in _OTHER_ART and f not in twins]:
            self._say("note", f"passed over {listed(others, 4)}", "to print one as a card, save it as a PNG")
        return [self._picture(file) for file in files if is_card_picture(file) and file not in twins]

    def _picture(self, file: Path) -> _Picture:
        folders = file.relative_to(self.folder).parts[:-1]
        sides = [_SIDE_FOLDERS[name_key(part)] for part in folders if name_key(part) in _SIDE_FOLDERS]
        named = read_name(file.stem)
        if sides and (named.side != sides[-1] or (named.doubtful and " " in file.stem)):
            named = replace(without_side(file.stem), side=sides[-1])
        named = replace(named, doubtful=False) if sides else named
        pile = tuple(part for part in folders if name_key(part) not in _SIDE_FOLDERS)
        return _Picture(file, pile, named)

    def _is_for_any_card(self, back: _Picture) -> bool:
        return back.named.key in (*_ANY_CARD, self.name, *map(name_key, back.pile))

    def _settle_doubts(self, pictures: list[_Picture]) -> None:
        """`Fight Back` is a card, unless there is a `Fight` whose back it can be."""
        fronts = {picture.place for picture in pictures if picture.named.side != "back"}
        backs = {picture.place for picture in pictures if picture.named.side == "back"}
        for picture in [picture for picture in pictures if picture.named.doubtful]:
            is_back = picture.named.side == "back"
            if is_back and (self._is_for_any_card(picture) or picture.named.key.isdigit()):
                continue
            if picture.place not in (fronts if is_back else backs):
                picture.named = without_side(picture.file.stem)
                if is_back:
                    message = (
                        f"{self._label(picture.file)} is read as a card, since it is the back of no other"
                    )
                    self._say("note", message, "if it is the back of all the cards, rename it to back")

    def _pair(self, fronts: list[_Picture], backs: list[_Picture]) -> dict[_Picture, _Picture]:
        """Gives the backs that belong to one front each, and keeps the others as shared ones."""
        by_place = defaultdict(list)
        for front in fronts:
            by_place[front.place].append(front)
        own = {front: front for front in fronts if front.named.side == "both"}
        left = []
        for back in backs:
            if back.place not in by_place or (not back.named.key and len(fronts) > 1):
                left.append(back)
            for front in by_place.get(back.place, ()) if back not in left[-1:] else ():
                if own.setdefault(front, back) is not back:
                    self._clash(own[front], back, self._label(front.file))
        for back in sorted(left, key=lambda back: not self._is_for_any_card(back)):
            bare = [f for f in fronts if f not in own and f.pile[: len(back.pile)] == back.pile]
            alone = sum(other.pile == back.pile for other in left) == 1
            # Among numbered pairs, a number without its front has lost it.
            lone_deck_back = alone and bare and not (own and re.search(r"\d$", back.named.key))
            if self._is_for_any_card(back):
                if self.shared.setdefault(back.pile, back) is not back:
                    self._clash(self.shared[back.pile], back, "the cards")
            elif any(_starts_with(front, back) for front in bare):
                self.by_start.append(back)
            elif lone_deck_back:
                self.shared[back.pile] = back
            else:
                hint = (
                    f"add a front named {back.named.name}; or, if the other cards share it, rename it to back"
                )
                self._say("error", f"{self._label(back.file)} is a back with no front", hint, back.file)
        return own

    def _clash(self, first: _Picture, second: _Picture, of: str) -> None:
        message = f"{self._label(first.file)} and {self._label(second.file)} are both the back of {of}"
        self._say("error", message, "take one of them out of the folder", second.file)

    def _shared_back(self, front: _Picture) -> _Picture | None:
        if named := [back for back in self.by_start if _starts_with(front, back)]:
            return max(named, key=lambda back: len(back.named.key))
        piles = (front.pile[:depth] for depth in range(len(front.pile), -1, -1))
        return next((self.shared[pile] for pile in piles if pile in self.shared), None)

    def _name(self, file: Path) -> str:
        return Path(os.path.relpath(file, self.home)).as_posix()

    def _row(self, front: _Picture, back: _Picture | None) -> Map:
        at = Position(str(front.file))
        if back and back not in self._backs:
            self._backs[back] = row_of(
                Position(str(back.file)), face=self._name(back.file), face_bleed=self.face_bleed
            )
        return row_of(
            at,
            name=front.named.name or front.file.stem,
            count=None if front.named.count is None else str(front.named.count),
            face=found_face(self._name(front.file), at),
            face_bleed=self.face_bleed,
            back=self._backs[back] if back else None,
            lint=unmarked(at) if front.pile and back and back.named.key == front.named.key else None,
        )

    def _report(self, backs: dict[_Picture, _Picture | None], own: dict[_Picture, _Picture]) -> None:
        parts = []
        if own:
            pairs = [
                f"{self._label(front.file)} with {self._label(back.file)}" for front, back in own.items()
            ]
            parts.append(f"paired {listed(pairs, 3)}")
        shared = [back for front, back in backs.items() if front not in own]
        for back in dict.fromkeys(shared):
            cards = plural(shared.count(back), "card")
            parts.append(
                f"{self._label(back.file)} is the back of {cards}"
                if back
                else f"no picture is the back of {cards}"
            )
        if counts := [
            f"{f.named.count} of {self._label(f.file)}" for f in backs if f.named.count is not None
        ]:
            parts.append(f"counted {listed(counts, 40)}")
        if piles := [quoted(" ".join(pile)) for pile in dict.fromkeys(front.pile for front in backs) if pile]:
            parts.append(f"each subfolder is a pile: {listed(piles)}")
        self._say("note", f"read {plural(len(backs), 'card')} from pictures; {'; '.join(parts)}")
        used = set(backs.values())
        if idle := [self._label(back.file) for back in self.shared.values() if back not in used]:
            self._say("note", f"no card needs the back {listed(idle)}")


def _starts_with(front: _Picture, back: _Picture) -> bool:
    """Whether the back is named for the front's pile, or for the first words of its name."""
    key, inside = back.named.key, front.pile[: len(back.pile)] == back.pile
    starts = re.match(rf"{re.escape(key)}(?: |(?<!\d)\d)", front.named.key)
    return inside and bool(starts or key in map(name_key, front.pile))


def _tell_numbers_from_counts(pictures: list[_Picture]) -> None:
    """`orc_front_3` is three orcs, but beside `orc_front_4` it is the third of several."""
    numbers = defaultdict(set)
    for picture in pictures:
        if picture.named.number:
            numbers[picture.place, picture.named.side].add(picture.named.number)
    series = {place for (place, _), found in numbers.items() if len(found) > 1 or min(found).startswith("0")}
    for picture in [picture for picture in pictures if picture.named.number]:
        named = picture.named
        if picture.place in series or named.count is not None or int(named.number) > 99:
            picture.named = replace(named, name=f"{named.name} {named.number}")
        else:
            picture.named = replace(named, count=int(named.number))
