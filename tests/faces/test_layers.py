"""Layer templates, measured on the faces that they give."""

import json
from pathlib import Path

import jsonschema
import pypdfium2 as pdfium
import pytest
import yaml
from drawn import color_at, draw, found, ink, near, picture, text_size, words

from cardgen.faces.face import FaceOptions
from cardgen.faces.render import face_keys
from cardgen.pipeline.checking import check_deck

PROJECT = Path(__file__).parents[2]
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


@pytest.fixture
def layered(write, deck_of):
    def deck(layers, cards="[{name: Ogre}]", more=""):
        write("layers:\n" + "".join(f"  - {layer}\n" for layer in layers), "card.yaml")
        return deck_of(f"template: card.yaml\ncards: {cards}\n{more}")

    return deck


def text_box(face):
    """Left, top, right and bottom of all its letters, in mm from the trim's corner."""
    page = pdfium.PdfDocument(face.pdf)[face.page]
    text = page.get_textpage()
    lefts, bottoms, rights, tops = zip(*(text.get_rect(n) for n in range(text.count_rects())), strict=True)
    left, _, _, top = page.get_mediabox()
    sides = min(lefts) - left, top - max(tops), max(rights) - left, top - min(bottoms)
    return [side * 25.4 / 72 - face.bleed / 1000 for side in sides]


def test_boxes_take_millimetres_units_shares_and_names(layered):
    deck = layered(
        [
            "{shape: rectangle, box: card, fill: blue}",
            "{shape: rectangle, box: [10, 1in, 50%, 2cm], fill: red}",
            "{group: [{shape: circle, box: [10, 0, 10, 10], fill: white}], box: [20, 60, 30, 10]}",
        ]
    )
    face = draw(deck).fronts["ogre"]
    assert [color_at(face, x, 30) for x in (9.5, 10.5, 41.2, 42.3)] == [BLUE, RED, RED, BLUE]
    assert [color_at(face, 20, y) for y in (24.9, 25.9, 44.9, 45.9)] == [BLUE, RED, RED, BLUE]
    assert (color_at(face, 35, 65), color_at(face, 30.5, 60.5)) == (WHITE, BLUE)
    assert color_at(face, -2.5, -2.5) == BLUE  # a side on the cut goes on into the bleed


def test_text_is_placed_turned_and_marked_with_its_field(layered):
    cards = "[{name: HHH, way: top, turn: 0}, {name: HHH, id: b, way: bottom}, {name: HHH, id: c, turn: 90}]"
    layer = (
        '{text: "{{ name }}", box: [10, 20, 40, 30], align: right, valign: "{{ way }}", rotate: "{{ turn }}"}'
    )
    faces = draw(layered([layer], cards)).fronts
    assert text_box(faces["hhh"])[1:3] == pytest.approx([20.7, 49.8], abs=0.5)
    assert text_box(faces["b"])[2:] == pytest.approx([49.8, 49.2], abs=0.5)
    assert text_box(faces["c"])[2:] == pytest.approx([44.3, 54.8], abs=0.5)
    assert 'data-field="name"' in faces["b"].html


def test_conditions_and_repeats(layered):
    deck = layered(
        [
            '{shape: rectangle, repeat: "{{ level }}", box: [5, 5, 40, 5], gap: 1, fill: red}',
            "{shape: circle, repeat: 3, step: [0, 10], box: [5, 20, 6, 6], fill: blue, when: index != 2}",
            '{text: "{{ index }}={{ item }}", repeat: "{{ tags }}", box: [20, 60, 40, 8]}',
            "{text: Free, box: [20, 40, 30, 8], when: cost is none}",
        ],
        "[{name: A, level: 2, cost: 0, tags: [x, y]}, {name: B}]",
    )
    one, other = draw(deck).fronts.values()
    assert [color_at(one, x, 7) for x in (7, 10.5, 13, 19)] == [RED, WHITE, RED, WHITE]
    assert [color_at(one, 8, y) for y in (23, 33, 43)] == [BLUE, WHITE, BLUE]
    assert (words(one), words(other), color_at(other, 7, 7)) == ("1=x 2=y", "Free", WHITE)


