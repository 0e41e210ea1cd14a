"""`--to tgc` and `--to mpc`, the shops' figures, and preflight."""

import re

import pytest
from export_tools import FLAT, WHITE, contents, encoded, export, picture, rim, rows, run, spot
from PIL import Image

from cardgen.exporters.proof import SAFE, TRIM
from cardgen.exporters.vendors import VENDORS
from cardgen.model.measures import INCH

RED, BLUE = (255, 0, 0), (0, 0, 255)
FLAT_DECK = "template: flat.html\nback: {template: flat.html, color: blue}\n"
CANVASES = {
    "tgc": {"poker": (825, 1125), "standard": (825, 1125), "mini": (600, 825), "jumbo": (1125, 1725)},
    "mpc": {"poker": (822, 1122), "standard": (816, 1110)},
}


@pytest.fixture(autouse=True)
def template(write):
    write(FLAT, "flat.html")


@pytest.mark.parametrize("shop", CANVASES)
def test_canvases_are_exact_with_the_trim_centred_and_bleed_to_the_edge(write, shop):
    cards = "".join(f"  - {{name: {size}, size: {size}, color: red}}\n" for size in CANVASES[shop])
    result = run(write(f"{FLAT_DECK}cards:\n{cards}"), shop, "--strict")
    listed = rows(result.folder / "quantities.csv")
    assert [row["size"] for row in listed] == list(CANVASES[shop])
    for row in listed:
        front, back = (picture(result.folder / row[side]) for side in ("front", "back"))
        assert front.size == back.size == CANVASES[shop][row["size"]]
        assert (front.mode, rim(front), rim(back)) == ("RGB", {RED}, {BLUE})
        trim = next(product.size for product in VENDORS[shop].products if product.name == row["size"])
        corner = [
            n / 2 - 0.4 * side * 300 / INCH
            for n, side in zip(front.size, (trim.width, trim.height), strict=True)
        ]
        assert front.getchannel("G").getbbox()[:2] == pytest.approx(corner, abs=1.01)


def test_every_built_in_canvas_leaves_about_an_eighth_of_an_inch():
    for product in (product for vendor in VENDORS.values() for product in vendor.products):
        for bleed in (product.canvas.width - product.size.width, product.canvas.height - product.size.height):
            assert 2950 <= bleed / 2 <= 3650, product


def test_names_quantities_and_turns(write):
    deck = write(
        FLAT_DECK + "cards: [{name: Ace, count: 3}, {name: Side, landscape: true, count: 2}, "
        "{name: Wide, size: 3.5x2.5in}, {name: Unprinted, count: 0}]"
    )
    folder = export(deck, "tgc")
    assert {name: spot(picture(folder / name)) for name in contents(folder) if "/" in name} == {
        "poker/ace[face].png": "top left",
        "poker/ace[back].png": "top left",
        "poker/side[face].png": "bottom left",
        "poker/side[back].png": "top left",
        "poker/wide[face].png": "bottom left",
        "poker/wide[back].png": "top right",
    }
    listed = rows(export(deck, "mpc") / "quantities.csv")
    assert [(row["front"], row["count"], row["first_slot"], row["last_slot"]) for row in listed] == [
        ("poker/fronts/ace.png", "3", "1", "3"),
        ("poker/fronts/side.png", "2", "4", "5"),
        ("poker/fronts/wide.png", "1", "6", "6"),
    ]
    assert listed[0]["back"] == listed[1]["back"] != listed[2]["back"]


def test_a_finished_picture_at_300_dpi_passes_and_gets_bleed_from_its_edge(write):
    art = Image.new("RGB", (750, 1050), RED)
    art.paste(BLUE, (1, 1, 749, 1049))
    write(encoded(art), "art.png")
    folder = export(write("cards: [{name: A, face: art.png, back: {face: art.png}}]"), "tgc", "--strict")
    for side in ("face", "back"):
        image = picture(folder / f"poker/a[{side}].png")
        assert sorted(image.getcolors()) == [(825 * 1125 - 748 * 1048, RED), (748 * 1048, BLUE)]
        assert image.getchannel("B").getbbox() == (38, 38, 786, 1086)


def test_a_size_that_the_shop_lacks_names_the_nearest_and_a_deck_can_add_it(write):
    text = (
        FLAT_DECK
        + "size: euro\ncards: [{name: A, color: red}, {name: B}, {name: C, size: square, shape: round}]\n"
    )
    result = run(write(text), "tgc")
    assert result.exit_code == 1 and not result.folder.exists()
    assert "deck.yaml:3:7: error: 'A' and 1 other: cardgen knows no card of 59 x 92 mm" in result.stderr
    assert "the nearest is bridge" in result.stderr and "no round card of 63.5 x 63.5 mm" in result.stderr

    sizes = "[{size: euro, canvas: 801x1201px}, {size: square, shape: round, canvas: 3x3in}]"
    folder = export(write(f"{text}vendors: {{tgc: {{sizes: {sizes}}}}}"), "tgc", "--strict")
    euro = picture(folder / "euro/a[face].png")
    assert (euro.size, rim(euro)) == ((801, 1201), {RED})
    assert picture(folder / "square-round/c[face].png").size == (900, 900)


