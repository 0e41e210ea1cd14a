"""The preview in real Chromium."""

import io
import re

import browser
import pypdfium2
import pytest
from build_tools import edit, png
from PIL import Image

from cardgen.pipeline.options import BuildOptions
from cardgen.preview.server import serving

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
expect.set_options(timeout=60_000)

DECK = """
title: <img src=x onerror="document.title='ran'">
players: 2
types: {attack: {}, defence: {}}
back: {color: "#000080"}
cards:
  - {name: Ambush, type: attack, count: 6, color: "#ff0000", text: Take one.}
  - {name: Bunker, type: defence, count: 4, template: own.html}
  - {from: more.csv, type: attack}
setup:
  - {deal: 3}
rules:
  - {title: Winning, text: The last one standing wins.}
"""
OWN = '<img src="art.png" style="display: block; width: 100%; height: 100%">'


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as chromium:
        yield chromium


@pytest.fixture
def deck(write):
    write(OWN, "own.html")
    write(png("#008000"), "art.png")
    write("name,text\nCharge,Café rush\n", "more.csv")
    return write(DECK)


@pytest.fixture
def page(chromium, deck):
    with serving(deck, BuildOptions(), port=0) as address, browser.visit(chromium, address) as visit:
        expect(visit.page.locator("#status")).to_have_text("No problems")
        visit.page.evaluate("window.neverReloaded = true")
        yield visit.page
        assert visit.page.evaluate("window.neverReloaded")
        assert visit.page.title() != "ran"
        # A request that a save overtook is logged by the browser, and is no fault.
        assert [error for error in visit.errors if not re.search("status of (404|409)", error)] == []
        assert visit.outside == []


def picture(page, card):
    return page.locator(f'#cards [data-id="{card}"] img')


def loaded(page, card, unlike=""):
    image = picture(page, card)
    expect(image).to_have_attribute("data-loaded", re.compile(f"^(?!{re.escape(unlike)}$)face/"))
    return image.get_attribute("data-loaded")


