import io
import random
import re
import subprocess
import sys

import pikepdf
import pypdfium2 as pdfium
import pytest
from PIL import Image
from rules_kit import (
    LETTER,
    SAMPLE,
    bookmarks,
    faces_of,
    game,
    page_texts,
    places,
    prose,
    rules_of,
    sample,
    squeezed,
)

from cardgen.rulebook import printed

RULES = [{"title": "Play", "text": "Play a card."}]


@pytest.fixture(scope="module")
def moon():
    deck = sample()
    made = rules_of(deck, "rulebook", "rulesheet", faces=faces_of(deck))
    assert made.problems == ()
    return made


def long_rules(headings):
    """Heading Hn opens with the word bnb, and each block of text has its own marks zNz."""
    chance, marks = random.Random(5), iter(range(10**6))

    def words(most):
        return f"z{next(marks)}z {prose(chance.randrange(3, most), chance.random())} z{next(marks)}z"

    def table():
        columns = chance.choice([2, 9])
        rows = [
            "|" + "".join(f"z{next(marks)}z|" for _ in range(columns)) for _ in range(chance.choice([3, 12]))
        ]
        return "\n".join(["|" + "Head|" * columns, "|" + "-|" * columns, *rows])

    blocks = [table, lambda: f"1. {words(20)}\n2. {words(20)}", lambda: f"> [!NOTE]\n> {words(40)}"]
    blocks += [lambda: words(110)] * 6
    rules = []
    for number in range(1, headings + 1):
        text = f"b{number}b [[#h{headings + 1 - number}|L{number}]] {words(20)}\n\n{chance.choice(blocks)()}"
        section = {"title": f"H{number}", "text": text}
        (rules if number % 4 == 1 else rules[-1].setdefault("sections", [])).append(section)
    return rules


def test_with_80_headings_every_page_number_is_right_and_nothing_is_lost_or_stranded(deck_of):
    written = game(rules=long_rules(80))
    made = rules_of(deck_of(written))
    pdf = made.files["rulebook.pdf"]
    text = squeezed(pdf)
    assert made.problems == () and made.pages["rulebook.pdf"] >= 10
    assert re.findall(r"z\d+z", text) == sorted(
        set(re.findall(r"z\d+z", written)), key=lambda z: int(z[1:-1])
    )

    pages = page_texts(pdf)
    opens_on = {f"H{n}": at for at, page in enumerate(pages, 1) for n in re.findall(r"b(\d+)b", page)}
    assert len(opens_on) == 80
    assert {title: int(page) for title, page in re.findall(r"(H\d+)[ .]{6,}(\d+)", text)} == opens_on
    assert {title: page for _, title, page in bookmarks(pdf) if title in opens_on} == opens_on
    assert {f"H{81 - int(n)}": int(page) for n, page in re.findall(r"L(\d+) \(p\. (\d+)\)", text)} == opens_on
    assert len(re.findall(r"\bH(\d+) b\1b", text)) == 80
    for number in range(1, 81, 9):
        page, left, bottom, _ = places(pdf, f"b{number}b")[0]
        assert any(
            p == page and abs(x - left) < 12 and 0 < y - bottom < 40
            for p, x, y, _ in places(pdf, f"H{number}")
        )
    for number, page in enumerate(pages[1:], 2):
        assert "Game" in page and re.search(rf"\b{number}\b", page[-60:])


def test_the_book_has_every_part(moon):
    pdf = moon.files["rulebook.pdf"]
    assert [title for depth, title, _ in bookmarks(pdf) if depth == 0] == [
        *("Contents", "Components", "Goal", "Setup", "Taking a turn", "Scoring"),
        *("Questions and answers", "Glossary", "Card reference"),
    ]
    text = squeezed(pdf)
    for words in (
        "2–4 players",
        "72 cards",
        "A sample game",
        "1 six-sided die",
        "Provisional cards: 12 of 72",
    ):
        assert words in text
    assert "Customs Check† ×6" in text and "Ambush ×14" in text
    assert moon.pages == {"rulebook.pdf": 3, "rulesheet.pdf": 1}


def test_cards_are_their_real_faces_in_vector(moon):
    with pikepdf.open(io.BytesIO(moon.files["rulebook.pdf"])) as pdf:
        assert not [
            item
            for item in pdf.objects
            if isinstance(item, pikepdf.Stream) and item.get("/Subtype") == "/Image"
        ]
    # Only the face carries the flavour text.
    assert all("Nothing personal" in page for page in page_texts(moon.files["rulebook.pdf"]))


