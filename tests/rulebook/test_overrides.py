import pytest
from PIL import Image
from rules_kit import SAMPLE, faces_of, game, places, rules_of, squeezed

from cardgen.rulebook.formats import render_web_rules

RULES = [{"title": "Play", "text": "Play a card."}]


def test_a_template_may_extend_the_built_in_one(write, deck_of):
    for name in ("book", "sheet", "web"):
        block = f"{{% block cover %}}<h1>Own {name} of {{{{ deck.title }}}}</h1>{{% endblock %}}"
        write(f'{{% extends "cardgen/{name}.html" %}}{block}', f"{name}.html")
    settings = "rulebook: {template: book.html, sheet_template: sheet.html, web_template: web.html}"
    deck = deck_of(SAMPLE.read_text(encoding="utf-8") + settings)
    made = rules_of(deck, "rulebook", "rulesheet", faces=faces_of(deck))
    assert made.problems == ()
    assert "Own book of Moon Market" in squeezed(made.files["rulebook.pdf"])
    assert "Ambush ×14" in squeezed(made.files["rulebook.pdf"])
    assert "Own sheet" in squeezed(made.files["rulesheet.pdf"])
    assert b"Own web" in made.files["rulebook.html"] and b"class Search" in made.files["rulebook.html"]


def test_a_template_may_stand_alone_and_load_a_picture(write, deck_of):
    Image.new("RGB", (9, 9)).save(write(b"", "logo.png"))
    write(
        "<img src=\"{{ picture('logo.png') }}\">"
        "{% for s in sections %}{{ s.title }}: {{ s.body }}{% endfor %}",
        "b.html",
    )
    made = rules_of(
        deck_of(game(rules=RULES, rulebook={"template": "b.html", "omit": ["cards", "components"]}))
    )
    assert made.problems == () and squeezed(made.files["rulebook.pdf"]) == "Play: Play a card. 1"


def test_the_decks_css_comes_last(write, deck_of):
    write("h2 { font-size: 30pt }", "print.css")
    write('h2::after { content: "</style><script>" }', "web.css")
    made = rules_of(deck_of(game(rules=RULES, rulebook={"css": "print.css", "web_css": "web.css"})))
    assert places(made.files["rulebook.pdf"], "Components")[0][3] == pytest.approx(30, abs=0.1)
    html = made.files["rulebook.html"]
    assert b"h2::after" in html and b"30pt" not in html and html.count(b"</style>") == 1


@pytest.mark.parametrize(
    ("template", "rule"),
    [
        ("\n{{ nothing }}", "template"),
        ("\n{% if %}", "template"),
        ("\n{{ deck.title.__class__ }}", "template"),
        ("\n{% for a in range(9999) %}{% for b in range(9999) %}x{% endfor %}{% endfor %}", "limit"),
        ("\n{% include '../secret.html' %}", "outside-root"),
        ("\n{{ picture('gone.png') }}", "missing-file"),
    ],
)
def test_a_fault_in_a_template_is_an_error_at_its_line(write, deck_of, template, rule):
    path = write(template.encode(), "own.html")
    deck = deck_of(game(rules=RULES, rulebook={"web_template": "own.html"}))
    made = render_web_rules(deck, faces_of(deck))
    assert made.files == {}
    assert [(problem.rule, problem.file, problem.line) for problem in made.problems] == [(rule, str(path), 2)]


@pytest.mark.parametrize("key", ["template", "css", "web_css", "image"])
def test_a_missing_file_is_an_error_at_its_key(deck_of, key):
    deck = deck_of(f"cards: [{{name: A}}]\nrules: [{{title: A, text: B}}]\nrulebook:\n  {key}: gone.x")
    assert [(problem.rule, problem.line) for problem in rules_of(deck).problems] == [("missing-file", 4)]


def test_what_the_renderer_meets_is_reported_from_the_cache_too(write, deck_of):
    write('<img src="logo.png"><p>Text</p>', "own.html")
    write("p { filter: blur(1px) }", "own.css")
    deck = deck_of(game(rules=RULES, rulebook={"template": "own.html", "css": "own.css"}))
    first = rules_of(deck).problems
    assert [(problem.rule, problem.level) for problem in first] == [
        ("outside-root", "error"),
        ("css", "warning"),
    ]
    assert rules_of(deck).problems == first
