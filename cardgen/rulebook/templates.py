"""Turns the rulebook's content into HTML and CSS, through the built-in templates or the deck's own."""

from __future__ import annotations

import colorsys
import re
import traceback
from collections.abc import Callable
from functools import cache

import jinja2

from cardgen.assets.colors import contrast, deck_color, ink_on, mix, on_white
from cardgen.assets.fonts import deck_fonts
from cardgen.assets.icons import ICON_CSS
from cardgen.assets.store import AssetStore
from cardgen.assets.themes import Theme
from cardgen.model.deck import Deck
from cardgen.model.expressions.budget import spend
from cardgen.model.expressions.sandbox import Sandbox, guarded
from cardgen.model.measures import MM, Size
from cardgen.problems import DeckError, Mistake, Position
from cardgen.rulebook.card_lists import Data
from cardgen.source.files import read_text
from cardgen.support.page_templates import COMPILED_PAGES
from cardgen.support.shipped_files import shipped

BUILT_IN = "cardgen/"  # a deck's template may extend or import `cardgen/book.html` and the rest
_KEYS = {"book": "template", "sheet": "sheet_template", "web": "web_template"}
_NIGHT = "#15171b"  # the web page in dark mode
_STEPS_A_CARD = 400  # what the built-in templates spend on a card, several times over


@cache
def built_in(name: str) -> str:
    return (shipped("templates") / "rulebook" / name).read_text(encoding="utf-8")


@cache
def _built_in_names() -> list[str]:
    return [BUILT_IN + path.name for path in (shipped("templates") / "rulebook").glob("*.html")]


class _Loader(jinja2.BaseLoader):
    def __init__(self, deck: Deck | None) -> None:
        self.deck = deck
        self.files: set[str] = set()

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        if template in _built_in_names() or self.deck is None:
            return built_in(template.removeprefix(BUILT_IN)), template, lambda: True
        path = self.deck.find(template)
        self.files.add(str(path))
        return read_text(path), str(path), lambda: True


@cache
def _trusted() -> jinja2.Environment:
    """The environment of the built-in templates, which need no sandbox and are much faster without one."""
    return jinja2.Environment(
        loader=_Loader(None),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: "" if value is None else value,
        bytecode_cache=COMPILED_PAGES,
    )


def compile_built_in() -> None:
    """Compiles the built-in templates ahead of need."""
    for name in _built_in_names():
        _trusted().get_template(name)


class Templates:
    """Runs the rulebook's templates, the deck's own or the built-in ones.

    Every method raises DeckError for a fault in one of the deck's files.
    """

    def __init__(self, deck: Deck, store: AssetStore) -> None:
        self.deck, self.store = deck, store
        self._loader = _Loader(deck)
        self._sandbox: Sandbox | None = None

    def html(self, medium: str, content: Data) -> str:
        name = getattr(self.deck.spec.rulebook, _KEYS[medium])
        if name is None:
            return _trusted().get_template(f"{BUILT_IN}{medium}.html").render(content)
        self._sandbox = self._sandbox or Sandbox(self._loader, autoescape=True)
        try:
            with guarded():
                spend(-_STEPS_A_CARD * (len(self.deck.cards) + len(content["sections"])))
                return self._sandbox.get_template(name).render(content, picture=self._picture)
        except Mistake as mistake:
            position = self._position(mistake) or self.deck.where("rulebook", _KEYS[medium])
            raise DeckError(mistake.at(position, "template")) from None

    def _picture(self, name: str) -> str:
        return self.store.picture(str(name), Size(210 * MM, 297 * MM))

    def _position(self, mistake: Mistake) -> Position | None:
        """Finds the template line that raised an error.

        Jinja puts a template's own lines into the traceback.
        """
        error = mistake.__cause__ or mistake
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in self._loader.files]
        return Position(frames[-1].filename, frames[-1].lineno or 1) if frames else None

    def css(self, key: str, *rules: str) -> str:
        """Fonts, the game's colours, the rules given, and last the deck's own style sheets under `key`."""
        own = self._own_css(key)
        themed = self._theme_fonts()
        fonts = deck_fonts(self.deck, self.store, themed + own)
        lettering = [fonts.defaults, themed, fonts.chosen + fonts.made_up]
        return "\n".join([*lettering, _colors(self.deck), ICON_CSS, *rules, own])

    def _theme_fonts(self) -> str:
        """Gives the theme's choice of fonts, as CSS.

        A built-in theme's title font is the game's too, unless the deck names another.
        """
        theme = Theme(self.deck)
        css = read_text(theme.folder / "theme.css") if theme.is_built_in else ""
        return "".join(f":root {{ {rule} }}" for rule in re.findall(r"--font-title:[^;}]+", css))

    def _own_css(self, key: str) -> str:
        sheets = []
        for index, name in enumerate(getattr(self.deck.spec.rulebook, key)):
            try:
                sheets.append(self.store.stylesheet(self.deck.find(name)))
            except Mistake as mistake:
                raise DeckError(mistake.at(self.deck.where("rulebook", key, index), "missing-file")) from None
        return "\n".join(sheets)


def _on_dark(color: str) -> str:
    """The same hue, lightened until text in it reads on the dark page."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in bytes.fromhex(color[1:])))
    while contrast(color, _NIGHT) < 7.5:
        lightness = min(1, lightness + 0.03)
        channels = colorsys.hls_to_rgb(hue, lightness, min(saturation, 0.75))
        color = "#" + bytes(round(channel * 255) for channel in channels).hex()
    return color


def _colors(deck: Deck) -> str:
    color = deck_color(deck)
    text = on_white(color)
    shades = {
        "color": color,
        "on-color": ink_on(color),
        "color-deep": mix(color, "#000000", 0.22 if ink_on(color) == "#ffffff" else 0.1),
        "color-text": on_white(mix(text, "#000000", 0.12)),
        "color-line": mix(text, "#ffffff", 0.68),
        "color-tint": mix(color, "#ffffff", 0.91),
        "color-bright": _on_dark(color),
        "color-dusk": color if contrast(color, "#ffffff") >= 7 else mix(text, _NIGHT, 0.5),
        "color-night": mix(text, _NIGHT, 0.78),
    }
    return ":root{" + "".join(f"--{name}:{value};" for name, value in shades.items()) + "}"