def test_gradients_polygons_outlines_shadows_and_a_drawings_color(layered, write):
    square = '<svg viewBox="0 0 1 1"><path d="M0 0h1v1H0" fill="currentColor"/></svg>'
    write(square, "square.svg")
    write(
        square.replace("<path", '<filter id="f"><feOffset/></filter><path filter="url(#f)"'), "filtered.svg"
    )
    deck = layered(
        [
            "{shape: rectangle, box: [5, 5, 50, 10], fill: {colors: [red, blue], angle: 90}}",
            "{shape: polygon, box: [5, 20, 20, 20], points: [[0, 0], [100%, 0], [0, 100%]], fill: red}",
            "{shape: rectangle, box: [35, 20, 10, 10], fill: red, shadow: {color: blue, width: 2}}",
            "{image: square.svg, box: [5, 45, 10, 10], color: blue}",
            "{image: filtered.svg, box: [48, 45, 10, 10], color: red}",
            "{icon: square, box: [30, 44, 12, 12], color: white, outline: {color: red, width: 1}}",
            "{text: I, box: [5, 60, 20, 24], size: 60, color: white, outline: {color: blue, width: 1}}",
        ]
    )
    faces = draw(deck)
    face = faces.fronts["ogre"]
    assert found(faces) == []
    assert near(color_at(face, 5.5, 10), RED) and near(color_at(face, 54.3, 10), BLUE)
    assert (color_at(face, 10, 25), color_at(face, 20, 35)) == (RED, WHITE)
    assert (color_at(face, 46, 31), color_at(face, 10, 50)) == (BLUE, BLUE)
    assert (color_at(face, 31, 50), color_at(face, 36, 50)) == (RED, WHITE)
    assert color_at(face, 53, 50) == RED
    assert BLUE in [color_at(face, 5 + x / 4, 72) for x in range(30)]
    assert ink(draw(deck, low_ink=True).fronts["ogre"]) < ink(face) / 3


def test_a_stack_shrinks_as_one_and_leaves_out_blank_fields(layered):
    stack = "{stack: down, box: [5, 5, 50, 14], size: 12, "
    stack += 'group: [{text: "{{ text }}"}, {text: "{{ flavor }}", size: 9}]}'
    cards = (
        f"[{{name: A, text: Short, flavor: Quiet}}, {{name: B, text: {'Long words ' * 9}, flavor: Quiet}}]"
    )
    short, long = draw(layered([stack], cards)).fronts.values()
    assert (text_size(short, "Short"), text_size(short, "Quiet")) == pytest.approx((12, 9), abs=0.01)
    assert text_size(long, "Long") < 11
    assert text_size(long, "Quiet") / text_size(long, "Long") == pytest.approx(0.75, abs=0.01)


def test_a_back_is_based_on_the_front_and_changes_layers_by_name(layered, write):
    write(
        "based_on: card.yaml\nlayers:\n- {name: ground, fill: blue}\n- {name: title, text: Back}", "back.yaml"
    )
    layers = ["{name: ground, shape: rectangle, box: bleed, fill: red}", '{name: title, text: "{{ name }}"}']
    faces = draw(layered(layers, more="back: {template: back.yaml}"), backs=True)
    sides = faces.fronts["ogre"], faces.backs["ogre"]
    assert [(words(side), color_at(side, 30, 50)) for side in sides] == [("Ogre", RED), ("Back", BLUE)]


def test_art_keeps_its_focus_and_a_font_is_embedded(layered, write):
    from PIL import Image

    tall = Image.new("RGB", (600, 1800), "blue")
    tall.paste("red", (0, 1200, 600, 1800))
    write(picture(tall), "tall.png")
    cards = "[{name: A, image: tall.png}, {name: B, image: tall.png, image_focus: bottom}]"
    layers = ['{image: "{{ image }}", box: [5, 20, 40, 30]}', "{text: Hi, font: Bungee}"]
    faces = draw(layered(layers, cards))
    assert [color_at(face, 20, 35) for face in faces.fronts.values()] == [BLUE, RED]
    text = pdfium.PdfDocument(faces.fronts["a"].pdf)[0].get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT])
    assert "Layer" in next(text).get_font().get_base_name()
    assert found(faces) == []


@pytest.mark.parametrize(
    "key", ["fill", "color", "font", "size", "rotate", "box", "align", "outline", "radius"]
)
def test_a_cards_value_never_becomes_css(layered, key):
    cards = """[{name: A, odd: 'red;background:url(x)" onload="x'}]"""
    faces = draw(layered(["{text: First}", f'{{text: Second, {key}: "{{{{ odd }}}}"}}'], cards))
    (problem,) = faces.problems
    assert (Path(problem.file).name, problem.line, problem.level) == ("card.yaml", 3, "error")
    assert "url(" not in faces.fronts["a"].html and words(faces.fronts["a"]) == "First"


def test_neither_a_field_nor_a_layers_own_text_becomes_markup(layered):
    layer = """{text: "<u>{{ name }} {{ text ~ name }} **{{ name | e }}**"}"""
    face = draw(layered([layer], "[{id: a, name: <s>, text: '*x*'}]")).fronts["a"]
    assert words(face) == "<u><s> x<s> <s>"
    assert "<i>x</i>" in face.html and "<b>&lt;s&gt;</b>" in face.html
    assert "no filter 'safe'" in draw(layered(['{text: "{{ name | safe }}"}'])).problems[0].message


