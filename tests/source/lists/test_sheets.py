"""Workbooks with several sheets."""

import pickle

import pytest
from list_files import as_xlsx, cards_of, follow, names_of, problems_of, said, sheet_of

import cardgen
from cardgen.model.loader import load_deck
from cardgen.source.options import SourceOptions

ALL = SourceOptions(sheet=("all",))
CREW = "Name,Qty,Faction,Wood,Gold|Pilot,2,Sky,1,0|Cook,1,Sea,0,2|Gunner,3,Sea,1,1"
STORMS = "Title,Copies,Force|Squall,2,3|Fog,4,1"


@pytest.fixture
def book(write):
    def save(**sheets):
        rows = {name: sheet_of(text.replace("|", "\n")) if text else [] for name, text in sheets.items()}
        return write(as_xlsx(**rows), "cards.xlsx")

    return save


def all_names(path):
    loaded = load_deck(path, source=ALL)
    assert [str(problem) for problem in loaded.problems if problem.level != "note"] == []
    return [card.name or card.text for card in loaded.deck.cards]


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("Read me first", "Change the yellow cells only.", "notes"),
        ("Sheet2", "Hello!|Print on A4.", "notes"),
        ("Design notes", "Title,Description|Pace,Too slow|Art,Needs work", "notes"),
        ("Sheet2", "Version,Date,Description|1,Monday,First draft|2,Friday,Cheaper", "a change log"),
        ("Changelog", "Card,Change|Pilot,Cheaper|Cook,Dearer", "a change log"),
        ("Data", "Force,Damage|1,0|2,1|3,3", "a lookup table"),
        ("Rates", "Resource,Worth|Wood,1|Gold,3", "a lookup table"),
        ("Factions", "Name,Color|Sky,blue|Sea,teal", "a lookup table"),
        ("Sheet2", "Keyword,Description|Flying,Goes over walls.|Rush,Acts at once.", "a lookup table"),
        ("Sheet2", "Setting,Value|Width,63|Font,Arial", "settings"),
        ("Printer Config", "Name,Value|Width,63|Height,88", "settings"),
        ("Sheet2", "Faction,Count|Sky,2|Sea,4|Total,6", "statistics"),
        ("Deck stats", "Name,Count|Cards,6|Sheets,1", "statistics"),
        ("Sheet2", "", "empty"),
    ],
)
def test_all_skips_and_names_a_sheet_that_holds_no_cards(book, name, text, kind):
    path = book(**{"Crew": CREW, name: text})
    assert all_names(path) == names_of(path) == ["Pilot", "Cook", "Gunner"]
    assert f"skipped: '{name}' ({kind})" in load_deck(path, source=ALL).problems[0].message
    assert all_names(book(**{name: text, "Crew": CREW})) == ["Pilot", "Cook", "Gunner"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Rules", "Name,Qty,Text|Draw 2,1,Draw two.|Play 3,1,Play three."),
        ("History", "Name,Qty,Faction,Wood,Gold|Rome,1,Sky,1,1|Troy,1,Sea,1,1"),
        ("Prompts", "Text|Why is the sea salt?|Who ate the map?"),
        ("Quiz", "Question,Answer|Why is the sea salt?,Tears|Who ate the map?,Cook"),
        ("Monsters", "Monster,Teeth|Kraken,30|Eel,4"),
        ("Numbers", "Value,Qty|1,4|2,4"),
        ("Suits", "Suit,Value,Qty|Sky,1,2|Sky,2,2"),
    ],
)
def test_all_takes_any_sheet_of_cards(book, name, text):
    assert len(all_names(book(**{"Crew": CREW, name: text}))) == 5


def test_other_cards_are_a_warning_for_a_bare_workbook_and_a_note_in_a_deck(book, write):
    path = book(Crew=CREW, Storms=STORMS, Cargo="Name|Tea")
    (warning,) = problems_of(path, "warning")
    assert "3 more cards lie in 'Storms' (2 cards) and 'Cargo' (1 card)" in warning.message
    assert "--sheet all" in warning.hint and "--sheet Crew" in warning.hint
    deck = write("cards: [{from: cards.xlsx}]")
    assert len(cards_of(deck)) == 3 and "`sheet: all`" in said(deck, "note")


def test_each_sheet_is_a_pile_and_in_a_bare_workbook_a_type(book, write, cardgen_cli, tmp_path):
    path = book(Notes="Hello", Crew=CREW, Storms=STORMS)
    bare = [card.as_typed() for card in cardgen.load(path, sheet="all").cards]
    assert [(card["pile"], card["type"]) for card in bare[2:4]] == [("Crew", "Crew"), ("Storms", "Storms")]
    assert not any(
        "type" in card for card in cards_of(write("cards: [{from: {file: cards.xlsx, sheet: all}}]"))
    )
    assert cardgen_cli("new", tmp_path / "new", "--from", path).exit_code == 0
    assert [card.as_typed() for card in cardgen.load(tmp_path / "new").cards] == bare
    assert cardgen_cli("check", tmp_path / "new", "--strict").exit_code == 0


def test_the_same_fault_on_two_sheets_is_two_messages_that_name_them(book):
    path = book(Crew="Name,Qty|Pilot,many", Storms="Name,Qty|Fog,many")
    errors = cardgen.check(path, sheet="all").faults
    assert [error.message.partition(":")[0] for error in errors] == ["sheet 'Crew'", "sheet 'Storms'"]
    assert {(error.file, error.line) for error in errors} == {(str(path), 2)}
    assert pickle.loads(pickle.dumps(errors)) == errors


def test_an_error_on_the_first_sheet_still_tells_of_the_others(book):
    path = book(Crew="Name,Qty|Pilot,#REF!", Storms=STORMS)
    assert "sheet 'Crew'" in said(path, "error") and "'Storms' (2 cards)" in said(path, "warning")


def test_the_option_for_one_sheet_names_that_sheet(book, write):
    path = book(Crew=CREW, Storms=f"{STORMS}|Total,9")
    (error,) = (problem for problem in load_deck(path, source=ALL).problems if problem.level == "error")
    assert names_of(follow(error, write)) == ["Squall", "Fog"]


def test_a_long_sheet_with_no_header_is_not_skipped_quietly(book):
    path = book(Crew=CREW, More="Anchor|Pillow|Comet|Spoon|Ladder")
    (warning,) = (problem for problem in load_deck(path, source=ALL).problems if problem.level == "warning")
    assert "'More' (no header)" in warning.message


def test_a_sheet_that_is_named_by_a_sign_is_not_taken_for_another(book):
    path = book(**{"♠": CREW, "♥": STORMS})
    hearts = load_deck(path, source=SourceOptions(sheet=("♥",)))
    assert [card.name for card in hearts.deck.cards] == ["Squall", "Fog"]
    clubs = load_deck(path, source=SourceOptions(sheet=("♣",)))
    assert [problem.message for problem in clubs.problems] == ["cards.xlsx has no sheet '♣'"]
