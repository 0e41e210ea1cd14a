"""The Design view in real Chromium, driven by mouse and keyboard."""

import re
from contextlib import contextmanager

import browser
import pypdfium2
import pytest
import yaml
from build_tools import edit, png
from PIL import ImageChops

import cardgen
from cardgen.pipeline.options import BuildOptions
from cardgen.preview.server import serving

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

DECK = "template: front.yaml\ncards: [{name: Imp, text: Hit.}, {name: Sage, text: Think it over twice.}]"
LAYERS = """\
# My frame
layers:
  - {name: ground, shape: rectangle, box: card, fill: blue}
  - {name: badge,  shape: rectangle, box: [10, 10, 12, 8], fill: 'red'}   # keep this
  - name: words
    text: "{{ text }}"
    box: [8, 70, 50%, 10]
"""


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as chromium:
        yield chromium


@contextmanager
def designing(chromium, deck):
    with (
        serving(deck, BuildOptions(jobs=1), port=0) as address,
        browser.visit(chromium, f"{address}#design") as visit,
    ):
        visit.page.wait_for_selector("#stage-face[data-loaded]")
        yield visit.page
        assert [error for error in visit.errors if not re.search("status of (404|409|422)", error)] == []
        assert visit.outside == []


def on_screen(page, x, y):
    stage = page.locator("#stage").bounding_box()
    scale = stage["width"] / 69.85
    return stage["x"] + (x + 3.175) * scale, stage["y"] + (y + 3.175) * scale


def hold(page, start, end):
    page.mouse.move(*on_screen(page, *start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, *end), steps=3)


@contextmanager
def saving(page):
    with page.expect_response(lambda answer: answer.url.endswith("/design")):
        yield
    page.wait_for_selector("body[data-saving=false]")


def printed_red_box(deck, output):
    """In mm from the corner of the blue card, on the sheet that `build` writes."""
    built = cardgen.build(deck, output=output, only="cards", select="name == 'Imp'", marks="none", jobs=1)
    (file,) = (file for file in built.files if file.suffix == ".pdf")
    red, green, blue = (
        pypdfium2.PdfDocument(file)[0].render(scale=720 / 72 / 2).to_pil().convert("RGB").split()
    )
    card, box = (
        ImageChops.subtract(each, green).point(lambda v: 255 * (v > 128)).getbbox() for each in (blue, red)
    )
    return [
        pixels * 25.4 / 360
        for pixels in (box[0] - card[0], box[1] - card[1], box[2] - box[0], box[3] - box[1])
    ]


def test_a_dragged_box_lands_where_it_was_put(chromium, write, tmp_path):
    file, deck = write(LAYERS, "front.yaml"), write(DECK)
    with designing(chromium, deck) as page:
        thumbnail = page.locator('#strip [data-id="sage"] img[data-loaded]')
        before = thumbnail.get_attribute("data-loaded")
        hold(page, (16, 14), (35.3, 41.9))
        box = page.locator("#selection").bounding_box()  # before the button is let go, and with nothing saved
        assert (box["x"], box["y"]) == pytest.approx(on_screen(page, 29.3, 37.9), abs=1)
        assert file.read_text() == LAYERS
        with saving(page):
            page.mouse.up()
        with saving(page):
            hold(page, (41.3, 45.9), (49.3, 52.9))
            page.mouse.up()
        assert printed_red_box(deck, tmp_path / "out") == pytest.approx([29.3, 37.9, 20, 15], abs=0.3)
        assert re.sub(r"\[29.*?\]", "[10, 10, 12, 8]", file.read_text()) == LAYERS
        expect(thumbnail).not_to_have_attribute("data-loaded", before)

        for start, end, snapped in [
            ((39, 45), (13.3, 45), 3.175),
            ((13, 45), (31.2, 45), 21.75),
            ((31, 45), (17.7, 45), 8),
        ]:
            with saving(page):
                hold(page, start, end)
                page.mouse.up()
            assert yaml.safe_load(file.read_text())["layers"][1]["box"][0] == pytest.approx(snapped, abs=0.06)

        hold(page, (15, 45), (30, 20))
        edit(file, "# My frame", "# Mine, from my editor")
        mine = file.read_text()
        with saving(page):
            page.mouse.up()
        expect(page.locator("#notice")).to_contain_text("changed in another program")
        assert file.read_text() == mine


