"""The shortcuts must leave every PDF, measurement and warning as WeasyPrint alone makes it."""

import io
import random
from collections import Counter

import pytest
import yaml
from build_tools import contents, png
from drawn import draw, ink
from drawn import words as text_of
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from svg_samples import BOX, VECTOR, drawing

import cardgen
from cardgen.weasy.library import weasyprint
from cardgen.weasy.patches import switch

WORDS = """a I to AV To Ty. fi office draw discard rival's rivals’ 12 3.5 50% (twice) well-known
and/or “quoted” end, stop. why? now! x: y; élan Größe Ærø лес δύο incomprehensibilities e.g. +1 — – … **two**
*one* {star} a\u00a0b co\u00adoperate 犬 שלום W. "so" [1] $5 #3 A&B""".replace("\n", " ").split(" ")
FONTS = ["Fira Sans", "Fira Sans Condensed", "Zilla Slab", "Oleo Script", "Bungee", "Abril Fatface", "serif"]
TEXT_STYLES = [
    *("", "", "text-align: center", "text-align: right", "text-align: justify", "font-style: italic"),
    *("letter-spacing: 0.08em", "letter-spacing: -0.02em", "word-spacing: 0.2em", "hyphens: auto"),
    *("text-decoration: underline", "white-space: nowrap", "white-space: pre-line", "text-indent: 2em"),
    *("overflow-wrap: anywhere", "word-break: break-all", "font-variant-caps: small-caps", "direction: rtl"),
    *("text-transform: uppercase", "text-shadow: 1px 1px red", "width: auto", "display: flex"),
    *("overflow: hidden; text-overflow: ellipsis; white-space: nowrap", "line-clamp: 2", "columns: 2"),
]
BOX_STYLES = [
    *("background: var(--color)", "border: 1mm solid red; border-radius: 30%", "opacity: 0.5; color: blue"),
    *("background: linear-gradient(red, blue)", "background: url(art.png)", "transform: rotate(9deg)"),
    *("z-index: -1; background: #0003", "z-index: 2; box-shadow: 0 0 2mm black", "overflow: hidden"),
    *("top: auto; left: auto", "visibility: hidden", "counter-increment: n"),
]
RARE_STYLES = ["position: static", "position: fixed", "position: relative; float: left", "display: none"]
CONTENTS = [
    *("{{ card.text }}", "{{ card.text }}", "{{ card.name }}", "{{ card.value }}", "{{ card.type }}", ""),
    *("{{ 'sword' | icon }}", '<img src="art.png" style="width: 9mm">', "<ol><li>a<li>b</ol>", "<q>so</q>"),
    '<div class="cg-middle">{{ card.type }}</div>',
    '<span style="float: right">{{ card.value }}</span>{{ card.text }}',
    '<svg viewBox="0 0 9 9" style="width: 5mm"><circle cx="4" cy="4" r="{{ card.value }}"/></svg>',
]
SELECTORS = """.p0 + .p1 { color: green } .p2:last-child { font-weight: 700 }
.card > :empty { outline: 1px solid } .p3::before { content: counter(n) }
.p4::first-letter { font-size: 2em } .p1:has(b) { background: yellow }"""


def words(chance, most):
    return " ".join(chance.choices(WORDS, k=chance.randint(1, most)))


def random_deck(write, deck_of, seed):
    chance, parts, rules = random.Random(seed), [], [SELECTORS]
    for n in range(7):
        style = [
            f"position: absolute; left: {chance.randint(0, 9)}mm; top: {12 * n}mm; height: 11mm",
            f"width: {chance.uniform(12, 56):.2f}mm",
            f"font: {chance.uniform(6, 11):.1f}pt '{chance.choice(FONTS)}'",
            chance.choice(TEXT_STYLES),
            chance.choice(BOX_STYLES if chance.random() < 0.97 else RARE_STYLES),
        ]
        rules.append(f".p{n} {{ {'; '.join(filter(None, style))} }}")
        parts.append(f'<div class="p{n}"{" data-fit" * chance.randint(0, 1)}>{chance.choice(CONTENTS)}</div>')
    write(png("teal"), "art.png")
    write("\n".join(parts), "front.html")
    write("\n".join(rules), "own.css")
    texts = [words(chance, 18) for _ in range(9)]
    cards = [
        {"name": f"{words(chance, 1)} {n}", "type": f"t{n % 2}", "value": n % 3, "text": chance.choice(texts)}
        for n in range(34)  # more than one batch
    ]
    return deck_of(yaml.safe_dump({"template": "front.html", "css": "own.css", "cards": cards}))


def with_and_without(monkeypatch, make):
    weasyprint()
    from cardgen.weasy.typesetter import Typesetter

    results = []
    for taken in (True, False):
        monkeypatch.setattr(switch, "TAKE_SHORTCUTS", taken)
        Typesetter.forget()
        results.append(make())
    return results


