import shutil

import pytest
from drawn import draw, found, ink, words
from PIL import ImageChops

from cardgen.assets.fonts import packaged_file
from cardgen.faces.pictures import face_picture
from cardgen.problems import DeckError


def styled(write, deck_of, body):
    write(body, "card.html")
    return draw(deck_of("template: card.html\ncards: [{name: Night Raid, value: 12}]"))


def colors(face):
    return {color for count, color in face_picture(face, 200).getcolors(1 << 24) if count > 300}


@pytest.mark.parametrize(
    "css",
    [
        "-webkit-text-stroke: 0.5mm red",
        "-webkit-text-stroke-width: calc(var(--unit) * 1); -webkit-text-stroke-color: red; "
        "paint-order: stroke",
        "text-shadow: 1mm 1mm red",
        "text-shadow: 0 0 2px blue, 1mm 1mm 0 red",
    ],
)
def test_an_outline_or_shadow_is_drawn_and_the_text_is_there_once(write, deck_of, css):
    faces = styled(
        write,
        deck_of,
        f'<p style="margin:6mm;font:bold 26pt/1 var(--font-title);color:lime;{css}">{{{{ name }}}}',
    )
    face = faces.fronts["night-raid"]
    assert found(faces) == [] and words(face) == "Night Raid"
    assert {(255, 0, 0), (0, 255, 0)} <= colors(face)


def test_a_wrong_shadow_is_a_warning(write, deck_of):
    assert found(styled(write, deck_of, '<p style="margin:6mm;text-shadow:1px 1px blu">A')) == [
        ("css", "warning")
    ]


def test_a_family_of_one_file_has_bold_and_italics(write, deck_of):
    shutil.copy(packaged_file("Zilla Slab", False), write("", "one.ttf"))
    write('<p style="margin:6mm;font-size:30pt">{{ card.text }}</p>', "card.html")
    cards = '[{id: a, text: Hill}, {id: b, text: "**Hill**"}, {id: c, text: "*Hill*"}]'
    plain, bold, italic = draw(
        deck_of(f"template: card.html\nfonts: {{body: one.ttf}}\ncards: {cards}")
    ).fronts.values()
    assert ink(bold) > 1.2 * ink(plain)
    assert ImageChops.difference(face_picture(plain, 100), face_picture(italic, 100)).getbbox()
    assert words(bold) == words(italic) == "Hill"


AT = '<div style="position:absolute;left:{}mm;top:8mm;white-space:nowrap;{}">{}</div>'


@pytest.mark.parametrize(
    ("other", "warns"),
    [
        (AT.format(14, "", "12"), True),
        (AT.format(14, "transform:rotate(60deg)", "12345"), True),
        (AT.format(40, "", "12"), False),
        (AT.format(14, "opacity:.2", "12"), False),
        (AT.format(14, "", "<i data-decor>12</i>"), False),
        (AT.format(8.3, "", "Night Raid"), False),
    ],
)
def test_text_over_text_is_a_warning_that_names_both(write, deck_of, other, warns):
    faces = styled(write, deck_of, AT.format(8, "", "Night Raid") + other)
    assert found(faces) == [("overlap", "warning")] * warns
    assert all("'Night Raid' overlaps the text '12" in problem.message for problem in faces.problems)


@pytest.mark.parametrize(
    "css",
    [
        "background:repeating-linear-gradient(red, blue 0.0001px)",
        "background:repeating-radial-gradient(red, blue 0.0001px)",
        "background:repeating-linear-gradient(red 99999999px, blue 100000000px)",
        "background:linear-gradient(red, blue) 0 0/0.0001px 0.0001px",
    ],
)
def test_a_gradient_too_fine_to_see_is_drawn(write, deck_of, css):
    face = styled(write, deck_of, f'<div class="cg-bleed" style="{css}"></div>').fronts["night-raid"]
    assert len(face.pdf) < 50_000 and ink(face) > 100


def test_a_counter_too_large_for_its_symbols_prints_as_digits(write, deck_of):
    css = (
        "p { margin: 9mm; counter-reset: n 999999999 } p::before { content: counter(n, "
        "symbols(symbolic '*')) }"
    )
    assert words(styled(write, deck_of, f"<style>{css}</style><p></p>").fronts["night-raid"]) == "999999999"


@pytest.mark.parametrize(
    "body",
    [
        '<div style="display:grid;--n:99999999;grid-template-columns:repeat(var(--n), 1px)"><p>A</p></div>',
        '<div style="display:grid"><p style="grid-column:span 99999999">A</p></div>',
        '<div style="display:grid"><p style="grid-row:99999999">A</p></div>',
        '<div style="column-count:99999999;height:9mm">A</div>',
        '<table><tr><td colspan="99999999">A</td></tr></table>',
    ],
)
def test_endless_css_is_refused(write, deck_of, body):
    with pytest.raises(DeckError) as refusal:
        styled(write, deck_of, body)
    assert [(p.rule, p.file.endswith("card.html")) for p in refusal.value.problems] == [("limit", True)]
