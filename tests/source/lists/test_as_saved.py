import pytest
from list_files import as_csv, cards_of, error_of, follow, names_of, problems_of, said

CLEAN = 'Name,Qty,Text\nCafé,3,"Draw two, then discard"\nTails,2,Pass\n'
CARDS = [
    {"name": "Café", "count": 3, "text": "Draw two, then discard"},
    {"name": "Tails", "count": 2, "text": "Pass"},
]
SAME = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "utf-16 big-endian": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "no last line end": CLEAN.rstrip(),
    "semicolons": "Name;Qty;Text\nCafé;3,0;Draw two, then discard\nTails;2;Pass\n",
    "tabs": "Name\tQty\tText\nCafé\t3.0\tDraw two, then discard\nTails\t2\tPass\n",
    "sep line": "sep=;\nName;Qty;Text\nCafé;3;Draw two, then discard\nTails;2;Pass\n",
    "title": "My game, second draft\n\n" + CLEAN,
    "padded title": "Cards,,\n,,\n" + CLEAN,
    "group names": "Card,,Rules\n" + CLEAN,
    "empty rows": CLEAN.replace("\nTails", "\n\n,,\n  \nTails") + ",,\n\n",
    "empty columns": ',Name,,Qty,Text,\n,Café,,3,"Draw two, then discard",\n,Tails,,2,Pass,\n',
    "padded cells": 'Name , Qty , Text\nCafé , 3 , "Draw two, then discard" \n Tails\xa0, ２ , Pass\n',
    "each line in one cell": as_csv([line] for line in CLEAN.splitlines()),
    "markdown": "|Name|Qty|Text|\n|---|--:|:--|\n|Café|3|Draw two, then discard|\n|Tails|2|Pass|\n",
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("quirk", SAME)
@pytest.mark.parametrize("name", ["cards.csv", "cards.TSV"])
def test_each_way_of_saving_gives_the_same_cards(write, quirk, name):
    assert cards_of(write(SAME[quirk], name)) == CARDS


@pytest.mark.parametrize("word", ["火の玉", "剣", "カードを1枚引く①", "ソ", "魔法使い"])
def test_shift_jis(write, word):
    path = write(f"name,count\n{word},2\n".encode("cp932"), "cards.csv")
    assert names_of(path) == [word]
    assert "Shift-JIS" in said(path, "note")


@pytest.mark.parametrize(
    "word",
    [
        "l’été",
        "Größe",
        "Señor Ñu",
        "“Run” – 5 €",
        "Crème brûlée",
        "Œuf",
        "½ × 2",
        "Épée à l’œil…",
        "Über, Café, Año",
    ],
)
def test_windows_1252(write, word):
    assert names_of(write(as_csv([["name", "count"], [word, 2]]).encode("cp1252"), "cards.csv")) == [word]


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        ("cp850", "Le garçon a été élu"),
        ("cp850", "Größe für Bären"),
        ("mac_roman", "La fée dorée à côté"),
        ("cp1250", "Złoty miecz księcia"),
        ("cp1250", "Příliš věrný meč"),
        ("cp1254", "Kılıç ışığı"),
        ("cp1251", "Возьмите две карты из колоды"),
        ("gbk", "从牌堆里抽两张牌"),
        ("cp949", "카드를 두 장 뽑습니다"),
    ],
)
def test_another_encoding_is_never_misread_in_silence(write, encoding, word):
    error = error_of(write(f"name,count\n{word},2\n".encode(encoding), "cards.csv"))
    assert error.line == 2 and "encoding: " in error.hint
    assert names_of(write(f"cards: [{{from: {{file: cards.csv, encoding: {encoding}}}}}]")) == [word]


def test_one_hint_settles_both_header_and_encoding(write):
    errors = problems_of(write("Le garçon;1800\nFrançois;1515\n".encode("cp850"), "dates.csv"))
    assert len(errors) == 2
    assert cards_of(follow(errors[0], write)) == [
        {"name": "Le garçon", "count": 1, "column_2": "1800"},
        {"name": "François", "count": 1, "column_2": "1515"},
    ]


def test_a_damaged_line_in_utf8_is_named(write):
    error = error_of(write("name\nÉté\nÉpée\n".encode() + b"Caf\xe9\n", "cards.csv"))
    assert (error.line, error.message) == (4, "this line is not valid UTF-8")


def test_text_that_was_decoded_twice_is_a_warning(write):
    assert "another encoding" in said(write("name,count\nCafÃ©,1\n", "cards.csv"), "warning")


def test_a_multi_line_cell_keeps_the_lines_below_it_right(write):
    text = b'name,count,text\r\nA,1,"One\r\n\r\n""Two"""\r\nB,%s,x\r\n'
    assert cards_of(write(text % b"1", "cards.csv"))[0]["text"] == 'One\n\n"Two"'
    assert error_of(write(text % b"many", "cards.csv")).position[1:] == (5, 2)


def test_one_column_of_prose_is_not_split_at_its_commas(write):
    cards = cards_of(write('Text\nDraw two, then pass\nRun, hide, or fight\n"Stop, thief"\n', "cards.csv"))
    assert [card["text"] for card in cards] == ["Draw two, then pass", "Run, hide, or fight", "Stop, thief"]


