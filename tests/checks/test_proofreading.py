"""Each proofreading rule finds its slips, and leaves alone what only looks like one."""

import json
import random
import re
from operator import ge
from pathlib import Path

import pytest
import yaml

import cardgen
from cardgen.checks.proofreading.dominance import dominated
from cardgen.checks.proofreading.slips import NearWords
from cardgen.pipeline.options import BuildOptions
from cardgen.preview.live_deck import LiveDeck

PROJECT = Path(__file__).parents[2]


@pytest.fixture
def found(write):
    """`found(rule, *cards, **keys)` gives the rule's messages. A card may be just its text."""

    def messages(rule, *cards, **keys):
        listed = [
            {"name": f"C{n}", **({"text": c} if isinstance(c, str) else c)} for n, c in enumerate(cards)
        ]
        deck = {"cards": listed or [{"name": "A"}], "lint": {rule: "warning"}, **keys}
        checked = cardgen.check(write(yaml.safe_dump(deck, allow_unicode=True, sort_keys=False)))
        assert checked.ok, [str(problem) for problem in checked.faults]
        return [problem.message for problem in checked.problems if problem.rule == rule]

    return messages


def quotes(messages):
    return [" ".join(re.findall(r"(?<!\w)'(.+?)'(?!\w)", message)) for message in messages]


def rules(text, title="Setup"):
    return [{"title": title, "text": text}]


def test_a_misspelling_gets_the_likely_word(found):
    slips = "recieve receive,teh the,untill until,seperate separate,dicard discard,Attck Attack,wich which"
    texts = [f"{pair.split()[0]} it now." for pair in slips.split(",")]
    assert quotes(found("misspelling", *texts)) == slips.split(",")


def test_a_slip_in_a_name_gets_that_name(found):
    assert quotes(found("misspelling", {"name": "Ogre", "text": "Feed the Ogrre."})) == ["Ogrre Ogre"]


def test_invented_british_and_hobby_words_pass(found):
    text = (
        "Give Elara's zorblat to Thorin, untap a colourful wyvern in the centre, and realise its defence. "
        "It attaches, reanimates and is unblockable. Grishnaks gain 2nd {sword} at www.exmaple.org, drakk(s)."
    )
    assert found("misspelling", {"name": "Grishnak", "text": text, "notes": "teh damge"}) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Der Speiler zieht eine Karte und legt sie auf den Waffenstapel.", ["Speiler Spieler"]),
        (
            "La derniere carte est pour les data centers et l'adversiare.",
            ["derniere dernière", "adversiare adversaire"],
        ),
        ("El jugdor descarta una carta y roba las del mazo.", ["jugdor jugador"]),
    ],
)
def test_the_language_is_told_from_the_text(found, text, expected):
    assert quotes(found("misspelling", text)) == expected


def test_a_language_with_no_word_list_is_named(found):
    assert found("misspelling", "Nosta kortti.", lang="fi") == [
        "spelling was not checked: there is no word list for 'fi'"
    ]


def test_a_translation_is_read_in_its_own_language(write):
    path = write("cards: [{name: Raid, text: Draw teh card.}, {name: Wall, text: Blokc it.}]")
    entry = "{original: Draw teh card., translated: Der Speiler zieht.}"
    file = write(f"translation: 1\nof: deck.yaml\ncards:\n  raid: {{text: {entry}}}", "translations/de.yaml")
    slips = [p for p in cardgen.check(path, lang="de", proofread=True).problems if p.rule == "misspelling"]
    assert [(p.file, p.line, quotes([p.message])) for p in slips] == [(str(file), 4, ["Speiler Spieler"])]


def test_near_words_are_exactly_those_one_slip_away():
    near = NearWords(["card", "cart", "cards", "crad", "car", "drac", "ardc", "carrd"]).near("card")
    assert dict(near) == {
        "cart": "other",
        "cards": "other",
        "car": "other",
        "crad": "usual",
        "carrd": "usual",
    }


def test_doubled(found):
    fine = [
        "He had had enough.",
        "Play Hungry Hungry Hipsters.",
        "Go go go!",
        "Draw\ndraw",
        "Pay {coin} {coin}.",
    ]
    assert found("doubled", *fine, rules=rules("| a  | b |\n|---|---|\n| 1  | 2 |")) == []
    assert quotes(found("doubled", "The the end.", "A  b", rules=rules("Take one of\nof these."))) == [
        "The the",
        "A",
        "of of",
    ]


