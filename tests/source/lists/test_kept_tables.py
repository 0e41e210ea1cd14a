"""Tables as people keep them: with groups, totals, spare rows, sums at the side and ditto marks."""

from pathlib import Path

import pytest
from list_files import as_csv, as_xlsx, cards_of, counts_of, error_of, follow, problems_of, said, sheet_of

FOUR = {"Raid": 4, "Ambush": 2, "Wall": 3, "Moat": 1}


@pytest.fixture(params=["csv", "xlsx"])
def table(request, write):
    """Saves lines of cells as a spreadsheet does, with every row as wide as the widest."""

    def save(text):
        rows = sheet_of(text.replace("|", "\n"))
        rows = [[*row, *[None] * (max(map(len, rows)) - len(row))] for row in rows]
        return write((as_csv if request.param == "csv" else as_xlsx)(rows), f"cards.{request.param}")

    return save


@pytest.mark.parametrize(
    "header",
    [
        "Name,Qty,Cost,,Yield,|,,Wood,Stone,Food,Gold",
        "My game||Name,Qty,Cost,,Yield,|,,Wood,Stone,Food,Gold",
        ",,Cost,,Yield,|Name,Qty,Wood,Stone,Food,Gold",
        "Card,,Cost,,Yield,|Name,Qty,Wood,Stone,Food,Gold",
        "Basics,,Cost,,Points,|Name,Qty,Wood,Stone,Food,Gold",
    ],
)
def test_a_row_of_groups_above_the_header(table, header):
    farm, _ = cards_of(table(f"{header}|Farm,3,2,0,2,0|Mine,2,1,2,0,3"))
    assert farm == {"name": "Farm", "count": 3, "wood": "2", "stone": "0", "food": "2", "gold": "0"}


def test_a_header_that_comes_twice_is_told_apart_by_its_group(table):
    farm, _ = cards_of(table("Building,Cost,,Yield,|,Wood,Gold,Wood,Gold|Farm,1,2,3,4|Mine,5,6,7,8"))
    assert list(farm)[2:] == ["cost_wood", "cost_gold", "yield_wood", "yield_gold"]


@pytest.mark.parametrize(
    "text",
    [
        "No,Name,Qty,Set|1,Raid,4,Base|2,Ambush,2,Base|3,Wall,3,Base|4,Moat,1,Base|5,,1,Base|6,,1,Base",
        "Code,Name,Qty|C-01,Raid,4|C-02,Ambush,2|C-03|C-04|C-05,Wall,3|C-06,Moat,1|C-07|C-08",
        "#,Name,Type,Qty|1,Raid,a,4|2,Ambush,a,2|3,,a|4,Wall,d,3|5,Moat,d,1|6,,d|7,,TBD,0",
        "ID,Monster,Qty,Ratio|1,Raid,4,2|2,Ambush,2,1|3,Wall,3,1|4,Moat,1,1|5,,,#DIV/0!|6,,,#DIV/0!",
        "Name,Qty,Set|Raid,4,Base|Ambush,2,Base|Wall,3,Base|Moat,1,Base|,,Base|,,Base",
    ],
)
def test_rows_that_were_made_ready_and_never_filled(table, text):
    path = table(text)
    assert counts_of(path) == FOUR and "left out, with no name" in said(path, "note")


@pytest.mark.parametrize(
    "text",
    [
        "Value,Name,Qty|1,,4|2,,4|3,,4|4,Skip,4",
        "ID,Name,Type|1,Skip,action|2,Turn,action|3,,gold|4,,gold",
        "ID,Name,Value|1,Skip,9|2,Turn,8|3,,1|4,,2",
        "ID,Name,Image|1,Skip,a.png|2,Turn,b.png|3,,c.png|4,,d.png",
    ],
)
def test_cards_with_no_name_are_not_taken_for_spare_rows(table, text):
    path = table(text)
    assert len(cards_of(path, len(problems_of(path, "warning")))) == 4


