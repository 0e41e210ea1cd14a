"""Prints one language of a game on every paper, in every ink and layout. Faces are laid out once an ink."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cardgen.exporters.names import safe_stem
from cardgen.faces.face import Faces, Progress
from cardgen.faces.render import face_keys
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.measures import Size
from cardgen.model.spec.printing import PAPERS, Layout, Offset
from cardgen.model.spec.release import ReleaseSpec
from cardgen.pipeline.options import BuildOptions
from cardgen.pipeline.run import Run
from cardgen.problems import DeckError, Problem
from cardgen.reprint.choosing import Choice, choose
from cardgen.sheets.settings import PrintSettings

WEB = "web-rulebook"
Copies = Sequence[tuple[Card, int]]


@dataclass(frozen=True)
class Wanted:
    papers: tuple[Size, ...]
    layouts: tuple[Layout, ...]
    inks: tuple[bool, ...]  # whether each is low ink
    omit: tuple[str, ...]

    @staticmethod
    def of(*specs: ReleaseSpec) -> Wanted:
        """Merges the specs. A later one wins, except that whatever any of them omits is left out."""
        given = {key: value for spec in specs for key, value in spec if value is not None}
        papers = (
            paper.turned() if paper.width > paper.height else paper for paper in given.get("papers", ())
        )
        return Wanted(
            tuple(dict.fromkeys(papers)) or (PAPERS["a4"], PAPERS["letter"]),
            tuple(dict.fromkeys(given.get("layouts", ("duplex", "fold")))),
            given.get("low_ink", (False, True)),
            tuple(part for spec in specs for part in spec.omit or ()),
        )


@dataclass(frozen=True)
class Printable:
    """One PDF of the release."""

    name: str  # within the language's folder
    part: str
    paper: Size
    sheets: int
    low_ink: bool = False
    layout: str = ""  # empty where its sides need no care
    update: bool = False


@dataclass
class Contents:
    deck: Deck
    files: dict[str, bytes] = field(default_factory=dict)
    printables: list[Printable] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faces: Faces | None = None
    update: Choice | None = None
    flip: str = "long"
    has_boards: bool = False
    has_standees: bool = False


def paper_name(paper: Size) -> str:
    return paper.name or str(paper).replace(" ", "")


class Printer:
    def __init__(self, deck: Deck, wanted: Wanted, options: BuildOptions, progress: Progress) -> None:
        self.deck, self.wanted, self.options, self.progress = deck, wanted, options, progress
        self.contents, self.stem = Contents(deck), safe_stem(deck.name, "deck")
        given = {name: value for name, value in deck.spec.print if value is not None}
        # An offset suits one printer alone, wherever it was written down.
        self.usual = replace(PrintSettings(**given), offset=Offset())
        self.contents.flip = self.usual.flip

    def printed(self, checked: Sequence[Problem]) -> Contents:
        """Raises DeckError."""
        omit, contents = self.wanted.omit, self.contents
        forms = [
            form
            for form in ("rulebook", "rulesheet")
            if form not in omit or (form == "rulebook" and "web" not in omit)
        ]
        contents.problems = list(checked)
        for low_ink in self.wanted.inks:
            is_first = contents.faces is None
            parts = (
                "cards",
                *[part for part in ("pieces",) if part not in omit],
                *(forms if is_first else ()),
            )
            settings = replace(self.usual, low_ink=low_ink, layout="duplex")
            run = Run(
                self.deck,
                settings,
                replace(self.options, only=parts, since=None),
                self.progress,
                contents.problems,
            )
            contents.faces = contents.faces or run.faces()
            if is_first and self.options.since is not None:
                self._choose_update(run)
            for paper in self.wanted.papers:
                self._on_paper(run, replace(settings, paper=paper), is_first)
            contents.problems = list(dict.fromkeys(run.problems))
        return contents

    def _choose_update(self, run: Run) -> None:
        cards = self.deck.printed + self.deck.printed_pieces
        with run.stage():
            keys = face_keys(self.deck, cards, run.face_options)
            self.contents.update = choose(self.deck, cards, keys, self.options, run.face_options, backs=True)
        self.contents.notes += self.contents.update.notes

    def _add(
        self,
        part: str,
        pdf: bytes,
        sheets: int,
        settings: PrintSettings,
        layout: str = "",
        update: bool = False,
    ) -> None:
        paper = paper_name(settings.paper)
        ink = ["low-ink" if settings.low_ink else "colour"] if part not in ("rulebook", "rulesheet") else []
        words = [self.stem, "changed" * update, part, paper, *ink, layout]
        name = f"{'update/' * update}{paper}/{'-'.join(filter(None, words))}.pdf"
        self.contents.files[name] = pdf
        self.contents.printables.append(
            Printable(name, part, settings.paper, sheets, settings.low_ink, layout, update)
        )

    def _on_paper(self, run: Run, settings: PrintSettings, is_first: bool) -> None:
        deck, update = self.deck, self.contents.update
        for is_update in (False, True)[: 1 + bool(update)]:
            cards: Copies = update.copies if update and is_update else [(c, c.count) for c in deck.printed]
            pieces: Copies = (
                update.pieces if update and is_update else [(p, p.count) for p in deck.printed_pieces]
            )
            self._sheets(run, settings, "cards", cards, is_update)
            if "pieces" not in self.wanted.omit:
                self._sheets(run, settings, "pieces", pieces, is_update)
        run.printed_as(settings)
        if "scorepad" not in self.wanted.omit and (pads := run.score_pad()):
            self._add("scorepad", pads.pdf, pads.sheets, settings)
        if "box" not in self.wanted.omit and deck.copies:
            self._box(run, settings)
        if is_first and run.rule_forms:
            self._rules(run, settings)

    def _sheets(self, run: Run, settings: PrintSettings, part: str, copies: Copies, is_update: bool) -> None:
        two_sided = any(card.back is not None and not card.stands for card, _ in copies)
        for layout in (self.wanted.layouts if two_sided else ("fronts",)) if copies else ():
            run.printed_as(replace(settings, layout=layout))
            if part == "cards":
                sheets = run.sheets(copies, web_page=False)
                self._add(part, sheets.files["cards.pdf"], sheets.sheets, settings, layout, is_update)
            else:
                pieces = run.pieces(copies)
                self._add(part, pieces.pdf, pieces.sheets, settings, layout, is_update)
                self.contents.has_boards |= pieces.has_boards
                self.contents.has_standees |= pieces.has_standees

    def _box(self, run: Run, settings: PrintSettings) -> None:
        """Adds the box. One that does not fit this paper is only a warning, and is left out."""
        import pypdfium2

        from cardgen.faces.pictures import PDFIUM

        try:
            pdf = run.box()
        except DeckError as error:
            unfit = [problem for problem in error.problems if problem.level == "error"]
            if any(problem.rule != "paper" for problem in unfit):
                raise
            hint = "to leave it out and say no more, write `release: {omit: [box]}`"
            run.problems += [replace(problem, level="warning", hint=hint) for problem in unfit]
            return
        with PDFIUM, pypdfium2.PdfDocument(pdf) as document:
            self._add("box", pdf, len(document), settings)

    def _rules(self, run: Run, settings: PrintSettings) -> None:
        rules = run.rules()
        for name, data in rules.files.items():
            form = name.removesuffix(".pdf")
            if form in ("rulebook", "rulesheet"):
                if form not in self.wanted.omit:
                    self._add(form, data, rules.pages[name], settings)
            elif "web" not in self.wanted.omit:
                self.contents.files[f"{WEB}/{name}"] = data
