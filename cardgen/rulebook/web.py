"""Turns a deck into rulebook.html, with its fonts and images beside it."""

from __future__ import annotations

import re

from markupsafe import Markup

from cardgen.assets.built_in_icons import built_in_path
from cardgen.assets.colors import deck_color
from cardgen.faces.face import Face
from cardgen.rulebook import content
from cardgen.rulebook.book import Rulebook
from cardgen.rulebook.pictures import pixels_for
from cardgen.rulebook.printed import used_assets
from cardgen.rulebook.search_language import language_script
from cardgen.rulebook.templates import built_in
from cardgen.support.cache import digest

MOST_PICTURED = 1000  # distinct cards; of a larger deck, only those that the rules name
_CONTROLS = ("menu", "magnify", "close", "circle-half-full", "chevron-left", "chevron-right", "link-variant")


def web_page(rulebook: Rulebook) -> tuple[dict[str, bytes], dict[str, Face]]:
    """The page with its fonts and images, and by their file names the faces that it needs pictures of."""
    names: dict[Face, str] = {}
    pixels = str(pixels_for(rulebook.deck))

    def source(face: Face) -> str:
        return names.setdefault(face, f"assets/{digest('rules picture', face.key, pixels)[:20]}.jpg")

    deck, writer = rulebook.deck, rulebook.writer(source, "web")
    data = content.heading(writer, rulebook.draft, False) | {"form": "web", "color": deck_color(deck)}
    data |= content.whole_rules(writer, pictured=len(deck.cards) <= MOST_PICTURED)
    css = rulebook.templates.css("web_css", built_in("figures.css"), built_in("web.css"))
    shape = Markup('<svg class="icon" aria-hidden="true" viewBox="0 0 24 24"><path d="{}"/></svg>')
    data |= {
        "css": Markup(re.sub("<(?=/|!)", r"\\3c ", css)),  # so that no string in it can end its element
        "script": Markup("\n".join([language_script(deck.lang), *map(built_in, ("search.js", "web.js"))])),
        "controls": {name: shape.format(built_in_path(name)) for name in _CONTROLS},
    }
    html = rulebook.templates.html("web", data)
    shown = set(re.findall(r"assets/\w+\.jpg", html))
    files = {
        "rulebook.html": html.encode("utf-8", "replace"),
        **dict(sorted(used_assets(rulebook, html).items())),
    }
    return files, {name: face for face, name in names.items() if name in shown}
