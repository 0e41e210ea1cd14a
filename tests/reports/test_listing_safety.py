import json

import pytest

DECK = r"""
cards:
  - {name: "ab\u202Ecd\x9b", text: "##[error]hi\nÉclair 月", "od\u202Ed\e": 1}
"""


@pytest.mark.parametrize("form", ["table", "json"])
def test_nothing_reorders_a_line_or_commands_a_ci_runner(write, cardgen_cli, form):
    printed = cardgen_cli("list", write(DECK), "--format", form).stdout
    assert not [unsafe for unsafe in ("\u202e", "\x9b", "\x1b", "##[") if unsafe in printed]
    assert "Éclair 月" in printed


def test_the_table_spells_out_what_it_cannot_print(write, cardgen_cli):
    header, _, row, *_ = cardgen_cli("list", write(DECK)).stdout.splitlines()
    assert r"ab\u202ecd\x9b" in row and r"od\u202ed\x1b" in header
    assert row[header.index("text") :] == "## [error]hi / Éclair 月"


def test_the_json_reads_back_unchanged(write, cardgen_cli):
    (card,) = json.loads(cardgen_cli("list", write(DECK), "--format", "json").stdout)
    assert (card["name"], card["text"]) == ("ab\u202ecd\x9b", "##[error]hi\nÉclair 月")
    assert card["od\u202ed\x1b"] == "1"
