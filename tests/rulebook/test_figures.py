import io
import re

import pikepdf
import pytest
from build_tools import png
from rules_kit import NO_FACES, faces_of, game, page_texts, places, prose, rules_of, squeezed, web_of

from cardgen.model.loader import load_deck
from cardgen.rulebook.book import Rulebook
from cardgen.rulebook.figures.field_boxes import FieldBoxes
from cardgen.rulebook.figures.setup_picture import plan_for, setup_rows

CARDS = [
    {"name": "Raid", "pile": "play", "count": 20, "cost": 2, "text": "Raid 2 walls."},
    {"name": "Wall", "pile": "play", "count": 10, "cost": 1},
    {"name": "Soup", "pile": "food", "count": 9},
]
GAME = {
    "players": "2-4",
    "cards": CARDS,
    "piles": {"play": {"label": "Play deck"}, "food": {"label": "Larder", "back": {"color": "gold"}}},
    "pieces": [{"name": "Coin", "count": 30}],
    "setup": [
        {"deal": 5, "from": {"pile": "play"}, "label": "Hand"},
        {"place": "players + 1", "from": {"pile": "food"}, "label": "Market"},
        {"deal": 6, "pieces": {"name": "Coin"}, "label": "Purse"},
    ],
}
SCENE = {
    "caption": "[[Wall]] blocks {{ 1 + 1 }}.",
    "rows": [
        [{"pile": "play", "label": "Draw"}, "gap", "Raid", "arrow", {"card": "Wall", "turn": 90}],
        [{"fan": ["Raid", "Soup"]}, {"card": "Soup", "side": "back"}, {"piece": "Coin", "count": 3}],
        [{"stack": ["Wall", "Raid"], "label": "<b>Mine"}, {"text": "= 9"}, {"space": "Discards"}],
    ],
}


def with_text(text, **keys):
    return game(**GAME | keys, rules=[{"title": "Play", "text": text}])


def play_section(html):
    return html.partition('id="play"')[2].partition("</section>")[0]


def writer_of(deck, faces):
    return Rulebook(deck, faces, cache=False, low_ink=False, draft=False).writer(lambda face: "face", "book")


HTML = """<style>div, img { position: absolute; margin: 0 }</style>
<div style="left: 10mm; top: 60mm; font-size: 9pt">{{ card.text }}</div>
<div style="left: 30mm; top: 8mm; font-size: 14pt; text-transform: uppercase">{{ card.name }}</div>
<div style="left: 8mm; top: 76mm; transform: translateX(40mm)">+{{ card.cost }}</div>
<img style="left: 10mm; top: 20mm; width: 40mm; height: 30mm" src="{{ card.image }}">"""
LAYERS = """layers:
  - {text: "{{ text }}", box: [10, 60, 40, 8]}
  - {text: "{{ name }}", box: [30, 8, 25, 8]}
  - {text: "{{ cost }}", box: [48, 76, 8, 6]}
  - {image: "{{ image }}", box: [10, 20, 40, 30]}
"""


@pytest.mark.parametrize(
    ("name", "template"), [("own.html", HTML), ("own.yaml", LAYERS)], ids=["html", "layers"]
)
def test_fields_are_found_where_the_template_put_them(deck_of, write, name, template):
    write(template, name), write(png("teal"), "art.png")
    deck = deck_of(game(cards=[CARDS[0] | {"template": name, "image": "art.png"}]))
    faces = faces_of(deck)
    found = FieldBoxes(writer_of(deck, faces), deck.cards[0], faces.fronts["raid"]).fields()
    corners = {names: (area.left * 63.5, area.top * 88.9) for names, area in found.items()}
    # The text holds both the name and the cost, and neither may be found there.
    expected = {("text",): (10, 60), ("name",): (30, 8), ("cost",): (48, 76), ("image",): (10, 20)}
    assert corners == {names: pytest.approx(corner, abs=2) for names, corner in expected.items()}


@pytest.mark.parametrize(("show", "top", "left"), [("top-right", True, False), ("bottom-left", False, True)])
def test_a_callout_follows_its_field_in_a_theme(deck_of, show, top, left):
    deck = deck_of(with_text("![[anatomy:Raid]]", fields={"cost": {"show": show, "label": "Price"}}))
    html, problems = web_of(deck, faces_of(deck))
    legend = re.findall("<li><p>(.*?)</p>", play_section(html))
    numbers = re.findall(r'callout-number" style="left:([\d.]+)%;top:([\d.]+)%">', html)
    assert not problems and len(numbers) == len(legend) and {"Name", "Rules text"} < set(legend)
    x, y = map(float, numbers[legend.index("Price")])
    assert (y < 20, x < 50) == (top, left) and (top or y > 80)