def test_unclosed(found):
    assert (
        found("unclosed", "a) Draw (or [not]) b) **pass** :)", "2*3, and 2**3", rules=rules("**two\nlines**"))
        == []
    )
    messages = found(
        "unclosed", "Gain {coin.", "Draw) one", "**Bold **text", "(a [b) c", rules=rules("A **b")
    )
    assert [message.split()[1] for message in messages] == ["{", ")", "**", "[", "**"]


def test_full_stop(found):
    stopped = [f"Draw {n} more cards." for n in range(9)]
    fine = ["Flying", "Choose one:\n- draw a card", "Do it all now!", "*Take one (if you can.)*"]
    assert quotes(found("full-stop", *stopped, *fine, "Take the top card", "You gain 2 {coin}")) == [
        "C13",
        "C14",
    ]
    assert found("full-stop", *stopped[:2], "Take the top card", "Take the last card") == []
    prompts = [{"type": "prompt", "text": f"A box of {n} frogs"} for n in range(4)]
    assert found("full-stop", *stopped, *(f"Pay {n} more coins." for n in range(9)), *prompts) == []


def test_inconsistent_term(found):
    texts = [
        "Name a colour.",
        "Pick a colour.",
        "Any color wins.",
        "Discard a Fire Ball.",
        {"name": "Fireball"},
    ]
    assert quotes(found("inconsistent-term", *texts)) == ["color colour", "Fire Ball Fireball"]
    factions = [{"faction": word} for word in ("Ember", "Ember", "Ember", "ember", "Embre", "Tide")]
    assert quotes(found("inconsistent-term", *factions)) == ["ember Ember", "Embre Ember"]
    fine = ["Play an Attack card.", "Keep an Attack card.", "Stop an attack.", "It is filled, then filed."]
    assert found("inconsistent-term", *fine, "Lay it face up as a face-up card.") == []


def test_unexplained_keyword(found):
    texts = [
        "Flying",
        "Flying, Burn 2",
        "Burn 1 (It hurts.)",
        "Guard",
        "Guard",
        "Draw 2",
        "Draw 2",
        "Swift",
        "Swift",
    ]
    assert quotes(
        found("unexplained-keyword", *texts, rules=rules("A guard blocks."), glossary={"Swift": "Fast."})
    ) == ["Flying"]
    assert found("unexplained-keyword", "Bananas.", "Old socks", "Taxes") == []
    assert quotes(found("unexplained-keyword", {"keywords": "Rush"}, {"keywords": "Rush"})) == ["Rush"]


def test_word_for_icon(found):
    fields = {"health": {"icon": "heart"}}
    texts = [
        "Gain 2 {heart}.",
        "Gain 1 health.",
        "Gain {coin:2}.",
        "Pay a coin.",
        "Pay 2 {coin} coins.",
        "Coin a word.",
    ]
    assert quotes(found("word-for-icon", *texts, fields=fields)) == ["health", "coin"]


def test_same_card(found):
    wolf = {"name": "Wolf", "cost": 2, "text": "Wolf bites.", "flavor": "Grr."}
    hound = {"name": "Hound", "cost": 2, "text": "Hound bites", "flavor": "Woof.", "notes": "new"}
    assert quotes(found("same-card", wolf, hound, {**hound, "name": "Pup", "cost": 1})) == ["Hound Wolf"]
    assert found("same-card", wolf, {**wolf, "text": "Wolf  BITES."}) == [
        "'Wolf' plays the same as the card on line 2"
    ]
    assert found("same-card", *["Score a set."] * 4, {"year": 1900}, {"year": 1900}) == []


def test_worse_card(found):
    base = {"cost": 2, "attack": 2, "health": 2}
    fine = [{**base, "cost": 3, "health": 3}, {**base, "cost": 3, "text": "Flying"}, {**base, "cost": "X"}]
    fine += [{**base, "cost": 4, "faction": "Tide"}, {**base, "cost": 4, "range": 2}, {**base, "attack": 1}]
    assert quotes(found("worse-card", base, {**base, "cost": 3, "rarity": "rare"}, *fine)) == ["C1 C0"]
    fields = {"wood": {"better": "lower"}, "stone": {"better": "lower"}}
    huts = [{"wood": 1, "vp": 2}, {"wood": 1, "stone": 1, "vp": 2}, {"stone": 3, "vp": 2}]
    assert quotes(found("worse-card", *huts, fields=fields)) == ["C1 C0"]


