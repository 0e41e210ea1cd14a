import json

import cardgen
from cardgen.checks.catalog import RULES


def test_every_brace_is_doubled_so_that_a_reader_restores_it(write, cardgen_cli):
    """SARIF's placeholders are written as Python's are, so `format` reads a message as a viewer does."""
    deck = write('values: {spare: 1}\ncards: [{name: "A {0} }", cuont: 1, color: "{"}]')
    (run,) = json.loads(cardgen_cli("check", deck, "--format", "sarif").stdout)["runs"]

    messages = [result["message"]["text"].format() for result in run["results"]]
    assert messages == [f"{p.message}\nhint: {p.hint}" for p in cardgen.check(deck).faults]
    assert "{{ spare }}" in messages[0]
    for rule in run["tool"]["driver"]["rules"]:
        assert rule["help"]["markdown"].format() == RULES[rule["id"]].manual
        assert rule["shortDescription"]["text"].format() == RULES[rule["id"]].summary
        for prose in (rule["help"]["text"], rule["fullDescription"]["text"]):
            assert prose.format() in " ".join(RULES[rule["id"]].manual.split())
