"""Follows the tutorial of design.md in Chromium, and saves its pictures. Run it with the project's Python."""

import io
import shutil
import tempfile
from contextlib import chdir, contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from cardgen.pipeline.options import BuildOptions
from cardgen.preview.server import serving

DOCS = Path(__file__).resolve().parent


def follow(page):
    def at(x, y):
        stage = page.locator("#stage").bounding_box()
        scale = stage["width"] / 69.85
        return stage["x"] + (x + 3.175) * scale, stage["y"] + (y + 3.175) * scale

    @contextmanager
    def saving():
        with page.expect_response(lambda answer: answer.url.endswith("/design")):
            yield
        page.wait_for_selector("body[data-saving=false]")

    def keep(name, **more):
        page.wait_for_selector("body[data-settled=true]")
        page.evaluate("document.getElementById('notice').hidden = true")
        page.wait_for_timeout(4000)
        Image.open(io.BytesIO(page.screenshot(**more))).save(
            DOCS / f"pictures/design-{name}.webp", quality=85
        )

    def change(layer, **values):
        page.locator("#layers").get_by_label(layer, exact=True).first.click()
        page.locator("#design-properties details").evaluate("more => { more.open = true }")
        for label, value in values.items():
            control = page.locator("#design-properties").get_by_label(label, exact=True)
            with saving():
                if control.evaluate("element => element.tagName") == "SELECT":
                    control.select_option(value)
                else:
                    control.fill(value)
                    control.press("Enter")
        page.locator("#design-properties details").evaluate("more => { more.open = false }")

    page.wait_for_selector("#stage-face[data-loaded]")
    page.locator("button.field", has_text="Cost").hover()
    page.mouse.down()
    page.mouse.move(*at(55, 12), steps=3)
    keep("fields")
    page.mouse.up()
    with saving():
        page.click("#question-yes")
    page.click("text=Start from a frame picture")
    with saving():
        page.click("#question-yes")
    keep("frame")
    change("cost", Fill="", Stroke="", Left="49", Top="3.3", Height="13", Size="15")
    for name in ("attack", "health"):
        change(name, Fill="", Stroke="")
    change("words", Left="7", Width="49.5", Top="54.5", Height="21")
    change("title", Left="7", Top="5.5", Width="39", Height="8", Font="Alfa Slab One", Colour="#f3e6c4")
    keep("layers")
    page.click("nav >> text=Cards")
    page.locator("#zoom").fill("4.25")
    keep("cards", clip={"x": 0, "y": 115, "width": 1280, "height": 440})


with tempfile.TemporaryDirectory() as folder, chdir(folder), sync_playwright() as playwright:
    shutil.copytree(DOCS / "design-tutorial", folder, dirs_exist_ok=True)
    with serving(Path("cards.csv"), BuildOptions(jobs=1), port=0) as address:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        shown = browser.new_page(viewport={"width": 1280, "height": 800})
        shown.goto(f"{address}#design")
        follow(shown)