@pytest.mark.parametrize(
    ("layer", "message", "hint"),
    [
        ("{text: A, colr: red}", "has no 'colr'", "color"),
        ("{text: A, x: 3}", "has no 'x'", "box"),
        ("{text: A, box: [1, 2, 3]}", "takes 4 numbers", "left, top, width, height"),
        ("{text: A, color: reed}", "not a colour", "red"),
        ("{txt: A}", "does not say what it draws", "text"),
        ("{text: A, icon: star}", "both `text` and `icon`", "two layers"),
        ("{shape: polygon}", "needs its `points`", "points:"),
        ("{shape: circel}", "not a choice", "circle"),
        ("{icon: star, repeat: 500}", "from 0 to 100", "level"),
        ("{stack: down, group: [{text: A, box: card}]}", "has no `box`", "take it out"),
    ],
)
def test_a_slip_is_found_on_its_line_without_layout(layered, layer, message, hint):
    (problem,) = check_deck(layered(["{text: Fine}", layer]).path).faults
    assert (Path(problem.file).name, problem.line, problem.level) == ("card.yaml", 3, "error")
    assert message in problem.message and hint in problem.hint


@pytest.mark.parametrize(
    ("layer", "rule", "hint"),
    [
        ('{text: "{{ nmae }}"}', "template", "did you mean name?"),
        ('{text: "{{ name "}', "template", "brackets"),
        ("{text: A, when: name ==}", "template", "brackets"),
        ("{icon: swrod}", "template", "sword"),
        ("{image: lost.png}", "missing-file", ""),
        ("{image: ../outside.png}", "outside-root", ""),
        ('{text: "{{ name }}", box: [5, 40, 2, 2]}', "overflow", "`box` larger"),
        ("{text: Near, box: [0.5, 40, 20, 8]}", "safe-zone", "further from the edge"),
    ],
)
def test_what_only_a_card_shows_is_blamed_on_its_layer(layered, layer, rule, hint):
    (problem,) = draw(layered(['{text: "{{ name }}"}', layer])).problems
    assert (Path(problem.file).name, problem.line, problem.rule) == ("card.yaml", 3, rule)
    assert hint in problem.hint and "'Ogre'" in problem.message


def test_a_misspelt_icon_in_a_layers_text_is_a_warning(layered):
    (problem,) = check_deck(
        layered(['{text: "{sword} {coin:{{ count }}}"}', '{text: "{swrod}"}']).path
    ).faults
    assert (problem.line, problem.level, "sword?" in problem.hint) == (3, "warning", True)


def test_based_on_cannot_lead_in_a_circle(layered, write):
    deck = layered([])
    write("based_on: other.yaml", "card.yaml")
    write("based_on: card.yaml", "other.yaml")
    assert "leads back to itself" in check_deck(deck.path).faults[0].message


def test_a_comment_or_a_hidden_layer_reprints_nothing(layered):
    def keys(*layers):
        deck = layered(layers)
        return face_keys(deck, deck.cards, FaceOptions())

    plain = keys("{text: A}")
    assert keys("{text: B, when: name == 'Elf'}\n  # a remark", "{text: A, name: title}") == plain
    assert keys("{text: A, size: 10}") != plain


def test_the_schema_takes_the_examples_and_finds_a_slip(cardgen_cli):
    validator = jsonschema.Draft7Validator(json.loads(cardgen_cli("schema", "--layers").stdout))
    for name in ("front", "back", "token"):
        validator.validate(yaml.safe_load((PROJECT / f"decks/feast/{name}.yaml").read_text(encoding="utf-8")))
    for layer in (
        {"text": "A", "colr": "red"},
        {"shape": "blob"},
        {"image": "a", "font": "b"},
        {"box": "card"},
    ):
        assert not validator.is_valid({"layers": [layer]})


def test_the_manual_names_every_key_and_its_first_example_prints(write, cardgen_cli):
    from cardgen.faces.layers.keys import KEYS

    page = (PROJECT / "docs/layers.md").read_text(encoding="utf-8")
    assert [key for key in KEYS if f"`{key}`" not in page and f"`{key}:" not in page] == []
    write(page.split("```yaml\n")[1].split("```")[0], "creature.yaml")
    write(picture(), "ogre.png")
    deck = write(
        "template: creature.yaml\ncards: [{name: Ogre, image: ogre.png, cost: 3, level: 2, text: Hit.}]"
    )
    result = cardgen_cli("check", "--strict", "--render", "--jobs", 1, deck)
    assert result.exit_code == 0, result.output


def test_two_lists_that_name_the_same_picture_each_get_their_own(write, deck_of):
    for color in ("red", "blue"):
        write(picture(color), f"{color}/x.png")
        write(f"name,crest\n{color},x.png\n", f"{color}/cards.csv")
    write("layers: [{image: '{{ crest }}', box: card}]", "front.yaml")
    faces = draw(deck_of("template: front.yaml\ncards: [{from: red/cards.csv}, {from: blue/cards.csv}]"))
    assert near(color_at(faces.fronts["red"], 30, 40), (255, 0, 0))
    assert near(color_at(faces.fronts["blue"], 30, 40), (0, 0, 255))
