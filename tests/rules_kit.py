"""Builds a deck's rules for a test, and reads the PDFs back."""

import ctypes
import random
from pathlib import Path

import pypdfium2 as pdfium
import yaml

from cardgen.faces.face import FaceOptions, Faces
from cardgen.faces.render import render_faces
from cardgen.model.loader import load_deck
from cardgen.model.measures import Size
from cardgen.rulebook.formats import render_rules, render_web_rules

A4, LETTER = Size(210_000, 297_000), Size(215_900, 279_400)
NO_FACES = Faces({}, {}, "", {}, ())
SAMPLE = Path(__file__).parent / "rulebook" / "moon-market.yaml"
_WORDS = "each player draws one card then plays or passes until the deck runs out and scores"


def sample():
    return load_deck(SAMPLE).deck


def faces_of(deck):
    return render_faces(deck, deck.cards_and_pieces, FaceOptions(jobs=1))


def rules_of(deck, *forms, faces=NO_FACES, paper=A4, **options):
    return render_rules(deck, faces, set(forms or ["rulebook"]), paper, **{"jobs": 1} | options)


def web_of(deck, faces=NO_FACES):
    """The page without its style and script, and the problems."""
    made = render_web_rules(deck, faces, jobs=1)
    html = made.files["rulebook.html"].decode()
    return html.partition("</style>")[2].rpartition("<script>")[0], made.problems


def game(**keys):
    return yaml.safe_dump({"title": "Game", "cards": [{"name": "Ambush"}]} | keys, sort_keys=False)


def prose(words, seed=0):
    return " ".join(random.Random(seed).choices(_WORDS.split(), k=words)) + "."


def page_texts(pdf):
    with pdfium.PdfDocument(pdf) as document:
        return [
            page.get_textpage().get_text_range().replace("\r\n", "\n").replace("\xa0", " ")
            for page in document
        ]


def squeezed(pdf):
    return " ".join(" ".join(page_texts(pdf)).split())


def bookmarks(pdf):
    """The depth, title and page number of each."""
    with pdfium.PdfDocument(pdf) as document:
        return [
            (mark.level, mark.get_title(), mark.get_dest().get_index() + 1) for mark in document.get_toc()
        ]


def places(pdf, words):
    """Page number, left and bottom in points, and type size, wherever the words stand."""
    found = []
    with pdfium.PdfDocument(pdf) as document:
        for number, page in enumerate(document, 1):
            text = page.get_textpage()
            search = text.search(words, match_case=True, match_whole_word=True)
            while hit := search.get_next():
                matrix = pdfium.raw.FS_MATRIX()
                pdfium.raw.FPDFText_GetMatrix(text, hit[0], ctypes.byref(matrix))
                size = pdfium.raw.FPDFText_GetFontSize(text, hit[0]) * abs(matrix.a)
                found.append((number, *text.get_charbox(hit[0], loose=True)[:2], size))
    return found
