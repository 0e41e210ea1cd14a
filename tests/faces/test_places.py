import pypdfium2
import pytest
from drawn import color_at, draw, found, near, picture, words
from PIL import Image

from cardgen.faces.face import FaceOptions
from cardgen.faces.pictures import face_picture
from cardgen.faces.render import face_keys, render_faces
from cardgen.model.loader import load_deck
from cardgen.pipeline.checking import check_deck
from cardgen.tasks.new import examples, start_deck

THEMES = ["classic", "prototype", "full-art"]
FIELDS = """
numbered: true
fields:
  a: {show: top-left, icon: coin}
  b: {show: top-right}
  c: {show: bottom-left, icon: sword}
  d: {show: bottom-right, label: false}
  e: {show: stats}
  f: {show: [band, color], colors: {Tide: teal}}
  g: {show: subtitle}
  h: {show: footer}
  i: {show: list, label: false}
  j: {show: gem}
  k: {show: false}
"""
CARD = (
    "a: 11, b: 22, c: 33, d: 44, e: 55, f: Tide, g: Under, h: Small, i: 'One, Two', j: rare, k: "
    "Secret, text: Go."
)


def middle(face, word):
    """In shares of the trim, from its top left."""
    page = pypdfium2.PdfDocument(face.pdf)[face.page]
    text = page.get_textpage()
    left, bottom, right, top = text.get_charbox(text.get_text_range().index(word))
    return (left + right) / 2 / page.get_width(), 1 - (top + bottom) / 2 / page.get_height()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("low_ink", [False, True])
def test_every_place_at_every_size_and_in_both_directions(deck_of, theme, low_ink):
    ways = ["name: Orc", "name: Orc, size: tarot", "name: Orc, size: mini", "name: Orc, landscape: true"]
    cards = "".join(f"  - {{{way}, {CARD}}}\n" for way in ways)
    deck = deck_of(f"theme: {theme}\nlang: {'he' if low_ink else 'en'}{FIELDS}cards:\n{cards}")
    faces = draw(deck, low_ink=low_ink)
    assert [str(problem) for problem in faces.problems] == []
    for number, face in enumerate(faces.fronts.values(), 1):
        printed = words(face)
        assert all(word in printed for word in ("55", "TIDE", "Under", "Small", "One", "Two", f"{number}/4"))
        assert "Secret" not in printed
        corners = [tuple(round(share) for share in middle(face, word)) for word in ("11", "22", "33", "44")]
        assert corners == [(0, 0), (1, 0), (0, 1), (1, 1)]
        assert middle(face, "One")[1] < middle(face, "Two")[1]


def test_a_place_for_one_type_pips_and_blanks(deck_of):
    deck = deck_of(
        """
        fields:
          cost: {show: top-left, types: {spell: {show: footer}}}
          level: {show: top-right, as: pips, icon: star}
          wood: {show: stats, blank: [0]}
          value: {show: corners}
        cards:
          - {name: Orc, type: unit, cost: 4, level: 3, wood: 0, value: 9}
          - {name: Zap, type: spell, cost: 4, wood: 7}
        """
    )
    orc, zap = draw(deck).fronts.values()
    assert middle(orc, "4")[1] < 0.4 and middle(zap, "4")[1] > 0.85
    assert orc.html.count('data-icon="star"') == 3 and "3" not in words(orc)
    assert "0" not in words(orc) and "7" in words(zap)
    assert words(orc).count("9") == 3, "at both ends, and large in the middle"


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("{show: top-lft}", "did you mean top-left?"),
        ("{show: stats, icon: swrod}", "there is no icon 'swrod'"),
        ("{show: gem, colors: {a: blu}}", "'blu' is not a colour"),
        ("{types: {spel: {show: stats}}}", "did you mean spell?"),
        ("{show: art}", "there is no file '1'"),
    ],
)
def test_a_slip_under_fields_is_an_error(write, setting, message):
    checked = check_deck(write(f"fields:\n  cost: {setting}\ncards: [{{name: A, type: spell, cost: 1}}]"))
    assert not checked.ok and message in "".join(map(str, checked.problems))


def test_a_token_prints_its_type_and_a_corner_its_icons(deck_of):
    deck = deck_of(
        """
        cards:
          - {name: Coin, type: loot, size: 35x35mm, shape: round}
          - {name: Purse, type: "{star} Relic", value: "2{circle-multiple}"}
        """
    )
    coin, purse = draw(deck).fronts.values()
    assert "LOOT" in words(coin)
    assert "{" not in words(purse) and 'data-icon="star"' in purse.html and '"circle-multiple"' in purse.html


@pytest.mark.parametrize("back", ['{text: "{{ answer }}"}', "{template: back.html}"])
def test_a_field_that_the_back_prints_stays_off_the_front(write, deck_of, back):
    write('<p style="margin:9mm">{{ card.answer }}</p>', "back.html")
    faces = draw(deck_of(f"cards: [{{name: Riddle, answer: A piano, back: {back}}}]"), backs=True)
    assert "piano" in words(faces.backs["riddle"]) and "piano" not in words(faces.fronts["riddle"])


