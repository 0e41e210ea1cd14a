"""Turns `![[back:…]]`, `![[pile:…]]`, `![[anatomy:…]]`, `![[setup]]` and `![[figure:…]]` into HTML."""

from __future__ import annotations

from markupsafe import Markup, escape

from cardgen.problems import Position, Problem
from cardgen.rulebook.figures.anatomy import anatomy
from cardgen.rulebook.figures.scene import scene, top_of_pile
from cardgen.rulebook.figures.setup_picture import plan_for, setup_rows
from cardgen.rulebook.figures.table import Row, table
from cardgen.rulebook.writer import Writer
from cardgen.text.labels import counted, label
from cardgen.text.links import Drawn

_SETUP_CARD = 5.2  # rem; the set-up shows where cards lie, and nobody needs to read them


class FigureWriter(Writer):
    def back_picture(self, drawn: Drawn, words: Markup, width: str | None) -> Markup | None:
        card = top_of_pile(self, drawn.name) if drawn.kind == "pile" else self.targets.card(drawn.name)
        if card is None:
            return None
        return self.sized(self.faces.backs.get(card.id) or self.faces.fronts.get(card.id), words, width)

    def figure(self, drawn: Drawn, caption: Markup, width: str | None, position: Position) -> Markup:
        if not self.shows_figures:
            return Markup()
        figure = self.targets.figure(drawn.name) if drawn.kind == "figure" else None
        if figure and not caption and ("caption",) in figure.texts:
            caption = self.line(figure.texts["caption",])
        name = drawn.name if drawn.kind == "anatomy" else figure.spec.anatomy if figure else None
        if name is not None:
            card = self.targets.card(name)
            html = card and anatomy(self, card, figure, position)
            return _framed(html, caption, "", width) if html else Markup()
        if drawn.kind == "setup":
            rows, caption = self._setup(drawn.name, caption, position, narrow=bool(width))
        else:
            rows = scene(self, figure) if figure else []
        if not rows:
            return Markup()
        drawing = table(self, rows, _SETUP_CARD) if drawn.kind == "setup" else table(self, rows)
        html = Markup(
            '<div class="tabletop"><div class="rows" data-drawing style="max-width:{:.1f}rem">{}</div></div>'
        )
        kind = " wide" * (drawing.wide and not width)
        return _framed(html.format(drawing.largest, drawing.html), caption, kind, width)

    def _setup(
        self, players: str, caption: Markup, position: Position, narrow: bool
    ) -> tuple[list[Row], Markup]:
        deck = self.deck
        plan = plan_for(deck, int(players) if players.isdecimal() and len(players) < 3 else None)
        if plan.problem:
            message = f"the set-up picture is left out: {plan.problem.message}"
            self.problems.append(Problem("setup", message, position, "draw it for fewer players", "warning"))
            return [], caption
        if plan.players and not caption:
            caption = escape(label(deck, "setup_for", players=counted(deck, plan.players, "player")))
        return setup_rows(self, plan, narrow), caption


def _framed(html: Markup, caption: Markup, kind: str, width: str | None) -> Markup:
    words = Markup('<p class="caption">{}</p>').format(caption) if caption else ""
    style = Markup(' style="width:{}"').format(width) if width else ""
    return Markup('<div class="diagram{}" data-figure{}>{}{}</div>').format(kind, style, html, words)