def test_quotes_inside_a_bare_cell_print_as_typed(write):
    cards = cards_of(write('name,text\n"Big" Al,A 5" nail\n', "cards.csv"))
    assert cards == [{"name": '"Big" Al', "count": 1, "text": 'A 5" nail'}]


def test_an_open_quote_does_not_swallow_rows(write):
    error = error_of(write('name,text\nA,"Draw\nB,Pass\nC,"Run, now"\n', "cards.csv"))
    assert error.line == 2 and "never closed" in error.message


def test_a_quote_escaped_with_a_backslash_is_an_error(write):
    assert "not doubled" in error_of(write('name,text\nA,"Say \\"hi\\" now"\n', "cards.csv")).message


def test_an_unquoted_comma_is_an_error_at_its_row(write):
    error = error_of(write("name,text\nA,Pass\nB,Draw two, then discard\n", "cards.csv"))
    assert (error.line, error.message) == (3, "this row has 3 cells, and the header has 2")


@pytest.mark.parametrize(
    "text",
    [
        "Sword,3,Cut\nShield,2,Block\n",
        "Sword,X,Cut\nShield,2,Block\nBow,3,Shoot\n",
        "Sword,Weapon\nShield,Armour\n",
        "Sword\nShield\n",
        "Sword,Card,art/sword.png\nShield,Card,art/shield.png\n",
    ],
)
def test_a_list_without_a_header_never_loses_its_first_card(write, text):
    error = error_of(write(text, "cards.csv"))
    assert "header: false" in error.hint
    assert names_of(follow(error, write))[:2] == ["Sword", "Shield"]


@pytest.mark.parametrize(
    "header",
    [
        "Monster,Teeth",
        "Name,2",
        "Question,Answer",
        "My bestiary\n\nMonster,Teeth",
        "Game,Bestiary\n\nName,Teeth",
    ],
)
def test_a_header_of_other_words_is_known_by_its_columns(write, header):
    path = write(f"{header}\nOgre,30\nImp,4\n", "cards.csv")
    assert names_of(path, header.count("Game")) == ["Ogre", "Imp"]


def test_a_card_may_be_called_like_its_header(write):
    assert names_of(write("title,vp,text\ntitle,1,Pass\ntext,2,Draw\n", "cards.csv")) == ["title", "text"]


@pytest.mark.parametrize("last", [",5,", "Total,99,"])
def test_a_totals_row_is_named_with_the_option_that_leaves_it_out(write, last):
    error = error_of(write(f"{CLEAN}{last}\n", "cards.csv"))
    assert error.line == 4 and "totals row" in error.message
    deck = follow(error, write)
    assert cards_of(deck) == CARDS
    assert "`rows` leaves out 1 row" in said(deck, "note")


@pytest.mark.parametrize("last", ["Total,5,", "SUMME:,5,", ",5,Total cards"])
def test_a_total_that_says_so_and_adds_up_is_left_out(write, last):
    path = write(f"{CLEAN}{last}\n", "cards.csv")
    assert cards_of(path) == CARDS
    assert "left out as a total" in said(path, "note")


def test_a_card_that_only_resembles_a_total_is_a_card(write):
    assert len(cards_of(write(f"{CLEAN}Total,5,Win the game\n", "cards.csv"))) == 3
    assert len(cards_of(write("name,count\nA,1\nB,1\nC,2\n", "cards.csv"))) == 3


@pytest.mark.parametrize("second", ["\nEvent,Qty\n", "\nKeywords\nName,Text\n"])
def test_a_second_table_that_may_hold_no_cards_is_named(write, second):
    error = error_of(write(f"{CLEAN}{second}Storm,4\n", "cards.csv"))
    assert "second table" in error.message
    assert cards_of(follow(error, write)) == CARDS
    deck = write(f"cards: [{{from: {{file: cards.csv, header: {error.line}}}}}]")
    assert [card["name"] for card in cards_of(deck, len(problems_of(deck, "warning")))] == ["Storm"]


def test_a_table_above_the_header_is_not_dropped_as_a_title(write):
    error = error_of(write(f"Beast,Teeth,Legs\nOgre,30,2\nImp,4,2\n\n{CLEAN}", "cards.csv"))
    assert "another table above" in error.message


def test_tables_side_by_side_are_named(write):
    errors = problems_of(write("Name,Qty,,Name,Qty\nA,1,,B,2\n", "cards.csv"))
    assert errors and all("side by side" in error.message for error in errors)


def test_a_heading_among_the_cards_is_a_warning(write):
    path = write(CLEAN.replace("Tails", "Rare cards,,\nTails"), "cards.csv")
    assert cards_of(follow(problems_of(path, "warning")[0], write)) == CARDS


def test_control_characters_are_left_out_with_a_warning(write):
    assert names_of(write("name,count\n\x1b[32mA\x00,1\nB\ufff9,1\n", "cards.csv"), warnings=1) == ["A", "B"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "no cards"),
        (b"name,count\n", "no cards"),
        (b"<!DOCTYPE html><html>Sign in</html>", "web page"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x10", "not a text file"),
        (b"\xd0\xcf\x11\xe0 and so on", "old XLS"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_what_is_no_list_says_so(write, content, words):
    assert words in error_of(write(content, "cards.csv")).message