@pytest.mark.parametrize(
    ("keys", "ratio", "share"),
    [
        ({}, 63.5 / 88.9, 1),
        ({"landscape": True}, 88.9 / 63.5, 1),
        ({"shape": "round", "size": "square"}, 1, 0.785),
    ],
)
def test_a_face_is_cut_to_its_trim_and_shape(write, deck_of, keys, ratio, share):
    write('<div style="position: absolute; inset: -3mm; background: lime"></div>', "lime.html")
    write(".fan { display: none }", "rules.css")
    settings = {"omit": ["components", "cards"], "css": "rules.css"}
    cards = [{"name": "A", "template": "lime.html", **keys}]
    deck = deck_of(game(cards=cards, rules=[{"title": "Play", "text": "![[A]]"}], rulebook=settings))
    with pdfium.PdfDocument(rules_of(deck, faces=faces_of(deck)).files["rulebook.pdf"]) as pdf:
        red, green, _ = pdf[0].render(scale=2).to_pil().convert("RGB").split()
    lime = Image.composite(
        green.point(lambda v: 255 * (v > 200)), red.point(lambda _: 0), red.point(lambda v: 255 * (v < 60))
    )
    left, top, right, bottom = lime.getbbox()
    assert (right - left) / (bottom - top) == pytest.approx(ratio, abs=0.02)
    assert lime.histogram()[255] / ((right - left) * (bottom - top)) == pytest.approx(share, abs=0.02)


def test_a_short_game_gets_one_page_of_the_paper_asked_for(deck_of):
    pdf = rules_of(deck_of(game(rules=RULES)), paper=LETTER).files["rulebook.pdf"]
    with pdfium.PdfDocument(pdf) as document:
        assert [tuple(map(round, page.get_size())) for page in document] == [(612, 792)]
    assert "Contents" not in squeezed(pdf)


@pytest.mark.parametrize("paragraphs", [13, 14, 15, 16, 17])
def test_no_last_page_is_nearly_empty(deck_of, paragraphs):
    text = "\n\n".join(prose(45, seed) for seed in range(paragraphs))
    deck = deck_of(game(rules=[{"title": "Play", "text": text}], rulebook={"omit": "cards"}))
    assert len(page_texts(rules_of(deck).files["rulebook.pdf"])[-1].split()) > 150


def test_no_rules_give_no_files(deck_of):
    assert rules_of(deck_of(game()), "rulebook", "rulesheet", "booklet").files == {}


def test_only_a_very_long_word_is_broken_at_will(deck_of):
    text = (
        " ".join(f"{prose(n % 7 + 1, n)} **face up** [[Ambush|the discard]]" for n in range(40))
        + " "
        + "x" * 150
    )
    made = rules_of(deck_of(game(rules=[{"title": "Play", "text": text}])))
    text = squeezed(made.files["rulebook.pdf"])
    assert (text.count("face up"), text.count("the discard"), text.count("x"), made.problems) == (
        40,
        40,
        150,
        (),
    )


def test_the_language_sets_words_hyphens_and_direction(deck_of):
    text = "Donaudampfschifffahrt Kapitänspatente " * 20
    german = rules_of(deck_of(game(lang="de", rules=[{"title": "Zug", "text": text}]))).files["rulebook.pdf"]
    assert "Spielmaterial" in squeezed(german) and re.search(r"[a-z][‐\x02\ufffe-]", squeezed(german))
    hebrew = rules_of(deck_of(game(lang="he", rules=RULES))).files["rulebook.pdf"]
    assert places(hebrew, "Components")[0][1] > 400 > places(hebrew, "Play")[0][1]


def test_a_missing_glyph_is_an_error_at_its_line(deck_of):
    deck = deck_of("cards: [{name: A}]\nrules:\n- title: Play\n  text: |\n    Fine.\n    Not \U0010fff0.")
    assert [(p.rule, p.level, p.line) for p in rules_of(deck).problems] == [("missing-glyph", "error", 6)]


def test_text_that_runs_off_the_page_is_an_error(write, deck_of):
    write("p { white-space: nowrap }", "rules.css")
    deck = deck_of(game(rules=[{"title": "Play", "text": prose(60)}], rulebook={"css": "rules.css"}))
    assert [(problem.rule, problem.level) for problem in rules_of(deck).problems] == [("overflow", "error")]


