"""What every form of one deck's rules draws on, and the problems that they meet."""

from __future__ import annotations

from cardgen.assets.store import AssetStore
from cardgen.faces.face import Faces
from cardgen.model.deck import Deck
from cardgen.problems import Problem
from cardgen.rulebook.figures.drawing import FigureWriter
from cardgen.rulebook.outline import Outline
from cardgen.rulebook.templates import Templates
from cardgen.rulebook.writer import FaceSource, Writer
from cardgen.text.labels import label_problems


class Rulebook:
    def __init__(self, deck: Deck, faces: Faces, *, cache: bool, low_ink: bool, draft: bool) -> None:
        self.deck, self.faces = deck, faces
        self.cache, self.low_ink, self.draft = cache, low_ink, draft
        self.store = AssetStore(deck, cache=cache)
        self.outline = Outline(deck)
        self.templates = Templates(deck, self.store)
        self._writers: list[Writer] = []

    def writer(self, source: FaceSource, medium: str) -> Writer:
        self._writers.append(FigureWriter(self.outline, self.faces, self.store, source, medium))
        return self._writers[-1]

    @property
    def problems(self) -> list[Problem]:
        met = [problem for writer in self._writers for problem in writer.problems]
        return [*label_problems(self.deck), *self.outline.problems, *met, *self.store.problems]