def whole(faces):
    return [(face.pdf, face.html, face.measured) for face in faces.distinct()], faces.problems


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 89])
def test_random_designs_come_out_the_same(write, deck_of, monkeypatch, seed):
    deck = random_deck(write, deck_of, seed)
    options = {"cache": False, "jobs": 1, "draft": True, "low_ink": seed % 5 == 4}
    quick, plain = with_and_without(monkeypatch, lambda: whole(draw(deck, **options)))
    assert quick == plain


def test_a_theme_and_the_rules_come_out_the_same(write, tmp_path, monkeypatch):
    chance = random.Random(1)
    cards = [{"name": f"Card {n}", "type": f"t{n % 3}", "text": words(chance, 30)} for n in range(36)]
    rules = [
        {"title": f"Part {n}", "summary": words(chance, 20), "text": words(chance, 300)} for n in range(3)
    ]
    deck = write(yaml.safe_dump({"title": "Same", "cards": cards, "rules": rules}))
    quick, plain = with_and_without(
        monkeypatch,
        lambda: contents(cardgen.build(deck, tmp_path / "out", cache=False, jobs=1, draft=True).folder),
    )
    assert "rulebook.pdf" in quick
    assert [name for name in quick if quick[name] != plain[name]] == []


def test_lines_end_where_weasyprint_ends_them(write, deck_of, monkeypatch):
    """Each width is a hair more than the last, so that some lines only just fit."""
    chance = random.Random(2)
    write('<div style="position: absolute; {{ card.css }}">{{ card.text }}</div>', "front.html")
    plain_words = [word for word in WORDS if word.isascii() and word[0].isalnum()]
    text = " ".join(chance.choices(plain_words, k=40))
    cards = [
        {"name": f"{font} {n}", "text": text, "css": f"width: {40 + n * 0.07:.2f}mm; font: 8pt {font}"}
        for font in FONTS[:4]
        for n in range(30)
    ]
    deck = deck_of(yaml.safe_dump({"template": "front.html", "cards": cards}))
    quick, plain = with_and_without(monkeypatch, lambda: whole(draw(deck, cache=False, jobs=1, draft=True)))
    assert quick == plain


def two_parts(write, deck_of, css, inside="{{ card.name }}"):
    write(f'<div class="a">{{{{ card.type }}}}</div><div class="b">{inside}</div>', "front.html")
    write(f".a, .b {{ position: absolute; left: 5mm; top: 5mm }} .b {{ top: 30mm }} {css}", "own.css")
    cards = [{"name": f"Card {n}", "type": f"t{n % 2}"} for n in range(5)]
    return deck_of(yaml.safe_dump({"template": "front.html", "css": "own.css", "cards": cards}))


@pytest.mark.parametrize(
    "css",
    [
        ".card { columns: 2 }",
        "body { column-width: 30mm }",
        "html { transform: rotate(0.01deg) }",
        "body { outline: 1px solid }",
        "[data-type=t1] .a::after { content: counter(page) }",
    ],
)
def test_css_that_reaches_past_a_part_comes_out_the_same(write, deck_of, monkeypatch, css):
    deck = two_parts(write, deck_of, css)
    quick, plain = with_and_without(monkeypatch, lambda: whole(draw(deck, cache=False, draft=True)))
    assert quick == plain


@pytest.mark.parametrize("low_ink", [False, True])
def test_a_shared_part_is_fitted_and_judged_on_each_face(write, deck_of, monkeypatch, low_ink):
    """The parts have one style and one text, and differ only in attributes that no rule reads."""
    style = "position: absolute; left: 5mm; top: 5mm; width: 27mm; height: 7mm; overflow: hidden"
    write(f".a {{ {style}; font-size: 9pt; background: navy; color: white }}", "own.css")
    write('<div class="a" {{ card.mark }}>Draw two cards and put one of them back</div>', "front.html")
    marks = ["data-decor", "data-fit", "data-other"] * 2
    cards = [
        {"name": f"Card {n}", "type": "ally", "mark": f"{mark} data-n{n}"} for n, mark in enumerate(marks)
    ]
    deck = deck_of(yaml.safe_dump({"template": "front.html", "css": "own.css", "cards": cards}))
    quick, plain = with_and_without(monkeypatch, lambda: draw(deck, cache=False, low_ink=low_ink))
    assert whole(quick) == whole(plain)
    found = [(face.measured.shrunk, bool(face.measured.spills)) for face in quick.fronts.values()]
    assert found == [(False, False), (True, False), (False, True)] * 2


def test_drawings_come_out_the_same(write, deck_of, monkeypatch):
    faint = BOX.format('fill="#d00" fill-opacity="0.5"') * 2  # the second must not get fainter still
    bodies = [*VECTOR.values(), faint]
    for n, body in enumerate(bodies):
        write(drawing(body), f"{n}.svg")
    write('<img src="{{ card.image }}" style="width: 40mm">', "front.html")
    cards = [{"name": f"Card {n}", "image": f"{n}.svg"} for n in range(len(bodies))]
    deck = deck_of(yaml.safe_dump({"template": "front.html", "cards": cards}))
    quick, plain = with_and_without(monkeypatch, lambda: whole(draw(deck, cache=False, jobs=1)))
    assert quick == plain