def test_a_legend_chooses_and_explains_and_warns_of_what_is_not_there(deck_of):
    figure = {"anatomy": "Raid", "legend": {"Cost": "Pay it.", "walls": "**Target.** Any.", "speed": "No."}}
    deck = deck_of(with_text("![[figure:parts]]", figures={"parts": figure}))
    html, (problem,) = web_of(deck, faces_of(deck))
    legend = [re.sub("<.*?>", "", item) for item in re.findall("<li>(.*?)</li>", play_section(html))]
    assert legend == ["Cost. Pay it.", "Target. Any."]
    assert "'speed'" in problem.message and "cost" in problem.hint


@pytest.mark.parametrize(("players", "market", "play", "food"), [(None, 3, 20, 6), (4, 5, 10, 4)])
def test_the_setup_picture_counts_hands_piles_and_pieces(deck_of, players, market, play, food):
    deck = deck_of(with_text(""))
    *others, middle, own = setup_rows(writer_of(deck, NO_FACES), plan_for(deck, players))

    def counts(row):
        return {str(item.label): [int(count) for *_, count in item.counts] for item in row.items}

    assert counts(middle) == {"Market": [market], "Larder": [food], "Play deck": [play]}
    assert counts(own) == {"Hand": [5], "Purse": [6]}
    assert counts(*others) == {"Another player": [6, 5]} and len(others[0].items) == (players or 2) - 1
    assert [card.back for card in own.items[0].cards] == [True] * 5
    assert [card.back for card in middle.items[0].cards] == [False] * market


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ({"setup": [{"deal": 4}]}, {"Play deck, Larder": "31"}),
        ({"setup": [{"deal": 4}], "piles": {}, "cards": [{"name": "A", "count": 9}]}, {"Draw pile": "1"}),
        (
            {
                "setup": [{"deal": 1, "from": {"type": "role"}}, {"deal": 4, "from": {"type": "deed"}}],
                "piles": {},
                "cards": [
                    {"name": "A", "type": "role", "count": 5},
                    {"name": "B", "type": "deed", "count": 9},
                ],
            },
            {"Role": "3", "Deed": "1"},
        ),
    ],
)
def test_the_piles_that_remain_follow_the_steps(deck_of, keys, left):
    deck = deck_of(with_text("", **keys))
    _, middle, _ = setup_rows(writer_of(deck, NO_FACES), plan_for(deck, None))
    assert {str(item.label): item.counts[0][2] for item in middle.items} == left


def test_every_figure_prints_in_vector_in_book_and_booklet(deck_of):
    text = "![[anatomy:Raid]] ![[setup:3]]\n\n> [!EXAMPLE]\n> So: ![[figure:scene]]"
    deck = deck_of(with_text(text, figures={"scene": SCENE}, rulebook={"omit": ["cards", "setup"]}))
    made = rules_of(deck, "rulebook", "booklet", faces=faces_of(deck))
    assert made.problems == ()
    for name in ("rulebook.pdf", "booklet.pdf"):
        printed = squeezed(made.files[name])
        for words in ("The table for 3 players", "Wall blocks 2.", "<b>Mine", "= 9", "Discards", "30 Coin"):
            assert words in printed
        with pikepdf.open(io.BytesIO(made.files[name])) as pdf:
            streams = [item for item in pdf.objects if isinstance(item, pikepdf.Stream)]
            assert [stream for stream in streams if stream.get("/Subtype") == "/Image"] == []


def test_backs_piles_pieces_and_widths(deck_of, write):
    write(png("teal"), "map.png")
    text = "![[back:Raid]] ![[pile:food]] ![[pile:Play deck]] ![[Raid]] ![[Coin]]\n\n![a](map.png){width=50%}"
    deck = deck_of(with_text(text + " {width=9%}"))
    html = play_section(web_of(deck, faces_of(deck))[0])
    raid_back, food, play, raid, coin, _ = re.findall(r'src="(.*?)"', html)
    assert raid_back == play and len({play, food, raid, coin}) == 4
    assert 'sized" style="width:50%"' in html and "width=50" not in html and "{width=9%}" in html