def grouped(first, second):
    attacks = "Raid,4,attack,Hit.|Ambush,2,attack,Hide."
    return f"Name,Qty,Type,Text|{attacks}|{first}|Wall,3,defence,Stop.|Moat,1,defence,Wet.|{second}"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Attack subtotal,6", "Defence subtotal,4|Total,10"),
        ("Subtotal,6,attack", "Subtotal,4,defence"),
        ("Zwischensumme,6", ""),
        (",6,attack Total", ",4,defence Total|,10,Grand Total"),
    ],
)
def test_a_subtotal_that_says_so_and_adds_up_is_left_out(table, first, second):
    assert counts_of(table(grouped(first, second))) == FOUR


@pytest.mark.parametrize(
    "text",
    [
        grouped("Attacks,6", "Defences,4"),
        grouped("All the nasty ones,6", ""),
        grouped(",6", ",4"),
        grouped("", "Whole deck,10"),
        grouped("Attack subtotal,7", ""),
        "Name,Qty,Text|Attacks,6|Raid,4,Hit.|Ambush,2,Hide.|Defences,4|Wall,3,Stop.|Moat,1,Wet.",
    ],
)
def test_a_subtotal_under_any_other_label_stops_the_reading(table, write, text):
    error = error_of(table(text))
    assert "totals row" in error.message and counts_of(follow(error, write)) == FOUR


def test_with_only_names_and_counts_a_sum_is_a_warning(table, write):
    (warning,) = problems_of(table("Name,Qty|Raid,4|Ambush,2|Nasty,6|Wall,3|Moat,2|Kind,5"), "warning")
    assert counts_of(follow(warning, write)) == FOUR | {"Moat": 2}


@pytest.mark.parametrize(
    "text",
    [
        "Name,Qty,Text|A,1,Go.|B,1,Stop.|C,2,Wait.|Total Eclipse,4,Dark.",
        "Name,Qty,Text|A,1,Go.|B,1,Stop.|C,2|D,3",
        "Name,Qty|A,2|B,2|C,4|Total War,3",
    ],
)
def test_a_count_that_happens_to_be_a_sum_is_a_card(table, text):
    assert len(cards_of(table(text))) == 4


@pytest.mark.parametrize(
    "text",
    [
        "Name,Qty|Raid,4,,Cards,10|Ambush,2,,Sheets,2|Wall,3|Moat,1||,,,Spare,8",
        "Name,Qty,,Total,10|Raid,4|Ambush,2|Wall,3|Moat,1",
        "Name,Qty|Raid,4,Cards,10|Ambush,2|Wall,3|Moat,1",
        "Name,Qty,,Type,Count|Raid,4,,attack,6|Ambush,2,,defence,4|Wall,3|Moat,1",
        ",,,Name,Qty|Cards,10,,Raid,4|,,,Ambush,2|,,,Wall,3|,,,Moat,1",
        "Name,Qty|Raid,4|Ambush,2|Wall,3|Moat,1||,,,Type,Count|,,,attack,6",
    ],
)
def test_sums_beside_the_table_are_no_cards_and_no_fields(table, text):
    path = table(text)
    assert cards_of(path) == [{"name": name, "count": count} for name, count in FOUR.items()]
    assert "beside the table" in said(path, "note")


def test_columns_with_headers_beyond_an_empty_one_are_fields(table):
    cards = cards_of(table("Name,Qty,,Text,Cost|Raid,4,,Hit.,1|Ambush,2,,Hide.,2|Wall,3"))
    assert [card.get("cost") for card in cards] == ["1", "2", None]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Qty|Raid,4|Ambush,2|Name,Qty|Wall,3|NAME,QTY|Moat,1",
        "Name,Qty,Text|Raid,4,Hit.|Ambush,2,Hide.||Copies,Title,Cost|3,Wall,5|1,Moat,2",
        "Name,Qty,Type|Raid,4,attack|Ambush,2,attack|Wall,3,wall|Moat,1,wall||Type,Count|attack,6|wall,4",
    ],
)
def test_a_header_that_comes_again_and_stacked_tables(table, text):
    cards = cards_of(table(text))
    assert {card["name"]: card["count"] for card in cards} == FOUR
    assert not any("pile" in card for card in cards)


def test_the_title_of_a_stacked_table_is_the_type_of_its_cards(table, write):
    path = table("Attacks|Name,Qty|Raid,4|Ambush,2|Total,6||Defences|Name,Qty,Cost|Wall,3,1|Moat,1,2")
    assert [card["type"] for card in cards_of(path)] == ["Attacks"] * 2 + ["Defences"] * 2
    assert {card["type"] for card in cards_of(write(f"cards: [{{from: {path.name}, type: x}}]"))} == {"x"}


