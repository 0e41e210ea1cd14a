"""Turns faces' elements into WeasyPrint pages, keeping between batches what is slow to make.

Importing this loads WeasyPrint.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, ClassVar, cast
from xml.etree.ElementTree import Element, SubElement

import tinycss2
from cssselect2 import ElementWrapper
from weasyprint import CSS, HTML

from cardgen.model.measures import MM
from cardgen.weasy.fetcher import BASE_URL, Fetcher
from cardgen.weasy.library import fonts_for, own_layout
from cardgen.weasy.packing import pack_streams
from cardgen.weasy.patches.switch import Styles, patches_on
from cardgen.weasy.report import Report

# On a page of the card's own size, text that overflows would be dropped and so measure as fitting.
_PAGE = """
@page { size: 1300mm 100000mm; margin: BLEED; background: none; border: none; padding: 0; }
html, body { margin: 0; padding: 0; border: none; background: none; display: block; overflow: visible; }
html, body { direction: ltr; }
* { break-before: auto; break-after: auto; page: auto; continue: auto; }
body > .card { break-after: page; margin: 0; padding: 0; border: none; position: relative; float: none; }
""".replace(";", " !important;")
_ABOVE_ANY_SELECTOR = ":not(#_)" * 4
_MOST_KEPT = 3_000  # styles, of about 10 kB each


@cache
def _browser_defaults() -> Any:
    """WeasyPrint's own, less the rules that give every element a style for footnotes and notes."""
    sheet = copy.copy(HTML(string="")._ua_stylesheets()[0])
    sheet.matcher = copy.copy(sheet.matcher)
    sheet.matcher.other_selectors = [e for e in sheet.matcher.other_selectors if "note" not in (e[3] or "")]
    return sheet


class _Faces(HTML):  # type: ignore[misc]
    def _ua_stylesheets(self, forms: bool = False) -> list[Any]:
        return [_browser_defaults()]


class _EachFaceAlone(ElementWrapper):  # type: ignore[misc]
    """Hides a face's neighbours in its batch from selectors, so that they cannot change its look."""

    def iter_subtree(self) -> Iterator[Any]:
        yield self
        yield self._body()
        for card in self.etree_element[0]:
            body = self._body()
            body.etree_children = [card]
            yield from next(body.iter_children()).iter_subtree()

    def _body(self) -> Any:
        return ElementWrapper(self.etree_element[0], self, 0, None, in_html_document=True)

    def query_all(self, *selectors: str) -> Iterator[Any]:
        return iter(())  # WeasyPrint asks for <style>, <link> and <meta>, which no face has


def _has_a_box(element: Element) -> bool:
    """Says whether CSS alone styles an element. A drawing's own `style` is read again when it is painted."""
    return element.tag[0] != "{" or ("data-icon" in element.attrib and len(element) == 1)


def set_a_sample() -> None:
    with own_layout(), patches_on({}):
        _Faces(string="<p>Two words").write_pdf()


class Typesetter:
    """Parsed style sheets with their fonts, and the styles that have been worked out from them."""

    _kept: ClassVar[dict[str, Typesetter]] = {}

    @classmethod
    def of(
        cls, key: object, sheets: Sequence[str], bleed: int, assets: Mapping[str, Callable[[], bytes]]
    ) -> Typesetter:
        """Gives a typesetter for these style sheets.

        One of the last two again, where `key` says that its style sheets and fonts are the same.
        """
        name = repr((key, bleed))
        kept = cls._kept.pop(name, None)
        if kept is None or len(kept.styles) > _MOST_KEPT:
            kept = cls(sheets, bleed, assets)
        cls._kept = {**dict(list(cls._kept.items())[-1:]), name: kept}
        return kept

    @classmethod
    def forget(cls) -> None:
        cls._kept = {}

    def __init__(self, sheets: Sequence[str], bleed: int, assets: Mapping[str, Callable[[], bytes]]) -> None:
        self.fonts = fonts_for(self)
        self.styles: Styles = {}
        self.reports: list[Report] = []
        self._fetcher = Fetcher(assets)
        self._sheet: Any = None
        self._added: dict[str, list[Report]] = {}
        self._classes: dict[str, tuple[str, str]] = {}
        page = _PAGE.replace("BLEED", f"{bleed / MM}mm")
        for number, css in enumerate([*sheets, page]):
            self.reports += self._parse(css, number)
        # Only the last @page is cardgen's. A deck's could tell a batch's first face from the others.
        del cast(Any, self._sheet).page_rules[:-1]

    def _parse(self, css: str, sheet: int | None = None) -> list[Report]:
        """Parses a style sheet, and returns its warnings.

        Adds to one matcher, since every element is tried against each that there is.
        """
        shared = ("matcher", "page_rules", "layers") if self._sheet else ()
        with own_layout() as log:
            self._sheet = CSS(
                string=css,
                base_url=BASE_URL,
                url_fetcher=self._fetcher,
                font_config=self.fonts,
                **{name: getattr(self._sheet, name) for name in shared},
            )
        return [Report(str(line), sheet=sheet) for line in log]

    def _add(self, css: str) -> list[Report]:
        if css not in self._added:
            self._added[css] = self._parse(css)
        return self._added[css]

    def render(
        self,
        cards: Sequence[Element],
        own_css: Sequence[str],
        fetcher: Fetcher,
        images: dict[str, Any],
        reports: list[Report],
    ) -> Any:
        """A Document, with a page for each card unless one of them breaks."""
        self._fetcher = fetcher
        root = Element("html", lang=cards[0].get("lang", "en"))
        SubElement(root, "body").extend(cards)
        for css in own_css:
            reports += self._add(css)
        html = _Faces(string="", base_url=BASE_URL, url_fetcher=fetcher)
        with self._styles_as_classes(root, reports), patches_on(self.styles):
            html.wrapper_element, html.etree_element = _EachFaceAlone.from_html_root(root), root
            return html.render(self.fonts, stylesheets=[self._sheet], cache=images)

    def write(self, document: Any, pages: list[Any]) -> bytes:
        with patches_on(self.styles):
            return bytes(document.copy(pages).write_pdf(finisher=pack_streams, pdf_identifier=False))

    @contextmanager
    def _styles_as_classes(self, root: Element, reports: list[Report]) -> Iterator[None]:
        """Turns `style` attributes into classes during a layout.

        A `style` attribute is parsed for each element that has it, and a rule only once.
        """
        styled = [(e, dict(e.attrib)) for e in root.iter() if "style" in e.attrib and _has_a_box(e)]
        for element, _ in styled:
            style = element.attrib.pop("style")
            if element.get("lang") == root.get("lang") and element.get("class") == "card":
                del element.attrib["lang"]  # it sets off hundreds of rules for quotation marks
            if style not in self._classes:
                name = f"cg-style-{len(self._classes)}"
                # Written out again from its parts, it cannot close the rule that it is put in.
                parts = tinycss2.parse_blocks_contents(style, skip_comments=True, skip_whitespace=True)
                safe = ";".join(part.serialize() for part in parts if part.type == "declaration")
                self._classes[style] = name, f".{name}{_ABOVE_ANY_SELECTOR} {{{safe}}}"
            name, rule = self._classes[style]
            reports += self._add(rule)
            element.set("class", f"{element.get('class', '')} {name}")
        try:
            yield
        finally:
            for element, attributes in styled:
                element.attrib = attributes
