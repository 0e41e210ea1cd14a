import pickle
import re

import pytest

from cardgen.model.loader import load_deck
from cardgen.model.typed import shown
from cardgen.pipeline.checking import check_deck
from cardgen.text.links import Targets, words_for

DECK = """
title: Moon Market
subtitle: Trade in the dark
players: 2-3
credits: [Drawn at night]
labels: {contents: Inside}
values: {hand_size: 2, money: gold}
back: {text: Moon}
types: {goods: {pile: market}, attack: {value_label: Strength, pile: play}}
piles: {market: , play: {label: Play cards}}
fields: {ware: {choices: [Ice, Ore]}, origin: {label: Comes from}}
cards:
  - name: Ambush
    type: attack
    count: 9
    value: 3
    text: "Take {{ value }} {{ money }}. There are {{ copies(name='Ambush') }}."
    flavor: Nothing personal.
    tags: [free, rare]
    origin: Crater
    options: [Run, Hide]
    back: {text: Secret}
  - name: "{{ grade }} {{ ware }}"
    type: goods
    text: "{{ lookup('uses', ware) }}"
    each: {grade: [Plain, Fine], ware: [Ice, Ore]}
  - {from: more.csv, type: attack}
composition: {name: {Ambush: 9}, ware: {Ice: 2}, tags: {free: 9}}
setup: [{deal: hand_size, from: {name: Ambush}, label: Starting hand}]
tables:
  uses: {title: Uses, columns: [ware, use], rows: [[Ice, Cools], [Ore, Builds]]}
checks:
  - that: copies(name='Ambush') == 9 and lookup('uses', 'Ice') == 'Cools'
  - {for_each: {ware: Ice}, that: "name.endswith('Ice')"}
components: [One die]
rules:
  - title: Getting ready
    summary: Deal {{ hand_size }}.
    file: ready.md
    related: [Last round]
    sections: [{title: Last round, text: "{{ table('uses') }}"}]
faq: [{q: "Is [[Ambush]] fair?", a: Never.}]
glossary: {Free play: It costs nothing.}
"""


@pytest.fixture
def path(write):
    write("name,text\nRaid,Braces {{ stay }} here\n", "more.csv")
    write("Deal {{ hand_size }} cards.\n\nSee [[Last round]] and [[Free play]].\n", "ready.md")
    return write(DECK)


def translate_all(path, cardgen_cli, words=None):
    """Fills in every string. Unless `words` says otherwise, it becomes «the original»."""
    assert cardgen_cli("translate", path, "--lang", "de").exit_code == 0
    file = path.parent / "translations" / "de.yaml"
    text = re.sub(
        r'original: "(.*)"\n( *)translated: ""',
        lambda m: f'original: "{m[1]}"\n{m[2]}translated: "{(words or {}).get(m[1], f"«{m[1]}»")}"',
        file.read_text(encoding="utf-8"),
    )
    text = re.sub(r"(?s)original: \|\n( *)(.*?)(\n *translated: \|)", r"original: |\n\1\2\3\n\1«\2»", text)
    file.write_text(text, encoding="utf-8")
    return file


def test_every_printed_string_is_translated(path, cardgen_cli):
    translate_all(path, cardgen_cli)
    loaded = load_deck(path, lang="de")
    deck, ambush, table = loaded.deck, loaded.deck.cards[0], loaded.deck.spec.tables["uses"]
    assert [problem for problem in loaded.problems if problem.level != "note"] == []
    assert (deck.name, deck.lang, deck.spec.lang) == ("game-de", "de", "de")
    printed = [
        *(deck.title, deck.subtitle, *deck.credits, *deck.components, deck.spec.labels["contents"]),
        *(*deck.types.values(), *deck.piles.values(), deck.spec.setup[0].label),
        *(deck.spec.fields[name].label for name in ("origin", "options")),
        *(ambush.fields[name] for name in ("flavor", "value_label", "origin")),
        *(*ambush.tags, *ambush.fields["options"]),
        *(text for card in deck.cards for text in (card.name, card.text, card.back["text"])),
        *(table.title, *table.headings, *(cell for row in table.rows for cell in row)),
        *(deck.rules[0].title, deck.rules[0].summary, deck.rules[0].text, deck.rules[0].sections[0].title),
        *(deck.faq[0].q, deck.faq[0].a, deck.glossary[0].term, deck.glossary[0].meaning),
    ]
    assert [text for text in map(shown, printed) if not text.startswith("«")] == []


def test_expressions_print_translations_and_count_originals(path, cardgen_cli):
    translate_all(path, cardgen_cli, {"{{ grade }} {{ ware }}": "{{ ware }}, {{ grade }}"})
    deck = load_deck(path, lang="de").deck
    ambush, ice, *_, raid = deck.cards
    assert ambush.text == "«Take 3 «gold». There are 9.»"
    assert (ice.id, ice.name, ice.text) == ("plain-ice", "«Ice», «Plain»", "««Cools»»")
    assert raid.text == "«Braces {{ stay }} here»"
    assert deck.rules[0].text.startswith("«Deal 2 cards.")
    assert [section.id for section in deck.sections()] == ["getting-ready", "last-round"]