@pytest.mark.parametrize("mark", ['""""', "〃", "''", "ditto", "同上", "^", "↑", "-//-"])
def test_a_ditto_mark_repeats_the_cell_above(table, mark):
    cards = cards_of(table(f"Name,Qty,Type|Raid,4,attack|Ambush,{mark},{mark}|Ditto,2,{mark}"))
    assert [(card["name"], card["count"]) for card in cards] == [("Raid", 4), ("Ambush", 4), ("Ditto", 2)]
    assert {card["type"] for card in cards} == {"attack"}


def test_an_arrow_among_arrows_is_an_arrow(table):
    assert [card["way"] for card in cards_of(table("Name,Way|South,↓|North,↑"))] == ["↓", "↑"]


def test_emoji_headers_give_fields_that_can_be_named(table, write, deck_of):
    path = table("✏️ Name,⚔️,🛡️,💰|Knight,3,2,4")
    assert list(cards_of(path)[0])[2:] == ["crossed_swords", "shield", "money_bag"]
    deck = deck_of(
        f'cards: [{{from: {{file: {path.name}, columns: {{attack: ⚔}}}}, text: "{{{{ shield }}}}"}}]'
    )
    assert (deck.cards[0].text, deck.cards[0].as_typed()["attack"]) == ("2", "3")
    assert deck.columns["money_bag"].header == "💰"


def test_the_example_in_the_guide(table):
    guide = (Path(__file__).parents[3] / "docs" / "card-lists.md").read_text("utf-8")
    example = guide.partition("## A table with more")[2].split("```")[1].removeprefix("csv")
    assert [(card["type"], card["gold"]) for card in cards_of(table(example))] == [
        ("attack", "0"),
        ("attack", "2"),
        ("defence", "0"),
    ]


def merged(write, text, *ranges):
    def merge(sheet):
        for cells in ranges:
            sheet.merge_cells(cells)

    return write(as_xlsx(sheet_of(text.replace("|", "\n")), merge), "cards.xlsx")


@pytest.mark.parametrize("ranges", [("A2:A3", "B2:B3"), ("A2:A3",)])
def test_rows_under_a_merged_name_with_one_count_are_one_card(write, ranges):
    assert cards_of(merged(write, "Name,Qty,Text|Storm,4,Discard.|,,Draw.|Calm,2,Wait.", *ranges)) == [
        {"name": "Storm", "count": 4, "text": "Discard.\nDraw."},
        {"name": "Calm", "count": 2, "text": "Wait."},
    ]


def test_rows_under_a_merged_name_with_their_own_counts_are_cards(write):
    cards = cards_of(merged(write, "Name,Qty,Value|Coin,4,1|,2,5", "A2:A3"))
    assert [(card["name"], card["count"]) for card in cards] == [("Coin", 4), ("Coin", 2)]


def test_a_heading_that_is_merged_across_the_table_is_no_card(write):
    path = merged(write, "Name,Qty,Text|Weather|Storm,4,Discard.|Calm,2,Wait.", "A2:C2")
    assert counts_of(path) == {"Storm": 4, "Calm": 2}


def test_lookups_that_were_dragged_past_the_last_card(table):
    assert counts_of(table("Name,Qty|Storm,4" + "|#N/A,#N/A" * 3), warnings=1) == {"Storm": 4}


def test_a_merged_name_with_no_count_is_questioned(write):
    assert "a card of its own" in said(merged(write, "Name,Text|Storm,Discard.|,Draw.", "A2:A3"), "warning")


@pytest.mark.parametrize(
    ("text", "ranges"),
    [
        ("Name,Qty,Cost,|,,Wood,Gold|Farm,3,2,1|Mine,2,1,5", ("A1:A2", "B1:B2", "C1:D1")),
        ("Name,Qty,Cost,Yield|,,Wood,Gold|Farm,3,2,1|Mine,2,1,5", ("A1:A2", "B1:B2")),
    ],
)
def test_a_header_merged_over_two_rows(write, text, ranges):
    assert cards_of(merged(write, text, *ranges))[0] == {"name": "Farm", "count": 3, "wood": "2", "gold": "1"}