def test_a_deck_can_replace_a_canvas_and_mpc_takes_a_finer_one(write):
    deck = write(
        FLAT_DECK + "cards: [{name: A}]\nvendors: {mpc: {sizes: [{size: poker, canvas: 816x1116px}]}}"
    )
    assert picture(export(deck, "mpc", "--dpi", 600) / "poker/fronts/a.png").size == (1632, 2232)


@pytest.mark.parametrize(
    ("vendors", "said"),
    [
        ("tgc: {sizes: [{size: poker, canvas: 825x1125}]}", "is not a canvas with a unit"),
        ("tgc: {sizes: [{size: poker, canvas: 1125x825px}]}", "cannot hold a card"),
        ("mpc: {sizes: [{size: poker, canvas: 8250x11250px}]}", "leaves over 25 mm"),
        ("drivethru: {ink_limit: 2.4}", "from 100 to 400"),
        ("tts: {base_url: example.com}", "is not the web address"),
        ("drivethrough: {}", "did you mean drivethru?"),
        ("tgc: {min_dip: 3}", "did you mean min_dpi?"),
    ],
)
def test_wrong_figures_are_reported_where_they_stand(write, vendors, said):
    result = run(write(f"cards: [{{name: A}}]\nvendors: {{{vendors}}}"), "png")
    assert result.exit_code == 1 and said in result.stderr and "deck.yaml:2:" in result.stderr


@pytest.fixture
def faulty(write):
    write(encoded(Image.new("RGB", (500, 700), RED)), "small.png")
    write('<img class="cg-bleed" src="{{ card.image }}">', "art.html")
    write('<div style="position: absolute; left: 1mm; top: 9mm">{{ card.name }}</div>', "edge.html")
    write('<div style="position: absolute; inset: 0; background: teal"></div>', "bare.html")
    cards = """cards:
  - {name: Sound, count: 612}
  - {name: Edge, template: edge.html}
  - {name: Soft, template: art.html, image: small.png}
  - {name: Done, face: small.png}
  - {name: Bare, template: bare.html}
  - {name: Backless, back: none}
  - {name: Maybe, provisional: true}
  - {name: Perhaps, provisional: true}
"""
    return lambda more="": write(FLAT_DECK + cards + more)


def warnings(result):
    return [line.partition("deck.yaml:")[2] for line in result.stderr.splitlines() if "deck.yaml:" in line]


def test_preflight_gives_each_fault_once_at_its_place(faulty):
    result = run(faulty(), "mpc")
    assert result.exit_code == 0
    assert [line.removesuffix(" [preflight]") for line in warnings(result)] == [
        "3:1: warning: 619 poker cards are over the 612 of one order",
        "5:12: warning: 'Edge': the text 'Edge' is 2.2 mm outside the safe zone",
        "6:45: warning: 'Soft': 'small.png' prints at 182 dpi, below 300",
        "7:24: warning: 'Done': 'small.png' prints at 200 dpi, below 300",
        "8:28: warning: 'Bare' stops at the cut line, and may show a white edge",
        "9:28: warning: 'Backless' has no back, and gets a white one",
        "10:32: warning: 'Maybe' is provisional (and 1 other card)",
    ]
    assert picture(result.folder / "poker/backs/blank.png").getcolors() == [(822 * 1122, WHITE)]


def test_strict_and_lint_stop_the_export_and_the_deck_sets_the_figures(faulty):
    strict = run(faulty(), "mpc", "--strict")
    assert strict.exit_code == 1 and "7 warnings, and --strict is on" in strict.stderr
    raised = run(faulty("lint: {preflight: error}"), "mpc")
    assert raised.exit_code == 1 and "7 errors" in raised.stderr and not raised.folder.exists()
    assert len(warnings(run(faulty("vendors: {mpc: {min_dpi: 150, max_cards: 700}}"), "mpc"))) == 4
    assert run(faulty("lint: {preflight: off}"), "mpc", "--strict").exit_code == 0


def test_the_proof_draws_the_trim_and_safe_lines_where_they_lie(write):
    proof = picture(export(write(FLAT_DECK + "cards: [{name: A, color: black}]"), "tgc") / "proof.png")
    row = [proof.getpixel((x, proof.height // 2)) for x in range(360)]
    left, right = row.index((0, 0, 0)), len(row) - row[::-1].index((0, 0, 0))
    for color, inches in ((TRIM, [0.125, 2.625]), (SAFE, [0.25, 2.5])):
        found = [(x + 0.5 - left) / (right - left) * 2.75 for x, pixel in enumerate(row) if pixel == color]
        assert [found[0], found[-1]] == pytest.approx(inches, abs=0.01)


@pytest.mark.parametrize("odd", ["{size: 30x30mm, shape: hex}", "{size: euro}, {size: 30x20mm}"])
def test_the_hint_gives_a_selection_that_leaves_out_what_the_shop_lacks(write, odd):
    deck = write(f"{FLAT_DECK}cards: [{{name: A}}, {odd}]")
    expression = re.search(r'--select "(.*?)"', run(deck, "mpc").stderr)[1]
    assert [row["name"] for row in rows(export(deck, "mpc", "--select", expression) / "quantities.csv")] == [
        "A"
    ]