def test_an_id_is_still_a_target_when_its_style_is_kept(write, deck_of):
    deck = two_parts(write, deck_of, ".a::after { content: target-text('#x') }", '<b id="x">Gold</b>')
    first, second = (draw(deck, cache=False) for _ in range(2))
    assert text_of(second.fronts["card-0"]) == "t0Gold Gold"
    assert whole(first) == whole(second)


def test_lines_end_alike_where_the_first_font_has_only_spaces(write, deck_of, monkeypatch):
    """As a font of icons or emoji has, whose space is wider than that between the next font's letters."""
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "space"])
    builder.setupCharacterMap({32: "space"})
    builder.setupGlyf({name: TTGlyphPen(None).glyph() for name in (".notdef", "space")})
    builder.setupHorizontalMetrics({".notdef": (1000, 0), "space": (1500, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Signs", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(font := io.BytesIO())
    write(font.getvalue(), "signs.ttf")
    write("@font-face { font-family: Signs; src: url(signs.ttf) }", "own.css")
    style = "position: absolute; font: 10pt Signs, Fira Sans; width: {{ card.value }}mm"
    write(f'<div style="{style}">Draw two cards and then put one of them on top</div>', "front.html")
    cards = [{"name": f"Card {n}", "value": 25 + n} for n in range(20)]
    deck = deck_of(yaml.safe_dump({"template": "front.html", "css": "own.css", "cards": cards}))
    quick, plain = with_and_without(monkeypatch, lambda: whole(draw(deck, cache=False)))
    assert quick == plain


def test_few_shapes_are_kept_of_drawings_that_all_differ(write, deck_of, monkeypatch):
    weasyprint()
    from cardgen.weasy.typesetter import Typesetter

    monkeypatch.setattr("cardgen.weasy.shortcuts.shared_cascade._MOST_ELEMENTS", 20)
    Typesetter.forget()
    draw(two_parts(write, deck_of, "", '<svg><circle r="1" class="{{ card.name }}"/></svg>'), cache=False)
    [typesetter] = Typesetter._kept.values()
    assert sum(map(len, typesetter.styles["shapes"].values())) <= 20


def test_an_icon_with_a_faulty_path_spoils_only_its_face(write, deck_of):
    icon = '<svg data-icon="own" style="width: 5mm"><path d="M 1 {{ card.text }}"/></svg>'
    write(icon + "{{ card.name }}", "front.html")
    deck = deck_of("template: front.html\ncards: [{name: One, text: x}, {name: Two, text: 1 L 2 2}]")
    faces = draw(deck, draft=True)
    assert [bool(face.measured.broken) for face in faces.fronts.values()] == [True, False]


def test_the_shortcuts_are_taken(deck_of, monkeypatch):
    """They would else be the same as WeasyPrint for want of doing anything."""
    module, calls = weasyprint(), Counter()
    counted = {
        "lines shaped": (module.text.line_break.Layout, "setup"),
        "styles matched": (module.css.StyleFor, "set_computed_styles"),
        "boxes placed": (module.layout.absolute, "absolute_box_layout"),
        "borders drawn": (module.draw, "draw_border"),
        "margin boxes": (module.formatting_structure.boxes.MarginBox, "__init__"),
    }

    def counting(what, usual):
        def call(*args, **named):
            calls[what, switch.TAKE_SHORTCUTS] += 1
            return usual(*args, **named)

        return call

    for what, (owner, name) in counted.items():
        monkeypatch.setattr(owner, name, counting(what, getattr(owner, name)))
    cards = [{"name": f"Card {n}", "type": "ally", "value": 1, "text": f"Draw {n}."} for n in range(60)]
    deck = deck_of(yaml.safe_dump({"cards": cards}))
    with_and_without(monkeypatch, lambda: draw(deck, cache=False, jobs=1))
    assert [what for what in counted if calls[what, True] >= 0.7 * calls[what, False]] == []


def test_a_face_does_not_depend_on_its_place_in_a_batch(write, deck_of):
    write('<div class="box">{{ card.name }}</div>', "front.html")
    first_page = "@page :first { margin-left: 200mm !important; @top-left { content: 'Top' } }"
    write(f".card + .card .box, .card:nth-child(2) .box {{ display: none }} {first_page}", "own.css")
    faces = draw(deck_of("template: front.html\ncss: own.css\ncards: [{name: One}, {name: Two}]"))
    assert [text_of(face) for face in faces.fronts.values()] == ["One", "Two"]
    assert all(ink(face) > 0 for face in faces.distinct())
