"""Turns a checked deck into the files of each part, in memory."""

from __future__ import annotations

import importlib
from functools import cache, partial
from typing import TYPE_CHECKING

from cardgen.faces.templates import FaceTemplates
from cardgen.output.cut_proofs import cut_proofs
from cardgen.output.fingerprints import hashed
from cardgen.output.parts import BuiltParts, Part
from cardgen.pipeline.run import Run
from cardgen.problems import CardgenError, plural
from cardgen.reprint import manifest
from cardgen.reprint.choosing import choose, selected
from cardgen.reprint.manifest import FaceKeys
from cardgen.support.workers import has_idle_helper, prepare_helpers
from cardgen.weasy.book_layout import load_hyphenation

if TYPE_CHECKING:
    from cardgen.rulebook.formats import RuleFiles

_BOARDS = "Cut a board's sheets at their marks, and glue each on the marked strips of those before it."
_STANDEES = "Fold a standee on its dashed lines, and glue one flap on the other to make its base."


def _load_ahead(run: Run) -> None:
    """Loads the modules, templates and fonts that the later stages need, whatever the faces are."""
    from cardgen.output.index_page import index_template
    from cardgen.sheets.html_sheets import sheets_template
    from cardgen.sheets.text_line import plain_font, registered

    for name in (
        "filelock",
        "cardgen.sheets.printing",
        "cardgen.sheets.pdf_sheets",
        "cardgen.tasks.build_folder",
    ):
        importlib.import_module(name)
    if not run.options.folder(run.deck.path).exists():  # later builds mostly find their sheets in the cache
        importlib.import_module("cardgen.sheets.drawing")
    index_template()
    sheets_template()
    registered(plain_font())
    if run.rule_forms:
        from cardgen.rulebook.templates import compile_built_in

        for name in ("cardgen.rulebook.formats", "cardgen.faces.pictures", "PIL.JpegImagePlugin"):
            importlib.import_module(name)
        compile_built_in()


class PartBuilder:
    """Makes the files of each part that is asked for. It lays out the faces at once."""

    def __init__(self, run: Run, fingerprint: str) -> None:
        self.run, self.deck, self.options, self.made = run, run.deck, run.options, BuiltParts()
        cards = selected(self.deck, self.options.select)
        if self.options.since is not None and "pieces" in self.options.parts:
            cards += self.deck.printed_pieces
        self.faces = run.faces(partial(_load_ahead, run))
        with run.stage():
            self._keys = self._face_keys()
            self.deck_hash = hashed(fingerprint, self._keys)
            self.choice = choose(
                self.deck, cards, self._keys, self.options, run.face_options, run.settings.needs_backs
            )

    def make(self) -> None:
        if self.run.rule_forms and has_idle_helper():
            prepare_helpers(load_hyphenation, self.deck.lang, most=1)
            self._add_rules(self._rules_beside_sheets())
        else:
            self._sheets()
            if self.run.rule_forms:
                self._add_rules(self.run.rules())
        if self.run.wants_box:
            self._box()

    def _rules_beside_sheets(self) -> RuleFiles:
        """Makes the sheets while a helper lays out the book. A fault in the sheets is still told first."""

        @cache
        def fault_of_sheets() -> CardgenError | None:
            try:
                self._sheets()
            except CardgenError as fault:
                return fault
            return None

        try:
            rules = self.run.rules(meanwhile=fault_of_sheets)
        except CardgenError as fault_of_rules:
            raise fault_of_sheets() or fault_of_rules from None
        if fault := fault_of_sheets():
            raise fault
        return rules

    def _sheets(self) -> None:
        if "cards" in self.options.parts and self.choice.copies:
            self._cards(self.options.partial or "cards")
        if "pieces" in self.options.parts:
            self._pieces()
        if "scorepad" in self.options.parts and (pads := self.run.score_pad()):
            about = f"{plural(pads.copies, 'pad')} on a sheet"
            self.made.add(
                Part("scorepad", ("scorepad.pdf",), self.deck_hash, about), {"scorepad.pdf": pads.pdf}
            )

    def _face_keys(self) -> FaceKeys:
        """What `face_keys` gives, without running the template of each laid-out face a second time."""
        templates = FaceTemplates(self.deck, self.run.face_options)
        keys = {}
        for card in self.deck.printed + self.deck.printed_pieces:
            front, back = self.faces.keys.get(card.id) or (templates.print_key(card), None)
            if back is None and (marked_up := templates.back(card)):
                back = marked_up.key
            keys[card.id] = (front, back)
        return keys

    def _cards(self, name: str) -> None:
        deck, copies = self.deck, self.choice.copies
        sheets = self.run.sheets(copies)
        renamed = {"cards.pdf": f"{name}.pdf", "cards.html": f"{name}.html"}
        files = {renamed.get(file, file): data for file, data in sheets.files.items()}
        if name == "cards":
            files[manifest.NAME] = manifest.manifest_bytes(
                deck, self._keys, self.run.face_options, sheets.sheets
            )
        files |= cut_proofs(deck)
        total = sum(count for _, count in copies)
        more = (
            sum(count * len(self.faces.in_print(c, self.run.settings.needs_backs)) for c, count in copies)
            - total
        )
        further = f" and {plural(more, 'further card')}" if more else ""
        about = f"{plural(total, 'card')}{further} on {plural(sheets.sheets, 'sheet')}"
        self.made.add(
            Part(name, tuple(files), self.deck_hash, about, sheets.sheets, tuple(sheets.advice)), files
        )

    def _pieces(self) -> None:
        changed = self.options.since is not None
        copies = (
            self.choice.pieces if changed else [(piece, piece.count) for piece in self.deck.printed_pieces]
        )
        if copies:
            name, sheets = "pieces-changed" if changed else "pieces", self.run.pieces(copies)
            about = f"{plural(sheets.copies, 'piece')} on {plural(sheets.sheets, 'sheet')}"
            advice = [_BOARDS] * sheets.has_boards + [_STANDEES] * sheets.has_standees
            part = Part(name, (f"{name}.pdf",), self.deck_hash, about, advice=tuple(advice))
            self.made.add(part, {f"{name}.pdf": sheets.pdf})

    def _add_rules(self, rules: RuleFiles) -> None:
        for form in self.run.rule_forms:
            if (pdf := f"{form}.pdf") in rules.files:
                # Whatever is not a PDF belongs to the web rulebook.
                web = [name for name in rules.files if form == "rulebook" and not name.endswith(".pdf")]
                files = {name: rules.files[name] for name in (pdf, *web)}
                self.made.add(
                    Part(form, tuple(files), self.deck_hash, plural(rules.pages[pdf], "page")), files
                )

    def _box(self) -> None:
        files = {"box.pdf": self.run.box()}
        about = f"for {plural(self.deck.copies, 'sleeved card' if self.run.settings.sleeves else 'card')}"
        self.made.add(Part("box", tuple(files), self.deck_hash, about), files)