def test_an_image_is_printed_and_stands_beside_the_web_page(write, deck_of):
    Image.new("RGB", (300, 200), "orange").save(write(b"", "table.png"))
    made = rules_of(deck_of(game(rules=[{"title": "Play", "text": '![The table](table.png "Ready")'}])))
    with pikepdf.open(io.BytesIO(made.files["rulebook.pdf"])) as pdf:
        assert [
            int(item.Width) for item in pdf.objects if isinstance(item, pikepdf.Stream) and "/Width" in item
        ] == [300]
    assert "Ready" in squeezed(made.files["rulebook.pdf"])
    assert re.search('src="([^"]+)" alt="The table"', made.files["rulebook.html"].decode())[1] in made.files


def test_a_large_deck_is_listed_without_pictures(deck_of, monkeypatch):
    monkeypatch.setattr(printed, "MOST_PICTURED", 2)
    cards = [{"name": f"Card{n}", "text": f"Gain {n}.", "flavor": "Onface"} for n in range(5)]
    deck = deck_of(game(cards=cards, rules=RULES))
    listed = squeezed(rules_of(deck, faces=faces_of(deck)).files["rulebook.pdf"]).partition("Card reference")[
        2
    ]
    assert all(f"Card{n} ×1 · Gain {n}." in listed for n in range(5))


def test_a_cached_book_is_set_again_when_the_machines_fonts_change(deck_of, monkeypatch):
    deck, runs, lay_out = deck_of(game(rules=RULES)), [], printed.lay_out
    rules_of(deck)
    monkeypatch.setattr(printed, "lay_out", lambda job: runs.append(job) or lay_out(job))
    rules_of(deck)
    assert not runs
    monkeypatch.setattr(printed.system_fonts, "fingerprint", lambda: "one more font")
    rules_of(deck)
    assert len(runs) == 1


def test_the_cache_and_the_number_of_jobs_change_no_byte(moon):
    deck = sample()
    assert (
        rules_of(deck, "rulebook", "rulesheet", faces=faces_of(deck), cache=False, jobs=2).files == moon.files
    )


def test_unchanged_rules_come_from_the_cache_without_the_renderer(moon):
    code = (
        "import sys; from rules_kit import *; deck = sample();"
        "made = rules_of(deck, 'rulebook', 'rulesheet', faces=faces_of(deck));"
        "print(len(made.files), {'weasyprint', 'pikepdf'} & set(sys.modules))"
    )
    answer = subprocess.check_output([sys.executable, "-c", code], cwd=SAMPLE.parents[1], text=True)
    assert answer.strip() == f"{len(moon.files)} set()"


def test_a_changed_face_reaches_a_cached_layout(deck_of):
    for flavor in ("Before", "Afterwards"):
        deck = deck_of(game(cards=[{"name": "A", "flavor": flavor}], rules=RULES))
        assert flavor in squeezed(rules_of(deck, faces=faces_of(deck)).files["rulebook.pdf"])


def test_a_long_title_in_a_wide_font_stays_whole(deck_of):
    deck = deck_of(game(title="Mammothwrangler", fonts={"title": "Bungee"}, rules=RULES))
    assert "mammothwrangler" in squeezed(rules_of(deck).files["rulebook.pdf"]).lower()


def test_a_wordy_field_of_the_designers_own_is_in_the_reference(deck_of):
    deck = deck_of(game(cards=[{"name": "A", "drawback": "You may never run away."}], rules=RULES))
    assert "Drawback: You may never" in squeezed(rules_of(deck, faces=faces_of(deck)).files["rulebook.pdf"])


def test_drawing_the_web_pages_pictures_leaves_nothing_on_standard_error():
    code = (
        "import weakref; weakref.finalize(int, int);"  # so finalizers run after PDFium has shut down
        "from rules_kit import *; deck = sample(); render_web_rules(deck, faces_of(deck), cache=False)"
    )
    ran = subprocess.run([sys.executable, "-c", code], cwd=SAMPLE.parents[1], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")


def test_a_link_finds_its_card_in_the_list_of_a_large_deck(deck_of):
    cards = [{"name": f"Card {n}", "text": prose(12, n)} for n in range(310)]
    deck = deck_of(game(cards=cards, rules=[{"title": "Play", "text": "Keep [[Card 300]] for last."}]))
    made = rules_of(deck)
    pages = page_texts(made.files["rulebook.pdf"])
    (page,) = (number for number, text in enumerate(pages, 1) if "Card 300 ×1" in text)
    assert page > 2
    assert re.search(rf"Keep Card 300\D+{page}\D+for last", " ".join(pages[0].split()))
    assert made.problems == ()