def test_new_theme_css_changes_no_key_of_a_decks_own_template(write, deck_of):
    write("<p>{{ name }} {% for extra in look.extras %}{{ extra.label }}{% endfor %}</p>", "card.html")
    own = "{name: A, template: card.html, cost: 1, notes: x}"
    alone, mixed = (deck_of(f"cards: [{own}{more}]") for more in ("", ", {name: B, cost: 2}"))
    assert (
        face_keys(alone, alone.cards, FaceOptions())["a"] == face_keys(mixed, mixed.cards, FaceOptions())["a"]
    )
    faces = draw(mixed)
    assert words(faces.fronts["a"]) == "A CostNotes"
    assert ".card:not([data-places])" in faces.css and ".card[data-places]" in faces.css


@pytest.mark.parametrize("theme", THEMES)
def test_a_copied_theme_draws_as_the_built_in_one(write, tmp_path, theme):
    path = write(f"theme: {theme}{FIELDS}cards: [{{name: Orc, {CARD}}}]")
    before = draw(load_deck(path).deck, backs=True)
    start_deck(path.parent, theme=theme)
    with (path.parent / "theme/theme.css").open("a") as css:
        css.write("/* edited */")
    after = draw(load_deck(path).deck, backs=True)
    for old, new in zip(before.distinct(), after.distinct(), strict=True):
        assert face_picture(old, 60).tobytes() == face_picture(new, 60).tobytes()


@pytest.mark.parametrize(
    "kind", ["pips", "prompt", "word-list", "question", "two-ended", "stat-block", "aid"]
)
def test_each_built_in_template_has_an_example_that_prints_in_every_theme(tmp_path, kind):
    assert kind in examples()
    path = start_deck(tmp_path / kind, example=kind).deck
    text = path.read_text()
    for theme in THEMES:
        path.write_text(f"{text}\ntheme: {theme}\n")
        checked = check_deck(path)
        assert [p for p in checked.problems if p.level != "note"] == []
        faces = render_faces(checked.deck, checked.deck.cards[-3:], FaceOptions(jobs=1), backs=False)
        assert found(faces) == []


def test_what_each_template_reads(write, deck_of):
    write(".mine { margin: 9mm }", "old/theme.css")
    write('<p class="mine">Mine</p>', "old/prompt.html")
    deck = deck_of(
        """
        theme: old
        cards:
          - {id: seven, template: pips, value: 7, suit: Hearts}
          - {id: ends, template: two-ended, name: Up, text: Rise., other_name: Down, other_text: Sink.}
          - {id: aid, template: aid, name: Turn,
             text: "# Steps\\n1. Draw\\n\\n| A | B |\\n|---|---|\\n| one | two |"}
          - {id: own, template: prompt, text: Hello}
        """
    )
    fronts = draw(deck).fronts
    assert fronts["seven"].html.count('class="cg-pip') == 7 and words(fronts["seven"]) == "7 7"
    assert (
        middle(fronts["ends"], "Rise")[1]
        < 0.5
        < middle(fronts["ends"], "Sink")[1]
        < middle(fronts["ends"], "Down")[1]
    )
    assert all(word in words(fronts["aid"]) for word in ("STEPS", "1.", "two")) and "#" not in words(
        fronts["aid"]
    )
    assert words(fronts["own"]) == "Mine"


def figure():
    """Red at the head, and blue below."""
    image = Image.new("RGB", (600, 1800), "blue")
    image.paste("red", (0, 60, 600, 300))
    image.paste("lime", (0, 1500, 600, 1800))
    return picture(image)


@pytest.mark.parametrize(
    ("field", "at", "color"),
    [
        ("", (32, 24), (255, 0, 0)),
        ("image_focus: bottom", (32, 48), (0, 255, 0)),
        ("image_focus: 50% 50%", (32, 24), (0, 0, 255)),
        ("image_fit: contain", (32, 19), (255, 0, 0)),
    ],
)
def test_art_keeps_its_subject(write, deck_of, field, at, color):
    write(figure(), "scout.png")
    face = draw(deck_of(f"cards: [{{name: Scout, image: scout.png, text: Look., {field}}}]")).fronts["scout"]
    assert near(color_at(face, *at), color, 30)
    assert words(face) == "Scout Look."


def test_a_focus_reaches_a_decks_own_template(write, deck_of):
    write(figure(), "scout.png")
    write('<img src="{{ card.image }}" style="width:60mm;height:20mm;object-fit:cover">', "card.html")
    deck = deck_of("template: card.html\ncards: [{name: A, image: scout.png, image_focus: bottom}]")
    assert near(color_at(draw(deck).fronts["a"], 30, 10), (0, 255, 0))


def test_the_plate_of_full_art_is_only_as_tall_as_its_text(write, deck_of):
    write(picture("white"), "art.png")
    cards = f"[{{name: A, image: art.png, text: Go.}}, {{name: B, image: art.png, text: {'Go on. ' * 25}}}]"
    short, long = draw(deck_of(f"theme: full-art\ncards: {cards}")).fronts.values()
    assert near(color_at(short, 4.5, 70), (255, 255, 255)) and max(color_at(long, 4.5, 70)) < 90


def test_a_card_that_release_1_could_print_still_prints(deck_of):
    text = "All work and no play makes a long card. " * 30
    faces = draw(deck_of(f"cards: [{{name: Full, cost: 1, attack: 2, health: 3, luck: 4, text: {text}}}]"))
    assert found(faces) == [("overflow", "note")]
    assert words(faces.fronts["full"]).count("play") == 30