def test_selections_name_the_original_and_give_the_translated_cards(path, cardgen_cli):
    translate_all(path, cardgen_cli)
    deck = load_deck(path, lang="de").deck
    for selection in ({"name": "Ambush"}, "name|lower == 'ambush'", {"tags": "free"}, "'rare' in tags"):
        assert deck.evaluator.select(selection) == [deck.cards[0]]
    # A template that asks for a field's value keeps working, in a worker process too.
    assert pickle.loads(pickle.dumps(deck.cards[1].fields["ware"])) == "Ice"


def test_checks_hold_in_translation(path, cardgen_cli):
    translate_all(path, cardgen_cli)
    assert check_deck(path, lang="de").problems == check_deck(path).problems
    result = cardgen_cli("check", path, "--lang", "de")
    assert (result.exit_code, "too few" in result.output) == (0, False)
    path.write_text(DECK.replace("count: 9", "count: 8"), encoding="utf-8")
    failed = [(p.rule, p.file) for p in check_deck(path, lang="de").problems if p.level == "error"]
    assert set(failed) == {("composition", str(path)), ("check", str(path))}


def test_a_link_by_the_original_name_shows_the_translated_one(path, cardgen_cli):
    # The card takes the section's name, and still each link leads where it did.
    translate_all(path, cardgen_cli, {"Ambush": "Last round"})
    targets = Targets(load_deck(path, lang="de").deck)
    shown_for = {name: words_for(name, targets.resolve(name).target) for name in ("Ambush", "Last round")}
    assert shown_for == {"Ambush": "Last round", "Last round": "«Last round»"}
    assert targets.card("Plain Ice") is targets.deck.cards[1]  # for `![[Plain Ice]]`
    assert targets.resolve("Free play").target.term == "«Free play»"
    assert targets.resolve("«Free play»").target.term == "«Free play»"


@pytest.mark.parametrize(
    ("original", "wrong", "rule", "words"),
    [
        ("Never.", "Siehe [[Nirgends]].", "reference", "Nirgends"),
        ("Never.", "{{ handgroesse }}", "reference", "handgroesse"),
        ("Nothing personal.", "{{ 1 + }}", "expression", "cannot read"),
        ("Deal {{ hand_size }}.", "Gib 2.", "translation", "leaves out {{ hand_size }}"),
    ],
)
def test_a_slip_in_a_translation_is_placed_in_its_file(path, cardgen_cli, original, wrong, rule, words):
    file = translate_all(path, cardgen_cli, {original: wrong})
    (problem,) = [p for p in check_deck(path, lang="de").problems if p.file == str(file)]
    assert (problem.rule, words in problem.message) == (rule, True)
    assert original in "".join(file.read_text(encoding="utf-8").splitlines()[problem.line - 2 :][:3])


def test_a_changed_number_needs_no_new_translation(path, cardgen_cli):
    translate_all(path, cardgen_cli)
    path.write_text(DECK.replace("hand_size: 2", "hand_size: 3").replace("value: 3", "value: 4"), "utf-8")
    loaded = load_deck(path, lang="de")
    assert [problem for problem in loaded.problems if problem.level != "note"] == []
    assert (loaded.deck.rules[0].summary, loaded.deck.cards[0].text[:7]) == ("«Deal 3.»", "«Take 4")


def test_a_translation_may_name_other_art_and_fixed_words(write):
    path = write("cards: [{name: Sign, image: sign.png}]")
    write(
        "translation: 1\nlabels: {contents: Spis}\ncards: {sign: {image: pl/sign.png}}",
        "translations/pl.yaml",
    )
    deck = load_deck(path, lang="pl").deck
    assert (deck.cards[0].fields["image"], deck.spec.labels) == ("pl/sign.png", {"contents": "Spis"})


def test_a_missing_translation_names_the_command(path, cardgen_cli):
    translate_all(path, cardgen_cli)
    result = cardgen_cli("check", path, "--lang", "fr")
    assert result.exit_code == 2
    assert re.search(r"it has de.*`cardgen translate \S*game'? --lang fr`", result.stderr)


def test_the_decks_own_language_needs_no_file(path):
    assert load_deck(path, lang="en").deck.name == "game"


@pytest.mark.parametrize("code", ["../deck", "", "german", "de.yaml"])
def test_a_language_code_is_never_a_path(path, cardgen_cli, code):
    result = cardgen_cli("translate", path, "--lang", code)
    assert (result.exit_code, "not a language code" in result.stderr) == (2, True)
    assert not (path.parent / "translations").exists()


def test_a_blank_field_still_yields_to_a_value_of_its_name(write):
    path = write("values: {reach: 2}\ncards: [{name: Jab, reach: , text: 'Reach {{ reach }}'}]")
    write("translation: 1\ncards: {jab: {text: 'Weite {{ reach }}'}}", "translations/de.yaml")
    assert load_deck(path, lang="de").deck.cards[0].text == "Weite 2"
