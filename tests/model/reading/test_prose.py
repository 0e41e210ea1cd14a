import pytest

from cardgen.pipeline.checking import check_deck


@pytest.mark.parametrize("number", ["2", "{{ 1 + 1 }}"])
def test_an_expression_in_a_rule_does_not_move_the_place_of_a_later_fault(write, number):
    write(f"Draw {number}.\n\n![[Lost]]\n", "rules.md")
    deck = write(f"""
        cards: [{{name: Raid}}]
        rules:
          - title: Turn
            text: |
              Draw {number}.

              ![[Gone]]
          - {{title: End, file: rules.md}}
        """)
    faults = [problem for problem in check_deck(deck).problems if problem.rule == "reference"]
    assert [(problem.line, problem.column) for problem in faults] == [(7, 7), (3, 1)]
