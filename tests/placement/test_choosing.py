"""The choice of places, as a table of columns and where each goes."""

import pytest

from cardgen.model.typed import typed
from cardgen.placement.choosing import Setting, asks_a_question, choose
from cardgen.placement.columns import Column
from cardgen.placement.kinds import kind_of
from cardgen.source.values import snake_case

SENTENCES = "Draw two cards, and then discard one.|Each rival loses a coin."


def column(header, cells, name=None, **more):
    values = tuple(typed(cell) for cell in cells.split("|") if cell)
    return Column(name or snake_case(header), header, values, cells.count("|") + 1, **more)


def places(*columns, **setting):
    return [" ".join(choice.places) for choice in choose(columns, Setting(**setting))]


@pytest.mark.parametrize(
    ("header", "cells", "place"),
    [
        ("Cost", "1|2|X", "top-left"),
        ("Mana cost", "2WW|1U|{coin:2}", "top-left"),
        ("Coût", "1|2", "top-left"),
        ("コスト", "1|2", "top-left"),
        ("Angriff", "1|2", "bottom-left"),
        ("HP", "1|20", "bottom-right"),
        ("Defensa", "1|2", "bottom-right"),
        ("Victory Points", "0|3", "top-right"),
        ("Cost", "2 wood and 1 stone from any player|Discard your whole hand first.", "text"),
        ("Luck", "1|2|3", "stats"),
        ("费用", "1|2", "top-left"),
        ("공격력", "1|2", "bottom-left"),
        ("Components", "V, S|V, M", "stats"),
        ("Texto de ambientación", "Aúlla de noche.|Nunca duerme.", "flavor"),
        ("Roll", "2d6|d20|1d4+1", "stats"),
        ("Fragile", "X||X", "stats"),
        ("Consumable", "TRUE|FALSE", "stats"),
        ("Range", "Touch|Touch|10 m|Touch", "stats"),
        ("Faction", "Ember|Tide", "band color"),
        ("Farbe", "Rot|Blau|Gelb", "band color"),
        ("Wing", "Red|Blue", "band color"),
        ("Timing", "early|late|early|late", "band color"),
        ("Banner", "#85144b|#001f3f", "color"),
        ("Rarity", "Common|Rare", "gem"),
        ("Portrait", "art/a.png|art/b.jpg", "art"),
        ("GameIcon", "axe|no-such-icon", "icon"),
        ("Upgrade", SENTENCES, "text"),
        ("Keywords", "Flying, Rush|Guard", "list"),
        ("Needs", "Rope, Torch|Map, Boat, Key", "list"),
        ("Artist", "Studio A|Studio B", "footer"),
        ("Quote", "Mind the gap.", "flavor"),
        ("Status effect", SENTENCES, "text"),
        ("Link", "1|2|1", "stats"),
        ("No.", "3|3|5", "stats"),
        ("No.", "1|2|3", ""),
        ("card_id", "0|1|2", ""),
        ("Status", "done|todo|done", ""),
        ("Designer notes", SENTENCES, ""),
        ("Bemerkung", SENTENCES, ""),
        ("To do", SENTENCES, ""),
        ("More", "https://example.com/a|https://example.com/b", ""),
        ("Original", "C:\\work\\a.psd|C:\\work\\b.psd", ""),
        ("Font size", "9|10", ""),
        ("Spare", "-|-", ""),
    ],
)
def test_where_a_column_goes(header, cells, place):
    assert places(column(header, cells)) == [place]


def test_columns_that_depend_on_more_than_their_cells():
    assert places(column("Sign", "axe|castle", names_icons=True)) == ["icon"]
    assert places(column("Ratio", "1.5|2", formula=True), column("VP", "1|2", formula=True)) == [
        "",
        "top-right",
    ]
    assert places(column("Symbol", "a.png|b.png", has_files=False)) == [""]
    assert places(column("Cost", "1|2"), leftward=True) == ["top-right"]
    assert places(column("Taboo 1", "ship|bed"), column("taboo2", "rope|nap")) == ["list", "list"]
    assert places(column("Slot 1", "1|2"), column("Slot 2", "0|2")) == ["stats", "stats"]


def test_a_card_has_one_colour_and_a_band_of_bounded_length():
    repeated = [column(header, "early|late|early|late") for header in ("Timing", "Phase", "Stage")]
    assert places(column("Type", "a|b"), *repeated) == ["band", "band", "band", "stats"]
    assert places(column("Faction", "Elf|Orc"), column("Team", "Red|Blue")) == ["band", "band color"]


@pytest.mark.parametrize(
    ("cells", "blank"), [("0|0|1|2|3|4", True), ("0||1|2|3|4", True), ("0|1|2|3", False)]
)
def test_a_zero_is_blank_where_a_third_are_zero_or_blank(cells, blank):
    assert bool(choose([column("Wood", cells)])[0].blank) == blank


def test_the_first_column_is_the_title_where_none_is_called_a_name():
    spells, text = column("Spell", "Glow|Frost Lance|Ward", listed=True), column("Text", SENTENCES)
    assert places(column("ID", "a|b|c", "own_id"), spells, text) == ["", "title", "text"]
    assert "title" not in places(column("Deck", "Truth|Dare|Truth", listed=True), text)
    assert places(column("Name", "A|B|C"), spells).count("title") == 1


NAME, TEXT = column("Name", "Anchor|Pillow"), column("Text", SENTENCES)


@pytest.mark.parametrize(
    ("columns", "kind"),
    [
        ([NAME, TEXT], None),
        ([TEXT], "prompt"),
        ([column("English", "dog|cat", "name"), column("Deutsch", "Hund|Katze")], "question"),
        ([column(header, SENTENCES) for header in ("Q1", "A1", "Q2", "A2")], "question"),
        ([TEXT, column("Antwort", "Ja doch|Nie")], "question"),
        ([column("Front", "der Hund|die Katze", "name"), column("Back", "dog|cat", "own_back")], "question"),
        ([NAME, column("Clue 1", "ship|bed"), column("Clue 2", "rope|nap")], "word-list"),
        ([column("Value", "A|7"), column("Suit", "♥|Pik")], "pips"),
        ([NAME, column("Value", "1|2"), column("Suit", "Red|Blue")], None),
        ([NAME, TEXT, column("Other name", "Up|Down"), column("Other text", SENTENCES)], "two-ended"),
        (
            [NAME, TEXT, column("Level", "1|2"), column("Range", "5 m|Self"), column("Duration", "1 h")],
            "stat-block",
        ),
        ([NAME, column("Text", "# Turn\n1. Draw.\n2. Play.")], "aid"),
    ],
)
def test_a_bare_list_gets_a_template_where_its_columns_plainly_say_so(columns, kind):
    assert kind_of(columns, choose(columns, Setting(asks=asks_a_question(columns)))) == kind
