from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit
from urllib.request import url2pathname

import browser
import pytest
from rules_kit import NO_FACES, faces_of, game, sample

from cardgen.rulebook.formats import render_web_rules

BOTH = pytest.mark.parametrize("screen", [browser.PHONE, browser.DESKTOP], ids=["phone", "desktop"])


def saved(deck, faces, folder):
    for name, data in render_web_rules(deck, faces).files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    return (folder / "rulebook.html").as_uri()


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as started:
        yield started


@pytest.fixture(scope="module")
def moon(tmp_path_factory):
    deck = sample()
    return saved(deck, faces_of(deck), tmp_path_factory.mktemp("web"))


@pytest.fixture
def open_page(chromium, moon):
    """Every visit must end with no error in the console and no request to the outside."""
    visits = []

    def opened(fragment="", url=moon, **options):
        visits.append((manager := browser.visit(chromium, url + fragment, **options), manager.__enter__()))
        return visits[-1][1].page

    yield opened
    for manager, visit in visits:
        manager.__exit__(None, None, None)
        assert (visit.errors, visit.outside) == ([], [])


def found(page, query):
    page.fill(".search input", query)
    return page.locator(".results b").all_inner_texts()


def trail(page, *titles):
    page.wait_for_function(
        "titles => [...document.querySelectorAll('.breadcrumb a')].map(a => a.textContent).join() == titles",
        arg=",".join(["Moon Market", *titles]),
    )


def test_search_ranks_and_forgives(open_page):
    page = open_page()
    best = {
        "can food poisoning be ironic?": "Can I play Ironically on Food Poisoning?",
        "what happens when the dock is empty": "What if the dock is empty?",
        "ambush": "Ambush",
        "ambsuh": "Ambush",
        "bording party": "Boarding Party",
        "scor": "Scoring",
        "how do I score?": "Scoring",
        "DÉFENCES": "Defences",
        "hold": "Hold",
        "who shuffles the goods?": "Setup",
    }
    assert {query: found(page, query)[0] for query in best} == best
    assert found(page, "xylophone") == found(page, "(*[") == []
    assert page.inner_text(".nothing") == "Nothing found"


@BOTH
def test_a_result_leads_to_its_rule(open_page, screen):
    page = open_page("#scoring", **screen)
    before = page.evaluate("scrollY")
    assert found(page, "defences")[0] == "Defences"
    assert page.evaluate("scrollY") == before
    page.click(".results a")
    trail(page, "Taking a turn", "Play", "Defences")
    assert not page.is_visible(".results")
    assert 90 < page.locator("#defences h4").bounding_box()["y"] < 160


@BOTH
def test_contents_previous_next_and_related_lead_round_the_rules(open_page, screen):
    page = open_page(**screen)
    if screen is browser.PHONE:
        assert not page.is_visible(".contents")
        page.tap(".menu")
    page.click(".contents ol ol ol a[href='#attacks']")
    trail(page, "Taking a turn", "Play", "Attacks")
    assert page.is_visible(".contents") == (screen is browser.DESKTOP)
    page.click("#attacks .related a")
    trail(page, "Taking a turn", "Play", "Defences")
    page.click(".pager [rel=next]")
    trail(page, "Taking a turn", "Play", "Events")
    page.click(".breadcrumb a[href='#taking-a-turn']")
    trail(page, "Taking a turn")
    page.click(".pager [rel=prev]")
    trail(page, "Setup")
    page.evaluate("document.getElementById('scoring').scrollIntoView()")
    trail(page, "Scoring")
    assert page.text_content(".contents [aria-current]") == "Scoring"


@BOTH
def test_every_link_and_picture_works_and_nothing_is_wider_than_the_screen(open_page, screen):
    page = open_page(**screen)
    assert page.evaluate("document.documentElement.scrollWidth") == screen["viewport"]["width"]
    assert page.evaluate("[...document.links].every(a => !a.hash || document.querySelector(a.hash))")
    widths = page.evaluate("Promise.all([...document.images].map(i => i.decode().then(_ => i.naturalWidth)))")
    assert len(widths) > 20 and min(widths) > 400


def test_hovering_shows_a_card_or_a_term(open_page):
    page = open_page("#attacks")
    page.hover("#attacks a.card-link")
    assert page.get_attribute(".peek img", "alt") == "Ambush" and page.is_visible(".peek img")
    page.hover("#attacks h4")
    assert not page.is_visible(".peek")
    page.focus("#setup a.term-link")
    page.keyboard.press("Tab")
    assert "face-up cards" in page.inner_text(".peek")


def test_tapping_shows_a_card_with_its_questions_and_keeps_the_place(open_page):
    page = open_page("#attacks", **browser.PHONE)
    page.tap("#attacks a.card-link")
    assert page.is_visible(".zoom img") and "take my last good?" in page.inner_text(".zoom")
    page.tap(".zoom button")
    assert not page.is_visible(".zoom") and page.url.endswith("#attacks")


