import io
import subprocess
import sys

import pikepdf
import pytest
from drawn import draw, found, text_size, words

from cardgen.assets.fonts import BUILT_IN, font_file
from cardgen.assets.references import asset_problems
from cardgen.assets.system_fonts import font_with
from cardgen.checks.layout.missing_glyph import mend


def fonts_in(face):
    with pikepdf.open(io.BytesIO(face.pdf)) as pdf:
        return {str(font.BaseFont).partition("+")[2] for font in pdf.pages[0].Resources.Font.values()}


def needs_font(character, package):
    return pytest.mark.skipif(
        font_with(character) is None, reason=f"no font has {character}; install {package}"
    )


def test_latin_greek_and_cyrillic_need_no_system_font(deck_of):
    faces = draw(deck_of("cards: [{id: a, name: Żółć Ñandú, text: Ωμέγα Жизнь}]"))
    assert words(faces.fronts["a"]) == "Żółć Ñandú Ωμέγα Жизнь"
    assert all(name.startswith("Fira-Sans") for name in fonts_in(faces.fronts["a"]))


@needs_font("語", "fonts-noto-cjk")
def test_japanese_wraps_without_spaces(deck_of):
    text = "山札からカードを二枚引いて一枚捨てる。" * 4
    faces = draw(deck_of(f"cards: [{{id: a, text: {text}}}]"))
    assert found(faces) == []
    assert text in words(faces.fronts["a"]).replace(" ", "")
    assert text_size(faces.fronts["a"], "山") > 9


@pytest.mark.parametrize(
    ("text", "direction"),
    [
        pytest.param("اسحب ورقتين", "rtl", marks=needs_font("س", "fonts-noto-core")),
        pytest.param("משוך שני קלפים", "rtl", marks=needs_font("ש", "fonts-noto-core")),
        pytest.param("Party 🦄", "ltr", marks=needs_font("🦄", "fonts-noto-color-emoji")),
    ],
)
def test_other_scripts(deck_of, text, direction):
    faces = draw(deck_of(f"cards: [{{id: a, text: {text}}}]"))
    assert found(faces) == []
    assert f'dir="{direction}"' in faces.fronts["a"].html


def test_a_character_that_no_font_has_names_its_card(deck_of):
    faces = draw(deck_of('cards:\n  - {name: Fine}\n  - name: Odd\n    flavor: "A \\U0010FFF0"'))
    (problem,) = faces.problems
    assert (problem.rule, problem.level, problem.line, problem.card) == ("missing-glyph", "error", 4, "odd")
    assert "U+10FFF0" in problem.message
    assert "fonts: {fallback" in problem.hint


def test_the_hint_names_the_package():
    packages = {
        "語": "fonts-noto-cjk",
        "あ": "fonts-noto-cjk",
        "🦄": "fonts-noto-color-emoji",
        "س": "fonts-noto-core",
    }
    assert all(package in mend(character) for character, package in packages.items())


def test_a_decks_own_font_file_and_a_packaged_family(write, deck_of):
    source = font_file(deck_of("fonts: {title: Bungee}\ncards: [{name: A}]"), "title")
    write(source.read_bytes(), "fonts/mine.ttf")
    deck = deck_of("fonts: {body: fonts/mine.ttf, title: Righteous}\ncards: [{name: A, text: Words}]")
    assert {name.split("-")[0] for name in fonts_in(draw(deck).fronts["a"])} == {"Deck", "Righteous"}


@pytest.mark.parametrize("family", BUILT_IN)
def test_each_built_in_family_is_installed(deck_of, family):
    path = font_file(deck_of(f"fonts: {{title: {family}}}\ncards: [{{name: A}}]"), "title")
    assert path.name.startswith(family.replace(" ", ""))


def test_a_missing_or_damaged_font_is_an_error(write, deck_of):
    write(b"not a font", "bad.ttf")
    deck = deck_of("fonts:\n  body: bad.ttf\n  title: gone.otf\ncards: [{name: A}]")
    assert [(problem.rule, problem.line) for problem in asset_problems(deck)] == [
        ("missing-file", 2),
        ("missing-file", 3),
    ]


def test_without_pango_check_works_and_build_says_what_to_install(write, tmp_path):
    script = """
import sys, cffi
def refuse(*arguments): raise OSError("cannot load library")
cffi.FFI.dlopen = refuse
from cardgen.cli.main import main
main()
"""
    deck = write("cards: [{name: No Pango here}]")

    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-c", script, *arguments], capture_output=True, text=True, cwd=tmp_path
        )

    assert run("check", deck).returncode == 0
    built = run("build", deck, "--jobs", "1")  # a helper would find Pango
    assert built.returncode == 1
    assert "To install it: " in built.stderr
    assert "Traceback" not in built.stderr
