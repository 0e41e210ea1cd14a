import pytest
from drawn import color_at, draw, found, near, words

from cardgen.faces.face import FaceOptions
from cardgen.faces.render import face_keys
from cardgen.problems import DeckError

DECK = """
template: card.html
values: {hand: 5}
cards:
  - {name: One, items: sword, value: "+2", cost: 010}
  - {name: Two & <Three>, text: "**Bold** {sword} 2*3*4"}
"""


@pytest.fixture
def drawn_by(write, deck_of):
    def make(template, deck=DECK, **options):
        write(f'<div style="margin:5mm">{template}</div>', "card.html")
        return draw(deck_of(deck), **options)

    return make


def test_what_a_template_sees(drawn_by):
    faces = drawn_by(
        "{{ card.name }}|{{ card.items }}|{{ value }}|{{ (value or 0) + hand }}|{{ cost }}|{{ copies() }}"
    )
    assert [words(face) for face in faces.fronts.values()] == ["One|sword|+2|7|010|2", "Two & <Three>|||5||2"]


def test_alike_cards_share_a_face(drawn_by):
    assert len(drawn_by("Same").distinct()) == 1


@pytest.mark.parametrize(
    ("template", "said"),
    [
        ("{{ card.nmae }}", "did you mean name?"),
        ("{{ hnad }}", "did you mean hand?"),
        ("{% if %}", "Expected an expression"),
        ("{{ name | shout }}", "no filter 'shout'"),
        ("{{ 1 / 0 }}", "divides by zero"),
        ("{% include 'absent.html' %}", "no file 'absent.html'"),
        ("{{ name.__class__.__mro__ }}", "no part called '__class__'"),
        ("{{ '{0.__class__}'.format(1) }}", "no part called 'format'"),
        ("{{ self._TemplateReference__context }}", "no part called"),
    ],
)
def test_a_fault_is_placed_in_the_template_and_reported_once(drawn_by, template, said):
    (problem,) = drawn_by(f"\n\n{template}").problems
    assert (problem.rule, problem.level, problem.line) == ("template", "error", 3)
    assert problem.file.endswith("card.html")
    assert said in str(problem)


@pytest.mark.parametrize(
    "template",
    [
        "{{ 9**(9**9) }}",
        "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
        "{{ 'x' * 10**9 }}",
        "{{ 'x' | center(10**9) }}",
        "{{ '%999999999d' % 1 }}",
        "{{ [1] | slice(10**9) | list }}",
        "{{ 1 | round(-(10**9)) }}",
        "{% macro m(n) %}{{ m(n) }}{% endmacro %}{{ m(1) }}",
        "{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(40) }}",
        "{% include 'card.html' %}",
        "{% set n = namespace(s='ab') %}{% for i in range(60) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
        "{% set n = namespace(s=[]) %}{% for i in range(60) %}{% set n.s = [n.s, n.s] %}{% endfor %}",
        "{{ ('a' * 9999).replace('a', 'a' * 9999) }}",
    ],
)
def test_work_is_bounded(drawn_by, template):
    with pytest.raises(DeckError) as refusal:
        drawn_by(template)
    assert refusal.value.problems[0].rule == "limit"
    assert "limit" in refusal.value.problems[0].message


@pytest.mark.parametrize(
    "open_tag", ["<table><tr><td>", "<b><div>", "<!--", "</div></div></body>", "<svg><g>"]
)
def test_an_open_tag_does_not_swallow_the_next_face(drawn_by, open_tag):
    faces = drawn_by("{{ card.name }}" + open_tag)
    assert [words(face) for face in faces.fronts.values()] == ["One", "Two & <Three>"]
    assert all(face.html.count("<div") == face.html.count("</div>") for face in faces.fronts.values())


def test_a_page_break_loses_nothing(drawn_by):
    faces = drawn_by("<p>Above</p>{% if cost %}<p style='break-before:page'>Below</p>{% endif %}")
    assert [words(face) for face in faces.fronts.values()] == ["Above Below", "Above"]


def test_a_face_that_cannot_be_drawn_is_an_error_for_its_card_alone(drawn_by):
    faces = drawn_by("A{% if cost %}<style>.card { display: none }</style>{% endif %}")
    assert [(problem.rule, problem.card) for problem in faces.problems] == [("template", "one")]
    assert words(faces.fronts["two-three"]) == "A"


def test_a_style_or_a_fixed_box_stays_on_its_own_face(drawn_by):
    faces = drawn_by(
        "{% if cost %}<style>.card { background: #f00 }</style>"
        "<p style='position:fixed;top:20mm'>Fixed</p>{% endif %}<p id='same'>{{ name }}</p>"
    )
    one, two = faces.fronts.values()
    assert found(faces) == []
    assert near(color_at(one, 30, 80), (255, 0, 0))
    assert near(color_at(one, -2, -2), (255, 0, 0)), "the card's own colour runs into the bleed"
    assert near(color_at(two, 30, 80), (255, 255, 255))
    assert "Fixed" not in words(two)


def test_ignored_css_is_a_warning_at_its_line_every_time(write, drawn_by):
    write(".a { color: red }\n\n.card { filter: blur(1px) }", "card.css")
    for _ in range(2):
        (problem,) = drawn_by("Hello", DECK + "css: card.css").problems
        assert (problem.rule, problem.level, problem.line) == ("css", "warning", 3)
        assert problem.file.endswith("card.css")
        assert "filter" in problem.message


@pytest.mark.parametrize("style", ["filter:blur(1px)", "width:var(--color)"])
def test_ignored_inline_css_is_a_warning_in_each_build(drawn_by, style):
    for text in ("first", "second"):
        assert found(drawn_by(f"<p style='{style}'>{text}</p>")) == [("css", "warning")]


def test_the_decks_css_reaches_only_cards_on_a_page(write, drawn_by):
    write("body { color: red } h1, .card > p { margin: 0 } @page { size: A3 }", "card.css")
    css = drawn_by("Hello", DECK + "css: card.css").css
    assert ":where(.card) { color: red }" in css
    assert "h1:where(.card), :where(.card) h1, :where(.card).card > p {" in css
    assert "@page" not in css


def test_a_key_changes_with_the_look_and_only_then(write, deck_of):
    write("{% include 'part.html' %}", "card.html")
    write("{{ name }}", "part.html")

    def key(deck=DECK):
        loaded = deck_of(deck)
        return face_keys(loaded, loaded.cards, FaceOptions())["one"][0]

    first = key()
    assert key(DECK + "version: '2'") == key(DECK.replace("sword,", "axe,")) == first
    write("{{ name }}!", "part.html")
    assert key() != first
