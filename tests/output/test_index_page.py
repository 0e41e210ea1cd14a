import browser
from build_tools import png

import cardgen

DECK = """
title: Spell & <Trap>
cards:
  - {name: "</script><b>Bold", type: spell, count: 7, image: art.png}
  - {name: Snare, type: trap, count: 3, template: own.html}
  - {name: Unprinted, count: 0}
rules:
  - {title: Play, text: Play a card., summary: Play.}
"""


def test_the_index_shows_each_card_and_links_each_file(write, tmp_path):
    write(png("teal"), "art.png")
    write('<p>{{ card.name }}</p><script>document.title = "ran"</script>', "own.html")
    built = cardgen.build(write("lint: {template: off}\n" + DECK), tmp_path / "out", draft=True)
    with (
        browser.chromium() as chromium,
        browser.visit(chromium, (built.folder / "index.html").as_uri()) as visit,
    ):
        page = visit.page
        assert page.title() == page.inner_text("h1") == "Spell & <Trap>"
        links = page.eval_on_selector_all("a", "links => links.map(link => link.getAttribute('href'))")
        assert sorted([*links, "index.html"]) == sorted(file.name for file in built.files)
        assert page.locator(".ix-caption").all_text_contents() == [
            "</script><b>Bold× 7",
            "Snare× 3",
            "Back× 10",
        ]
        assert page.eval_on_selector(".card img", "image => image.naturalWidth") > 0
        assert "10 cards on 2 sheets" in page.inner_text(".ix-files")
        assert built.advice[0] in page.inner_text(".ix-panels")
        assert "fronts of the cards only" in page.inner_text(".ix-panels")
        assert "--" not in page.inner_text("body") and "--layout duplex" in page.text_content("details")
        page.set_viewport_size(browser.PHONE["viewport"])
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert (visit.errors, visit.outside) == ([], [])