def test_the_keyboard_is_enough(open_page):
    page = open_page()
    page.keyboard.press("/")
    page.keyboard.type("ambush")
    second = page.locator(".results a").nth(1).get_attribute("href")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert page.url.endswith(second)
    page.click(".contents a[href='#goal']")
    trail(page, "Goal")
    page.keyboard.press("]")
    trail(page, "Setup")


def test_dark_mode_follows_the_system_and_the_switch_and_is_not_printed(open_page):
    page = open_page(color_scheme="dark")
    paper = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(paper) == "rgb(21, 23, 27)"
    page.click(".shade")
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    page.click(".shade")
    page.emulate_media(media="print")
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    assert not page.is_visible(".bar") and not page.is_visible(".pager") and page.is_visible("#scoring")


@BOTH
def test_it_reads_without_javascript(open_page, screen):
    page = open_page(java_script_enabled=False, **screen)
    assert not page.is_visible(".search") and not page.is_visible(".pager")
    page.click(".contents a[href='#scoring']")
    assert page.url.endswith("#scoring") and "Sort your hold" in page.inner_text("#scoring")
    assert "take my last good?" in page.inner_text("#card-ambush")


def test_markup_in_any_text_stays_text(open_page, deck_of, tmp_path):
    raw = "</script><img src=x onerror=alert(1)>\" onclick='x"
    rules = [{"title": raw, "text": f"{raw} [[A|{raw}]]", "summary": raw}]
    cards = [{"name": raw, "id": "A", "text": raw, "type": raw, "tags": [raw]}]
    keys = {"faq": [{"q": raw, "a": raw}], "glossary": {raw: raw}, "credits": raw, "labels": {"search": raw}}
    page = open_page(
        url=saved(deck_of(game(title=raw, cards=cards, rules=rules, **keys)), NO_FACES, tmp_path)
    )
    assert found(page, "onerror").count(raw) == 4
    assert page.locator("img, [onclick]").count() == 0 and page.inner_text("h1") == raw


def test_search_finds_words_in_a_script_without_spaces(open_page, deck_of, tmp_path):
    rules = [
        {"title": "準備", "text": "各プレイヤーにカードを五枚配ります。"},
        {"title": "得点", "text": "商品を数えます。"},
    ]
    page = open_page("#得点", url=saved(deck_of(game(lang="ja", rules=rules)), NO_FACES, tmp_path))
    assert found(page, "カード") == ["準備"] and found(page, "商") == ["得点"]


@BOTH
def test_back_closes_a_card_and_then_leaves(open_page, screen):
    page = open_page("#goal", **screen)
    page.evaluate("location.hash = 'attacks'")
    caption = page.locator("main .caption a").first
    for _ in range(2):
        caption.click()
        assert page.inner_text(".zoom .name b") == caption.inner_text()
        top = page.evaluate("scrollY")
        page.go_back()
        page.wait_for_selector(".zoom", state="hidden")
        page.wait_for_function("top => scrollY == top", arg=top)
        assert page.url.endswith("#attacks")
    caption.click()
    # Back may come before the dialog's `close` event, which here never comes.
    page.evaluate("addEventListener('close', event => event.stopPropagation(), true)")
    page.click(".zoom button")
    page.evaluate("history.back()")
    page.wait_for_url("**/*#goal")


@BOTH
def test_back_closes_the_search_and_returns_from_a_result(open_page, screen):
    page = open_page("#goal", **screen)
    assert found(page, "scoring")
    page.go_back()
    page.wait_for_selector(".results", state="hidden")
    assert page.url.endswith("#goal")
    found(page, "defences")
    page.click(".results a")
    page.wait_for_url("**/*#defences")
    page.go_back()
    assert page.url.endswith("#goal") and not page.is_visible(".results")


def test_every_picture_is_loaded_for_printing_when_served(open_page, moon):
    handler = partial(
        SimpleHTTPRequestHandler, directory=url2pathname(urlsplit(moon).path).rpartition("rulebook.")[0]
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        page = open_page(url=f"http://127.0.0.1:{server.server_port}/rulebook.html", **browser.PHONE)
        widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
        server.shutdown()
    assert len(widths) > 20 and min(widths) > 0


def test_dark_mode_darkens_a_pale_game_and_a_card_shows_its_tags(open_page, deck_of, tmp_path):
    cards = [{"name": "Ambush", "tags": ["Free", "Rare"]}]
    deck = deck_of(game(color="#ffe066", cards=cards, rules=[{"title": "Play", "text": "1. Go"}]))
    page = open_page("#play", url=saved(deck, NO_FACES, tmp_path), color_scheme="dark")
    light = page.evaluate("""[...document.querySelectorAll('body *')].filter(element => {
        const [r, g, b, alpha = 1] = getComputedStyle(element).backgroundColor.match(/[\\d.]+/g).map(Number);
        return alpha > 0.5 && r + g + b > 3 * 128;
    }).map(element => element.className)""")
    assert light == []
    assert page.locator("#card-ambush .tag").all_inner_texts() == ["Free", "Rare"]
