"""Looks through a PDF for its cards. It runs in a process of its own, with limits of time and memory."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import pikepdf
import pypdfium2 as pdfium

from cardgen.problems import Mistake, plural, quoted
from cardgen.source.pdf.area import SAVE_AGAIN, Area
from cardgen.source.pdf.choosing import GridChooser
from cardgen.source.pdf.cutting import CutOptions, Cutting
from cardgen.source.pdf.forms import has_hidden_layers
from cardgen.source.pdf.own_sheets import own_copies, own_pages
from cardgen.source.pdf.pairing import Pairing
from cardgen.source.pdf.proof import proof_picture
from cardgen.source.pdf.reading import MOST_PAGES
from cardgen.source.pdf.rendering import POINT
from cardgen.source.pdf.sheet import Sheet

_LARGEST_PAGE = 1_300  # mm a side
_MOST_CONTENT = 100_000_000  # bytes of drawing on one page


@contextmanager
def _opened(path: Path) -> Iterator[tuple[pikepdf.Pdf, Any]]:
    name = quoted(path.name)
    with path.open("rb") as file:
        start = file.read(1024)
        file.seek(max(0, path.stat().st_size - 100_000))
        end = file.read()
    if b"%PDF" not in start:
        raise Mistake(
            f"{name} is not a PDF", "it may be the web page that offered one; download it again", "list"
        )
    damaged = Mistake(f"{name} is damaged or cut short", SAVE_AGAIN, "list")
    try:
        with pikepdf.open(path) as pdf:
            if not pdf.allow.print_lowres and not pdf.allow.print_highres:
                raise Mistake(
                    f"{name} is locked against printing", "ask its maker for a copy to print", "list"
                )
            document = pdfium.PdfDocument(path)
            # Both libraries mend what they can, and would go on without the pages that were lost.
            if (
                not len(document)
                or len(document) != len(pdf.pages)
                or (b"%%EOF" not in end and pdf.get_warnings())
            ):
                raise damaged
            yield pdf, document
    except pikepdf.PasswordError:
        hint = "open it with its password in a PDF viewer, and save a copy that has none"
        raise Mistake(f"{name} is locked with a password", hint, "list") from None
    except (pikepdf.PdfError, pdfium.PdfiumError):
        raise damaged from None


def _whole(document: Any, number: int) -> Area:
    width, height = (round(side * POINT * 1000) for side in document.get_page_size(number - 1))
    return Area(number, 0, 0, max(1, width), max(1, height))


def _check_page(pdf: pikepdf.Pdf, document: Any, number: int) -> None:
    page = _whole(document, number)
    if not 5_000 <= min(page.width, page.height) <= max(page.width, page.height) <= _LARGEST_PAGE * 1000:
        message = f"page {number} is {page.width / 1000:.0f} x {page.height / 1000:.0f} mm"
        raise Mistake(
            message, f"a page's sides are from 5 to {_LARGEST_PAGE} mm; leave it out with `pages`", "limit"
        )
    pdf.get_warnings()
    contents = pdf.pages[number - 1].obj.get("/Contents", pikepdf.Array())
    streams = contents.as_list() if isinstance(contents, pikepdf.Array) else [contents]
    if sum(len(each.read_bytes()) for each in streams if isinstance(each, pikepdf.Stream)) > _MOST_CONTENT:
        message = f"page {number} is over the limit of {_MOST_CONTENT // 1_000_000} MB of drawing"
        raise Mistake(message, "leave it out with `pages`, or save it as a picture", "limit")
    if any(
        "error decoding" in warning or "input stream is complete" in warning for warning in pdf.get_warnings()
    ):
        raise Mistake(f"page {number} is damaged", SAVE_AGAIN, "list")


def first_page(path: Path) -> Area:
    with _opened(path) as (pdf, document):
        _check_page(pdf, document, 1)
        Sheet(document[0], 1)  # a page that would stall the build stalls here
        return _whole(document, 1)


def _numbers(options: CutOptions, count: int) -> list[int]:
    spans = options.pages or ((1, count),)
    extra = [int(options.backs)] if options.backs and options.backs.isdigit() else []
    if (highest := max(*(high or low for low, high in spans), *extra, 1)) > count:
        message = f"there is no page {highest}, since this PDF has {plural(count, 'page')}"
        raise Mistake(message, "count from the PDF's first page as 1", "list")
    numbers = sorted({*extra, *(number for low, high in spans for number in range(low, (high or count) + 1))})
    if len(numbers) > MOST_PAGES:
        raise Mistake(
            f"this PDF is over the limit of {MOST_PAGES:,} pages", "choose some with `pages`", "limit"
        )
    return numbers


def cut(path: Path, options: CutOptions) -> Cutting:
    """Finds the cards on the chosen pages, and pairs them with their backs. Raises Mistake."""
    with _opened(path) as (pdf, document):
        cutting, numbers = Cutting(_whole(document, 1)), _numbers(options, len(document))
        for number in numbers:
            _check_page(pdf, document, number)
        pages = None if options.gives_grid else own_pages(pdf, numbers)
        if pages and options.backs is None:
            cutting.copies, layout = own_copies(pdf, pages)
            cutting.remarks.append(("note", f"read as cardgen's own sheets, in the layout `{layout}`", ""))
        else:
            if pages is None:
                sheet = lru_cache(maxsize=24)(lambda number: Sheet(document[number - 1], number))
                chooser = GridChooser(sheet, numbers, options)
                pages = chooser.pages()
                cutting.remarks += chooser.remarks
            pairing = Pairing(pages, options.backs)
            cutting.copies = pairing.copies()
            cutting.remarks += pairing.remarks
        if not cutting.copies:
            raise Mistake("those pages hold only backs", "add the pages of their fronts to `pages`", "list")
        cutting.has_backs = any(copy.back for copy in cutting.copies)
        if has_hidden_layers(pdf):
            message = "it has hidden layers, so its cards are printed as pictures of what a viewer shows"
            cutting.remarks.append(("note", message, ""))
        tilts = {page.number: page.cells[0].area.tilt for page in pages if page.cells}
        cutting.proof = proof_picture(document, numbers, cutting.copies, tilts)
        return cutting