def test_a_card_with_the_whole_name_wins(deck_of):
    deck = deck_of(
        with_text("![[setup]] ![[back: two]]", cards=[*CARDS, {"name": "Setup"}, {"name": "Back: Two"}])
    )
    html = play_section(web_of(deck, faces_of(deck))[0])
    assert re.findall(r'class="card-picture" href="#(.*?)"', html) == ["card-setup", "card-back-two"]


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("a <!-- [[Nope]] {{ oops }} --> b", "<p>a b</p>"),
        ("a\n<!-- one\n\n# two\n-->\nb", "<p>a\nb</p>"),
        ("- a\n<!-- - x -->\n- b", "<ul><li><p>a</p></li><li><p>b</p></li></ul>"),
        ("`<!-- a -->` <!-- b", "<p><code>&lt;!-- a --&gt;</code> &lt;!-- b</p>"),
        ("a\n\\pagebreak\nb \\pagebreak\n\n\\columnbreak", "<p>a</p><p>b \\pagebreak</p>"),
    ],
)
def test_remarks_and_breaks_show_nothing_on_the_web(deck_of, text, printed):
    html, problems = web_of(deck_of(with_text(text)))
    assert not problems
    assert re.search(r'data-find="section".*?>(.*?)</div>', play_section(html), re.S)[1].strip() == printed


def test_breaks_start_a_column_and_a_page_but_not_on_the_sheet(deck_of):
    rules = [
        {"title": "One", "text": "Alpha\n\\columnbreak\nBravo\n\\pagebreak"},
        {"title": "Two", "text": prose(500)},
    ]
    made = rules_of(deck_of(game(rules=rules)), "rulebook", "rulesheet")
    (alpha,), (bravo,) = (places(made.files["rulebook.pdf"], word) for word in ("Alpha", "Bravo"))
    assert (alpha[0], bravo[0]) == (1, 1) and alpha[1] < 100 < 290 < bravo[1]
    assert places(made.files["rulebook.pdf"], "Two")[0][0] == 2
    assert len(page_texts(made.files["rulesheet.pdf"])) == 1


@pytest.mark.parametrize(
    ("text", "keys", "said"),
    [
        ("![[anatomy:Riad]]", {}, "did you mean Raid?"),
        ("![[anatmy:Raid]]", {}, "did you mean anatomy:Raid?"),
        ("![[pile:fod]]", {}, "there is no pile 'fod'"),
        ("![[figure:none]]", {}, "describe it under `figures`"),
        ("![[scene]]", {"figures": {"scene": SCENE}}, "did you mean figure:scene?"),
        ("![[setup]]", {"setup": []}, "drawn from `setup`"),
        ("![[setup:9]]", {}, "write ![[setup:2]]"),
        ("![[back:Wall]]", {"piles": {"play": {"back": "none"}, "food": {}}}, "has no back"),
        ("| a |\n|-|\n| ![[setup]] |", {}, "a line of its own"),
        ("**![[setup]]**", {}, "a line of its own"),
        ("![[Raid]]{width=wide}", {}, "is not a width"),
        ("<!-- a\nb -->\n[[Nope]]", {}, "'Nope'"),
        ("x", {"figures": {"f": {"rows": [[{"fan": ["Raid", "Wal"]}]]}}}, "did you mean Wall?"),
        ("x", {"figures": {"f": {"rows": [[{"card": "Raid", "pile": "play"}]]}}}, "both `card` and `pile`"),
        ("x", {"figures": {"f": {"rows": [[{"card": "Raid", "trun": 9}]]}}}, "did you mean turn?"),
        ("x", {"figures": {"f": {"caption": "Empty"}}}, "either `rows` or `anatomy`"),
        ("x", {"figures": {"f": {"rows": ["Raid", "Wall"]}}}, "must be a list"),
    ],
)
def test_a_figure_that_cannot_be_drawn_is_an_error(cardgen_cli, write, text, keys, said):
    result = cardgen_cli("check", write(with_text(text, **keys)))
    assert result.exit_code == 1 and said in result.output, result.output


def test_a_remark_keeps_the_lines_of_what_follows(cardgen_cli, write):
    deck = (
        "cards: [{name: A}]\nrules:\n  - title: B\n    text: |\n      <!-- a\n      b -->\n\n      [[Nope]]\n"
    )
    assert "deck.yaml:8:" in cardgen_cli("check", write(deck)).output


def test_labels_and_aliases_are_translated(cardgen_cli, write):
    rules = [{"title": "Play", "text": "![[figure:scene]]", "aliases": ["go"]}]
    path = write(game(**GAME, figures={"scene": SCENE}, rules=rules))
    assert cardgen_cli("translate", path, "--lang", "de").exit_code == 0
    file = path.parent / "translations" / "de.yaml"
    text = file.read_text("utf-8")
    for old, new in (("Discards", "Ablage"), ("go", "los, weiter")):
        text = re.sub(rf'(original: "{old}"\s+translated: )""', rf'\1"{new}"', text)
    file.write_text(text, "utf-8")
    html, _ = web_of(load_deck(path, None, "de").deck)
    assert "Ablage" in html and "Discards" not in html and 'data-aliases="los, weiter"' in html