@pytest.mark.parametrize("axes", [1, 2, 3, 5])
def test_dominance_agrees_with_comparing_every_pair(axes):
    chance = random.Random(axes)
    lows, highs = (
        [tuple(chance.randint(0, top) for _ in range(axes)) for _ in range(150)] for top in (12, 9)
    )
    beaten = dominated(lows, highs)
    assert set(beaten) == {low for low in lows if any(all(map(ge, high, low)) for high in highs)}
    assert all(high in highs and all(map(ge, high, low)) for low, high in beaten.items())


GAME = [{"name": "Raid", "type": "attack", "count": 40}, {"name": "Wall", "type": "defence", "count": 30}]


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        ("The game has **72** cards.", "72 cards"),
        ("This is a 60-card deck.", "60-card"),
        ("There are 72 cards in the box.", "72 cards"),
        ("Shuffle the 38 attack cards.", "38 attack cards"),
        ("It holds 28 copies of Wall.", "28 copies of Wall"),
        ("Stack the 32 Walls, and the 20 Coins.", "32 Walls"),
        ("Share out the 24 Coin tokens.", "24 Coin tokens"),
        ("Deal six cards to each player.", "Deal six cards to each"),
        ("It is a game for 2-3 players.", "2-3 players"),
        ("Shuffle all 70 cards, with the 40 attack cards. Deal 5 cards to each player.", None),
        ("Draw 3 cards, discard the 2 Walls that you drew, and remove 68 cards.", None),
        ("With 2-3 players, use the {{ copies() - 2 }} cards that are left.", None),
    ],
)
def test_typed_number(found, text, slip):
    keys = {
        "players": "2-4",
        "setup": [{"deal": 5}],
        "pieces": [{"name": "Coin", "count": 20, "size": "20x20mm"}],
    }
    assert quotes(found("typed-number", *GAME, rules=rules(text), **keys)) == ([slip] if slip else [])


SLIPS = """
    cards:
      - name: Raid
        text: >
          Draw a card, and then
          deal 2 damge.
      - {name: Wall, text: Stop the the raid., lint: {doubled: LEVEL}}
"""


@pytest.mark.parametrize(
    ("lint", "on_card", "asked", "expected"),
    [
        ("{}", "off", False, []),
        ("{}", "off", True, [("misspelling", "warning")]),
        ("{}", "error", False, [("doubled", "error")]),
        ("{proofread: error}", "warning", False, [("misspelling", "error"), ("doubled", "warning")]),
        ("{proofread: error, misspelling: off}", "off", True, []),
    ],
)
def test_it_runs_only_where_it_is_asked_for(write, lint, on_card, asked, expected):
    path = write(SLIPS.replace("LEVEL", on_card) + f"    lint: {lint}\n")
    assert [(p.rule, p.level) for p in cardgen.check(path, proofread=asked).faults] == expected


def test_the_command_and_the_preview_give_the_very_place(write, cardgen_cli):
    path = write(SLIPS.replace("LEVEL", "off"))
    assert cardgen_cli("check", path, "--strict").exit_code == 0
    result = cardgen_cli("check", path, "--proofread", "--strict", "--format", "json")
    (problem,) = json.loads(result.stdout)["problems"]
    assert (result.exit_code, problem["line"], problem["column"]) == (1, 5, 14)
    live = LiveDeck(path, BuildOptions(proofread=True, jobs=1), lambda problems: None)
    live._reload()
    assert "damge" in json.dumps(json.loads(live.state("", 0))["problems"])


def test_the_page_shows_what_happens(write, monkeypatch):
    page = (PROJECT / "docs/proofreading.md").read_text(encoding="utf-8")
    faulty, *sound = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    monkeypatch.chdir(write(faulty).parent)
    faults = cardgen.check("deck.yaml", proofread=True).faults
    assert "".join(f"{p.position}: {p.level}: {p.message} [{p.rule}]\n" for p in faults) in page
    assert len(faults) == 3
    for deck in sound:
        assert cardgen.check(write(deck), proofread=True).faults == ()


@pytest.mark.parametrize("path", sorted(PROJECT.glob("decks/*/deck.yaml")), ids=lambda path: path.parent.name)
def test_the_examples_are_clean(path):
    assert [str(problem) for problem in cardgen.check(path, proofread=True).faults] == []
