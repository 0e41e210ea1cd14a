"""Turns a checked deck into the files of each part, in memory. A part's stage is imported when needed."""

from __future__ import annotations

import importlib
from collections.abc import Collection, Sequence
from dataclasses import replace

from cardgen.checks.checked import in_order
from cardgen.checks.levels import apply_levels
from cardgen.faces.face import FaceOptions, Faces, Progress
from cardgen.faces.render import render_faces
from cardgen.faces.templates import FaceTemplates
from cardgen.model.deck import Deck
from cardgen.output.fingerprints import deck_fingerprint, hashed
from cardgen.output.parts import BuiltParts, Part
from cardgen.pipeline.options import RULE_FORMS, BuildOptions
from cardgen.problems import DeckError, Problem, has_errors, plural
from cardgen.reprint import manifest
from cardgen.reprint.choosing import choose, selected
from cardgen.reprint.manifest import FaceKeys
from cardgen.sheets.settings import PrintSettings


def has_rules(deck: Deck) -> bool:
    return bool(deck.rules or deck.faq or deck.glossary)


def face_problems(deck: Deck, faces: Faces) -> list[Problem]:
    """A card with a count of 0 is only pictured in the rules, so its faults stop no print."""
    unprinted = {card.id for card in deck.cards if not card.count}
    return [
        replace(p, level="warning") if p.card in unprinted and p.level == "error" else p
        for p in faces.problems
    ]


def _load_sheets() -> None:
    """Whatever the sheets and the index need that does not depend on the faces."""
    from cardgen.output.index_page import index_template
    from cardgen.sheets.html_sheets import sheets_template
    from cardgen.sheets.text_line import plain_font, registered

    for name in ("sheets.printing", "sheets.pdf_sheets", "tasks.build_folder"):
        importlib.import_module(f"cardgen.{name}")
    index_template()
    sheets_template()
    registered(plain_font())


class PartBuilder:
    """Lays out the faces at once. Raises DeckError, with every problem so far, at the first error."""

    def __init__(
        self,
        deck: Deck,
        options: BuildOptions,
        settings: PrintSettings,
        progress: Progress,
        problems: Sequence[Problem],
    ) -> None:
        self.deck, self.options, self.settings, self.progress = deck, options, settings, progress
        self.problems, self.made = list(problems), BuiltParts()
        self._forms = [form for form in options.parts if form in RULE_FORMS] if has_rules(deck) else []
        self._wants_box = "box" in options.parts and deck.copies > 0
        self._backs = settings.needs_backs or bool(self._forms) or self._wants_box
        self._face_options = FaceOptions(
            settings.face_bleed, settings.low_ink, options.draft, jobs=options.jobs, cache=options.cache
        )
        cards = selected(deck, options.select)
        pictured = deck.cards if self._forms else deck.printed
        self.faces = render_faces(deck, pictured, self._face_options, progress, self._backs, _load_sheets)
        self._report(face_problems(deck, self.faces))
        self._keys = self._face_keys()
        self.deck_hash = hashed(deck_fingerprint(deck), self._keys)
        self.choice = choose(deck, cards, self._keys, options, self._face_options, settings.needs_backs)

    def make(self) -> None:
        if "cards" in self.options.parts and self.choice.copies:
            self._cards(self.options.partial or "cards")
        if self._forms:
            self._rules()
        if self._wants_box:
            self._box()

    def _report(self, found: Collection[Problem]) -> None:
        self.problems += apply_levels(self.deck, found, self.options.draft)
        if has_errors(self.problems):
            raise DeckError(*in_order(self.problems))

    def _face_keys(self) -> FaceKeys:
        """What `face_keys` gives, without running the template of each laid-out face a second time."""
        templates = FaceTemplates(self.deck, self._face_options)
        keys = {}
        for card in self.deck.printed:
            # A rule card may have been parted in two since its key was made.
            whole = templates.template_of(card.fields) != "rules"
            front = self.faces.fronts[card.id] if whole else templates.front(card)
            back = self.faces.backs.get(card.id) if whole and self._backs else templates.back(card)
            keys[card.id] = (front.key, back.key if back else None)
        return keys

    def _cards(self, name: str) -> None:
        from cardgen.sheets.printing import print_sheets

        deck, copies = self.deck, self.choice.copies
        # A rule card that runs on to its back is warned of only when it is laid out without backs.
        parted = [card for card, _ in copies if self.faces.fronts[card.id].key != self._keys[card.id][0]]
        if parted and self._backs and not self.settings.needs_backs:
            self._report(render_faces(deck, parted, self._face_options, backs=False).problems)
        self.progress("Placing cards", 0, 1)
        sheets = print_sheets(deck, copies, self.faces, self.settings)
        self._report(sheets.problems)
        renamed = {"cards.pdf": f"{name}.pdf", "cards.html": f"{name}.html"}
        files = {renamed.get(file, file): data for file, data in sheets.files.items()}
        if name == "cards":
            files[manifest.NAME] = manifest.manifest_bytes(
                deck, self._keys, self._face_options, sheets.sheets
            )
        about = f"{plural(sum(count for _, count in copies), 'card')} on {plural(sheets.sheets, 'sheet')}"
        self.made.add(
            Part(name, tuple(files), self.deck_hash, about, sheets.sheets, tuple(sheets.advice)), files
        )

    def _rules(self) -> None:
        from cardgen.rulebook.formats import render_rules

        self.progress("Setting the rules", 0, 1)
        rules = render_rules(
            self.deck,
            self.faces,
            set(self._forms),
            self.settings.paper,
            cache=self.options.cache,
            jobs=self.options.jobs,
            low_ink=self.settings.low_ink,
            draft=self.options.draft,
            progress=self.progress,
        )
        self._report(rules.problems)
        for form in self._forms:
            if (pdf := f"{form}.pdf") in rules.files:
                # Whatever is not a PDF belongs to the web rulebook.
                web = [name for name in rules.files if form == "rulebook" and not name.endswith(".pdf")]
                files = {name: rules.files[name] for name in (pdf, *web)}
                self.made.add(
                    Part(form, tuple(files), self.deck_hash, plural(rules.pages[pdf], "page")), files
                )

    def _box(self) -> None:
        from cardgen.sheets.box.pdf import box_pdf

        self.progress("Drawing the box", 0, 1)
        files = {"box.pdf": box_pdf(self.deck, self.faces, self.settings)}
        about = f"for {plural(self.deck.copies, 'sleeved card' if self.settings.sleeves else 'card')}"
        self.made.add(Part("box", tuple(files), self.deck_hash, about), files)