def test_layers_by_keyboard_alone_and_undone_to_the_first_bytes(chromium, write):
    file = write(LAYERS, "front.yaml")

    def layers():
        return {layer.get("name", "new"): layer for layer in yaml.safe_load(file.read_text())["layers"]}

    def tab_to(label):
        for _ in range(90):
            page.keyboard.press("Tab")
            if (
                page.evaluate(
                    "(({ariaLabel, textContent}) => ariaLabel ?? textContent)(document.activeElement)"
                )
                == label
            ):
                return
        pytest.fail(f"Tab never reaches {label}")

    def press(*keys):
        with saving(page):
            for key in keys:
                page.keyboard.press(key)
        assert page.evaluate("document.activeElement !== document.body")

    with designing(chromium, write(DECK)) as page:
        tab_to("words")
        page.keyboard.press("Enter")
        press("Shift+ArrowRight")
        press("ArrowUp")
        assert layers()["words"]["box"] == [9, 69.9, "50%", 10]
        press("Alt+ArrowDown")
        press("Control+d")
        assert list(layers()) == ["ground", "words", "words copy", "badge"]
        press("Delete")
        tab_to("Icon")
        press("Enter")
        tab_to("Choose the icon")
        page.keyboard.press("Enter")
        page.keyboard.type("sword")
        press("Enter")
        tab_to("Colour")
        page.keyboard.type("reed")
        press("Enter")
        expect(page.locator("#notice")).to_contain_text("did you mean red?")
        page.keyboard.press("Control+a")
        page.keyboard.type("gold")
        press("Enter")
        assert (layers()["new"]["icon"], layers()["new"]["color"]) == ("sword", "gold")
        tab_to("Undo")
        page.keyboard.press("l")
        expect(page.locator("#design-card")).to_have_value("sage")
        press(*["Control+z"] * 8)
        assert file.read_text() == LAYERS
        press("Control+y")
        assert layers()["words"]["box"] == [9, 70, "50%", 10]


def test_a_bare_list_gets_a_deck_file_at_its_first_change(chromium, write):
    write(png("green"), "a.png")
    listed = write("Name,Cost,Speed,Image\nImp,1,2,a.png\nEel,2,5,a.png\n", "cards.csv")
    deck = listed.with_name("deck.yaml")
    with designing(chromium, listed) as page:
        page.get_by_label("Theme").select_option("full-art")
        page.click("#question-no")
        expect(page.get_by_label("Theme")).to_have_value("classic")
        assert not deck.exists()
        page.locator("button.field", has_text="Speed").hover()
        page.mouse.down()
        page.mouse.move(*on_screen(page, 56, 83), steps=3)
        page.mouse.up()
        with saving(page):
            page.click("#question-yes")
        with saving(page):
            page.get_by_label("Pick colour").fill("#123456")
        with saving(page):
            page.get_by_label("Place of Cost").select_option("footer")
        with saving(page):
            page.mouse.click(*on_screen(page, 15, 30))
        with saving(page):
            page.get_by_label("Theme").select_option("prototype")
    written = yaml.safe_load(deck.read_text())
    assert written["fields"]["speed"].items() >= {"show": "bottom-right", "color": "#123456"}.items()
    assert (written["fields"]["cost"]["show"], written["theme"]) == ("footer", "prototype")
    assert re.fullmatch(r"2[01]% \d\d%", written["values"]["art_focus"]["imp"])
