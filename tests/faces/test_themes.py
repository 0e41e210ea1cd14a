import pytest
from drawn import color_at, draw, found, ink, near, words

from cardgen.assets.colors import PALETTE, contrast, ink_on, on_white
from cardgen.faces.pictures import face_picture
from cardgen.model.colors import parse_color
from cardgen.model.measures import CARD_SIZES
from cardgen.problems import Mistake

THEMES = ["classic", "prototype", "full-art"]
FULL = (
    "type: attack, value: 3, value_label: Might, icon: sword, text: Take one card., flavor: Sorry., cost: 2"
)


@pytest.mark.parametrize("theme", THEMES)
def test_every_field_is_printed_at_every_size(deck_of, theme):
    sizes = [f"size: {size}" for size in CARD_SIZES] + ["landscape: true", "size: mini, landscape: true"]
    cards = "".join(f"  - {{name: Ambush, {size}, {FULL}}}\n" for size in sizes)
    faces = draw(deck_of(f"title: Game\ntheme: {theme}\ncards:\n{cards}"), backs=True)
    assert [str(problem) for problem in faces.problems] == []
    for face in faces.fronts.values():
        printed = words(face).lower().replace(" ", "")
        assert all(
            part in printed for part in ("ambush", "attack", "3", "might", "takeonecard.", "sorry.", "2")
        )
    assert all("Game" in words(face) for face in faces.backs.values())


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    "piece", ["size: 50x50mm, shape: round", "size: 50x50mm, shape: hex", "size: 30x30mm"]
)
def test_tokens(deck_of, theme, piece):
    faces = draw(
        deck_of(f"theme: {theme}\ncards: [{{name: Coin, value: 5, icon: star, {piece}}}]"), backs=True
    )
    assert found(faces) == []
    assert words(faces.fronts["coin"]) == "5 Coin"


@pytest.mark.parametrize("theme", ["classic", "full-art"])
def test_the_colour_fills_the_bleed_and_low_ink_takes_under_a_third(deck_of, theme):
    deck = deck_of(f"theme: {theme}\ncards: [{{name: Ambush, color: '#800000', {FULL}}}]")
    full, low = draw(deck, backs=True), draw(deck, backs=True, low_ink=True)
    assert near(color_at(full.fronts["ambush"], -2.8, -2.8), (140, 20, 20), 30)
    for ordinary, thin in zip(full.distinct(), low.distinct(), strict=True):
        assert ink(thin) < ink(ordinary) / 3
        assert words(thin) == words(ordinary)


def test_low_ink_keeps_pale_text_of_any_template_readable(write, deck_of):
    write(
        '<div class="cg-bleed" style="background:#000"></div>'
        '<h1 style="position:relative;margin:9mm;color:#fff">HHH</h1>',
        "card.html",
    )
    deck = deck_of("template: card.html\ncards: [{name: A}]")
    face = draw(deck, low_ink=True).fronts["a"]
    assert ink(face) < 10
    assert face_picture(face, 100).convert("L").getextrema()[0] < 80


@pytest.mark.parametrize("colour", ["", ' color="red"'])
def test_low_ink_fades_an_inline_drawing_as_it_does_a_file(write, deck_of, colour):
    size = 'style="display:block;width:63mm;height:88mm"'
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88" {}><path d="M0 0h63v88H0Z"/></svg>'
    write(drawing.format(""), "art.svg")
    write(f'<img src="art.svg" {size}>', "file.html")
    write(drawing.format(size + colour), "inline.html")
    deck = deck_of("cards: [{name: A, template: file.html}, {name: B, template: inline.html}]")
    fronts = draw(deck, low_ink=True).fronts
    assert ink(fronts["b"]) == pytest.approx(ink(fronts["a"]), rel=0.05)


def test_backs_do_not_give_their_fronts_away(deck_of):
    deck = deck_of(
        """
        types: {a: {color: red, pile: play}, b: {color: blue, icon: star, pile: play}, c: {pile: loot}}
        cards:
          - {name: A, type: a}
          - {name: B, type: b, landscape: true}
          - {name: C, type: c}
          - {name: D, type: c, back: none}
          - {name: E, type: c, back: {template: front, name: Other side, text: Flipped.}}
        """
    )
    backs = draw(deck, backs=True).backs
    assert backs["a"] is backs["b"]
    assert "Loot" in words(backs["c"])
    assert "d" not in backs
    assert words(backs["e"]) == "Other side Flipped."


def test_a_theme_folder_overrides_what_it_holds(write, deck_of):
    write(".mine { margin: 9mm }", "look/theme.css")
    write('<p class="mine">Mine: {{ name }}</p>', "look/front.html")
    faces = draw(deck_of("theme: look\ncards: [{name: A}]"))
    assert words(faces.fronts["a"]) == "Mine: A"


@pytest.mark.parametrize("color", [*PALETTE, "#ffd700", "#ffffff", "#7fff00", "#000000", "#ff6700"])
def test_text_reads_on_any_colour(color):
    assert contrast(color, ink_on(color)) > 4.1
    assert contrast(on_white(color), "#ffffff") >= 4.5


def test_colours():
    assert [parse_color(c) for c in ("Dark Red", "#F00", "b45309", "rgb(0 128 0)")] == [
        "#8b0000",
        "#ff0000",
        "#b45309",
        "#008000",
    ]
    for wrong in ("blu", "red;position:fixed", "url(x)", "currentcolor", "#12"):
        with pytest.raises(Mistake):
            parse_color(wrong)