def edge_color(page, card):
    """On the screen, just inside the card's left edge."""
    shot = page.locator(f'#cards [data-id="{card}"] .cut').screenshot(animations="disabled")
    seen = Image.open(io.BytesIO(shot)).convert("RGB")
    return seen.getpixel((3, seen.height // 2))


def test_edit_break_and_mend(page, deck):
    red, bunker = loaded(page, "ambush"), loaded(page, "bunker")
    assert edge_color(page, "ambush") == (255, 0, 0)

    edit(deck, "#ff0000", "#0000ff")
    blue = loaded(page, "ambush", unlike=red)
    assert edge_color(page, "ambush") == (0, 0, 255)
    assert loaded(page, "bunker") == bunker

    edit(deck, "count: 6", "count: [6")
    expect(page.locator("#problems")).to_contain_text(re.compile(r"last good cards.*deck\.yaml:\d+", re.S))
    expect(page.locator("#problems")).to_be_visible()
    assert (page.locator("#cards .card").count(), loaded(page, "ambush")) == (3, blue)

    edit(deck, "count: [6", "count: 8")
    expect(page.locator("#counts")).to_have_text("13 cards · 3 different")
    expect(page.locator("#problems")).to_be_hidden()
    expect(page.locator("#status")).to_have_text("No problems")


def test_art_templates_and_lists_are_followed(page, write):
    green = loaded(page, "bunker")
    write(png("#ffff00"), "art.png")
    yellow = loaded(page, "bunker", unlike=green)
    assert edge_color(page, "bunker") == (255, 255, 0)

    write("{% if %}", "own.html")
    expect(page.locator("#problems")).to_contain_text("own.html:1")
    assert loaded(page, "bunker") == yellow
    write("<p>Plain</p>", "own.html")
    loaded(page, "bunker", unlike=yellow)
    assert edge_color(page, "bunker") == (255, 255, 255)

    write("name\nCharge\nDecoy\n", "more.csv")
    loaded(page, "decoy")


def test_search_filter_flip_guides_and_close_up(page):
    names = page.locator("#cards figcaption span")
    page.fill("#search", "CAFE")
    expect(names).to_have_text(["Charge"])
    page.fill("#search", "")
    page.click("#types [value=attack]")
    expect(names).to_have_text(["Ambush", "Charge"])

    front = loaded(page, "ambush")
    page.click("#flip")
    loaded(page, "ambush", unlike=front)
    assert edge_color(page, "ambush") == (0, 0, 128)

    page.keyboard.press("g")
    box = page.eval_on_selector("#cards path.safe", "path => [path.getBBox().x, path.getBBox().width]")
    assert box == pytest.approx([3.175, 63.5 - 6.35], abs=0.02)

    page.click('#cards [data-id="ambush"] .face')
    expect(page.locator("#close-up img[data-loaded]")).to_have_count(2)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#close-up")).to_contain_text("Café rush")


def test_the_other_views(page, deck):
    page.click("nav >> text=Hand")
    expect(page.locator("#hand img[data-loaded]")).to_have_count(3)
    for _ in range(8):
        page.click("#draw")
    expect(page.locator("#hand-mix")).to_have_text("7 Attack · 4 Defence")
    expect(page.locator("#draw")).to_be_disabled()

    page.click("nav >> text=Sheets")
    expect(page.locator("#sheets img[data-loaded]")).to_have_count(2)
    page.click("#layouts [value=duplex]")
    expect(page.locator("#sheets figcaption").last).to_have_text("Sheet 2, back")

    page.click("nav >> text=Statistics")
    expect(page.frame_locator("#statistics-view iframe:not(.loading)").locator("body")).to_contain_text(
        "Defence"
    )

    page.click("nav >> text=Rulebook")
    rules = page.frame_locator("#rulebook-view iframe:not(.loading)").locator("body")
    expect(rules).to_contain_text("last one standing")
    edit(deck, "last one standing", "first one sitting")
    expect(rules).to_contain_text("first one sitting")


def test_a_decks_own_rulebook_template_runs_no_script(chromium, deck, write):
    ran = "top.document.title = 'ran'"
    write(f'<h1>Own rules</h1><script>{ran}</script><img src="data:," onerror="{ran}">', "web.html")
    edit(deck, "rules:", "rulebook: {web_template: web.html}\nrules:")
    with (
        serving(deck, BuildOptions(), port=0) as address,
        browser.visit(chromium, f"{address}#rulebook") as visit,
    ):
        rules = visit.page.frame_locator("#rulebook-view iframe:not(.loading)")
        expect(rules.locator("h1")).to_have_text("Own rules")
        assert visit.page.title().endswith("preview")


def test_search_the_close_up_and_the_hand_follow_what_a_designer_does(page, deck):
    names = page.locator("#cards figcaption span")
    edit(deck, "text: Take one.", "text: It’s yours., image: art.png")
    edit(deck, "defence: {}", "defence: {label: Shield}")
    for words, shown in (
        ("shield", ["Bunker"]),
        ("it's", ["Ambush"]),
        ("png", []),
        ("", ["Ambush", "Bunker", "Charge"]),
    ):
        page.fill("#search", words)
        expect(names).to_have_text(shown)

    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate(
        "[...document.querySelectorAll('header *')].every(e => e.getBoundingClientRect().right <= innerWidth)"
    )
    in_grid = page.locator('#cards [data-id="ambush"] .face').bounding_box()["width"]
    page.locator('#cards [data-id="ambush"] .face').press("Enter")
    assert page.locator("#close-up .face").first.bounding_box()["width"] > in_grid
    edit(deck, "count: 6", "count: [6")
    expect(page.locator("#close-up-stale")).to_be_visible()
    expect(page.locator("#close-up-problems")).to_contain_text("deck.yaml:")
    edit(deck, "count: [6", "count: 6")
    expect(page.locator("#close-up-stale")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Escape")
    expect(page.locator('#cards [data-id="bunker"] .face')).to_be_focused()

    page.click("nav >> text=Hand")
    for _ in range(3):
        page.locator("#draw").press("Enter")
    edit(deck, "Ambush, type: attack, count: 6", "Ambush, type: attack, count: 0")
    expect(page.locator("#hand-mix")).to_have_text("1 Attack · 4 Shield")
    expect(page.locator("#draw")).to_be_focused()

    edit(deck, "count: 0", "count: 6")
    page.keyboard.press("p")
    page.select_option("#paper", "Letter")
    expect(page.locator("#advice")).to_contain_text("of Letter")
    with page.expect_download() as download:
        page.click("#downloads [value=cards]")
    assert sorted(pypdfium2.PdfDocument(download.value.path())[0].get_size()) == pytest.approx([612, 792])


def test_the_rulebooks_frame_cannot_ask_for_the_token(chromium, deck):
    with (
        serving(deck, BuildOptions(jobs=1), port=0) as address,
        browser.visit(chromium, f"{address}#rulebook") as visit,
    ):
        frame = visit.page.wait_for_selector("#rulebook-view iframe:not(.loading)").content_frame()
        assert visit.errors == []  # its own search is allowed to run
        ask = "fetch('/token', {method: 'POST', referrerPolicy: 'same-origin'})"
        ask += ".then(answer => answer.json()).then(answer => answer.token, () => null)"
        token = visit.page.evaluate(ask)
        assert token and frame.evaluate(ask) is None
        assert token not in visit.page.content()
