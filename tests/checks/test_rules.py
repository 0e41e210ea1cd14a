"""Each deck holds the problems that it should give, as comments. One without comments must be clean."""

import pytest
from check_tools import assert_as_commented

DECKS = {
    "composition: ranges, free values, any case, any field": """
        cards:
          - {name: A, type: attack, count: 12, value: +2, tags: [free, rare], suit: Sun}
          - {name: B, type: food, count: 3, value: 5, tags: [free]}
          - {name: C, type: food, count: 0}
        composition:
          total: 10+
          Type: {Attack: 10-14}
          value: {2: 12, 1-5: 15}
          tags: {free: 15, rare: 12}
          suit: {Sun: 12, Moon: 0}
    """,
    "composition: outside a range": """
        cards: [{name: A, type: a, count: 9}, {name: B, type: b, count: 15}]
        composition:
          total: 30+  # error: the deck has 24 cards; expected at least 30 (6 too few)
          type:
            b: 10-14  # error: 15 b cards; expected 10 to 14 (1 too many)
    """,
    "composition: figures above the total": """
        cards: [{name: A, type: a, count: 6}, {name: B, type: b, count: 4}]
        composition:
          total: 10
          type:  # error: the figures for `type` add up to 12, but the declared total is 10
            a: 6
            b: 6  # error: 4 b cards
    """,
    "composition: figures below the total": """
        cards: [{name: A, type: a, count: 6}, {name: B, type: b, count: 4}]
        composition:
          total: 12  # error: the deck has 10 cards
          type: {a: 6, b: 4}  # error: the figures for `type` add up to 10, but the declared total is 12
    """,
    "composition: unknown names": """
        cards: [{name: A, type: attack}]
        composition:
          tpye: {attack: 1}  # error [reference]: no card has a field 'tpye'
          type:
            atack: 0  # error [reference]: there is no type 'atack'
            joker: 0
            food: 2  # error [composition]: 0 food cards; expected 2
    """,
    "a wrong type is reported once, and the total still counted": """
        types: {attack: {pile: play}}
        cards:
          - {name: A, type: atack, count: 3}  # error [schema]
        composition:
          total: 4  # error [composition]
          type: {attack: 3}
          pile: {play: 3}
        checks:
          - that: copies(type='attack') == 3
          - that: copies() == 9  # error [check]
    """,
    "a wrong count stops the counting, and nothing else": """
        players: 2
        cards:
          - {name: A, count: x}  # error [schema]
        composition: {total: 4}
        setup: [{deal: 2}]
        checks:
          - that: copies() == 4
          - that: copies( == 4  # error [expression]
        rules:
          - {title: T, text: "[[Nobody]]"}  # error [reference]
    """,
    "links are not blamed for a list that is missing": """
        cards:
          - {name: A}
          - from: lost.csv  # error [missing-file]
        rules: [{title: T, text: "[[Listed]]"}]
    """,
    "fields": """
        fields:
          cost: {type: integer}
          suit: {choices: [Sun, Moon]}
          entry: {unique: true}
          free: {type: boolean}
          tags: {choices: [rare]}
          flavor: {required: true}
          value: {range: 1+, required: [atack]}  # error [reference]: there is no type 'atack'
        cards:
          - {name: A, flavor: x, type: attack, cost: +2, suit: Sun, entry: 1, free: No, count: 2}
          - {name: B, flavor: x, cost: 1.5}  # error: `cost` is 1.5 on 'B'; expected a whole number
          - {name: C, flavor: x, suit: Mon}  # error: `suit` is 'Mon' on 'C'; expected one of Sun or Moon
          - {name: D, flavor: x, entry: 01}  # error: `entry` is 01 on both 'D' and 'A' (line 10)
          - {name: E, flavor: x, free: maybe}  # error: `free` is 'maybe'
          - {name: F, flavor: x, tags: [rare, odd]}  # error: `tags` is 'odd'
          - {name: G, flavor: x, value: X}  # error: `value` is 'X' on 'G'; expected at least 1
          - {name: H}  # error: 'H' has no `flavor`, which every card needs
    """,
    "setup: steps on other cards go on after a failure": """
        players: 4-5
        cards: [{name: F, type: food, count: 12}, {name: P, type: play, count: 20}]
        setup:
          - {deal: all, from: {type: food}}  # error: 5 players: 12 food cards do not deal evenly
          - {deal: 5, from: {type: play}}  # error: 5 players: dealing 5 each needs 25 play cards
          - {place: 0, from: {type: play}}
    """,
    "setup: the worst shuffle": """
        players: 2
        cards: [{name: F, type: food, count: 4}, {name: P, type: play, count: 20}]
        setup:
          - {deal: 2}
          - {place: 1, from: {type: food}}  # error: 2 players: the table needs 1 food card, but after an unl
    """,
    "setup: no deal at 0 players, and no negative amount": """
        players: 0-2
        cards: [{name: A, count: 4}]
        setup:
          - {deal: 4 // players, when: players != 1}
          - {place: 0 if players else -1}  # error [setup]: 0 players: cannot place -1 cards
    """,
    "setup: a slip in a step that never runs": """
        players: 2
        cards: [{name: A, pile: play}]
        setup:
          - {deal: 1, from: {pile: ply}, when: players > 5}  # error [reference]  # warning [empty-check]
          - {deal: 1, from: play}  # error [reference]: 'play' is a pile, not a selection
    """,
    "setup: a deal without players": """
        cards: [{name: A}]
        setup:
          - {place: 1}
          - {deal: 1}  # error [setup]: a deal needs the number of players
    """,
    "setup: an open range": """
        players: 2+  # note: the deck seats up to 7 players
        cards: [{name: A, count: 38}]
        setup: [{place: 3}, {deal: 5}]
    """,
    "setup: an open range with gaps": """
        players: 2+  # note: the deck seats up to 6 players, but not 4 and 5 players
        cards: [{name: A, count: 6}]
        setup: [{deal: all}]
    """,
    "check: each form of explanation": """
        players: 2-4
        values: {hand: 5}
        cards: [{name: A, type: a, count: 10, tags: [x]}]
        checks:
          - that: 12 <= copies()  # error: copies() is 10; expected at least 12
          - that: 1 < hand < 4  # error: hand is 5; expected less than 4
          - that: hand == 5 and copies() != 10  # error: copies() is 10; expected anything but 10
          - that: hand > 5 or hand < 5  # error: hand is 5; expected more than 5; or else hand is 5; expected
          - that: hand in [1, 2]  # error: hand is 5; expected one of [1, 2]
          - that: hand is even  # error: hand is even is false (hand is 5)
          - that: copies() >= hand * players  # error: 3 players: copies() is 10  # error: 4 players
          - that: players < 3 or 1 / 0  # error [expression]: 3 and 4 players: this divides by zero
          - {that: players == 2, when: players == 2}
    """,
    "check: neither true nor false, whatever its level": """
        values: {ready: Yes}
        cards: [{name: A}]
        checks:
          - {that: copies(), level: warning}  # error: this check gives 1, not true or false
          - {that: ready}
          - {for_each: {name: A}, that: value}  # error: on 'A', this check gives none
    """,
    "check: slips are found where they are not reached": """
        cards: [{name: A, type: a}]
        tables: {t: {columns: [k, v], rows: [[1, 2]]}}
        checks:
          - {that: "copies(type='b') == 0", when: false}  # error [reference]: there is no type 'b'
          - {that: "true or copies(cots=1)"}  # error [reference]: no card has a field 'cots'
          - {that: "true or total('cots')"}  # error [reference]: no card has a field 'cots'
          - {that: "true or lookup('t', 1, 'w')"}  # error [reference]: the table 't' has no column 'w'
          - {for_each: {name: Z}, that: card.vlaue > 1}  # error [reference]: no card has a field 'vlaue'
          - {for_each: "type == 'b'", that: true}  # error [reference]: there is no type 'b'
    """,
    "check: a card's own level": """
        cards:
          - {name: A, value: 9}  # error [check]: on 'A'
          - {name: B, value: 9, lint: {check: warning}}  # warning [check]: on 'B'
          - {name: C, value: 9, lint: {check: off}}
          - {name: D, value: 9, count: 0}
        checks: [{for_each: {}, that: value < 5}]
    """,
    "a broken table or formula is not reported again by its checks": """
        players: 2-3
        cards: [{name: A}]
        tables:
          goal: {columns: [players, n], rows: [[2, 1]]}  # error [table]: the table 'goal' has no row for 3
        formulas:
          inner: {is: nope}  # error [formula]: 'nope' is not defined
          outer: {is: inner + 1}
        checks:
          - that: lookup('goal', players) == 1
          - that: outer == 1
    """,
    "a table that is switched off still fails its lookups": """
        players: 2-3
        lint: {table: warning}
        cards: [{name: A}]
        tables:
          goal: {columns: [players, n], rows: [[2, 1]]}  # warning [table]
        checks:
          - that: lookup('goal', players) == 2  # error [check]: 2 players  # warning [table]: 3 players
    """,
    "tables that are right": """
        players: 2+
        cards: [{name: A}]
        tables:
          bonus: {columns: [players, n], rows: [[5+, 1]]}
          goal: {columns: [players, n], rows: [[1-2, 1], [3, 2]]}
          turn: {columns: [phase, step], rows: [[Day, Draw], [Day, Play]]}
        checks: [{that: "lookup('bonus', players, default=0) == 0"}]
    """,
    "tables that are wrong": """
        cards: [{name: A}]
        tables:
          t:
            columns: [k, v, v]  # error: the table 't' has two columns called 'v'
            headings: [K]  # error: the table 't' has 3 columns, but 1 heading
            rows:
              - [5+, 1, 1]
              - [9, 1, 1]  # error: the key 9 overlaps 5+ (line 7)
              - [a, 1, 1]
              - [a, 1, 1]  # error: the key a is given twice
        checks: [{that: "lookup('t', 'a', 'v') == 1"}]
    """,
    "references": """
        cards:
          - {name: Raid, text: "See [[Scoring]] and [[Rade]]."}  # error: there is no card, section
        glossary: {Free: At no cost.}
        rules:
          - title: Scoring
            related: [Free, Raid, Endgame]  # error: there is no card, section or term 'Endgame'
            text: |
              [[raid|Raids]] are [[free]].

              ![[Scoring]]  # error: there is no card 'Scoring'

              See [[Notes]].  # warning: 2 sections are called 'Notes'

              ![Map](map.png)  # error [missing-file]
          - {title: Notes, text: a}
          - {title: Notes, summary: b}
          - {title: Parent, sections: [{title: Child, text: c}]}
    """,
    "a misspelt key does not make a section empty": """
        cards: [{name: A}]
        rules:
          - title: T
            txet: Words.  # error [schema]
    """,
    "values in untaken branches and skipped checks are used": """
        values: {a: 1, b: 2, c: 3, d: 4}
        piles:
          spare:  # warning [unused]: no card has the pile 'spare'
        cards: [{name: A, text: "{{ 1 if true else a }}"}]
        formulas: {f: {is: b}}
        checks: [{when: false, that: "c > copies('value > d')"}]  # warning [empty-check]
    """,
    "repeated ids": """
        cards:
          - {id: x, each: {suit: [Sun, Moon]}}  # error: several cards get the id 'x' here
          - {name: Twin, value: 1}
          - {name: Twin, value: 2}
        rules:
          - {title: A, id: s, text: a}
          - {title: B, id: s, text: b}  # error: the id 's' is already that of the section 'A'
    """,
    "cards that only look repeated": """
        cards:
          - {name: Rocket, each: {rank: [1, 1, 2]}}
          - {name: A, back: {text: x}}
          - {name: A, back: {text: y}}
          - {name: B}
          - {name: B, count: 0}
          - {name: C, value: 2}
          - {name: C, value: +2}
    """,
    "piles that are not marked": """
        piles: {play: {back: {color: red}}}
        cards:
          - {name: A, pile: play}
          - {name: B, pile: play, size: 63.5x88.9mm, back: {color: "#ff0000"}, landscape: true}
          - {name: Two sides, pile: play, back: {template: front, name: Other side}}
          - {name: Rules, pile: play, template: rules, back: none}
          - {name: Cut, pile: play, count: 0, size: mini}
          - {name: Meant, pile: play, back: none, lint: {marked-cards: off}}
          - {name: Loose, back: {text: x}, size: tarot}
          - {name: Looser, back: none}
    """,
    "piles that are marked": """
        cards:
          - {name: B, pile: p, size: mini}  # warning: 'B' is 44.45 x 63.5 mm, and the rest of the pile
          - {name: A, pile: p, count: 9}
          - {name: C, pile: p, shape: round}  # warning: 'C' is round, and the rest of the pile
          - {name: D, pile: p, back: none}  # warning: 'D' has a different back
          - {pile: q, each: {n: [1, 2, 3]}, back: {text: "{{ n }}"}}  # warning: 'card-2' and 1 other have
    """,
    "lint: levels for the deck and for a card": """
        lint: {misspelt-field: error, empty-section: off, composition: warning, provisional: error}
        cards:
          - {name: A, cuont: 2}  # error [misspelt-field]
          - {name: B, provisional: true}  # error [provisional]
          - {name: C, image: c.png, lint: {missing-file: warning}}  # warning [missing-file]
        composition: {total: 9}  # warning [composition]
        rules: [{title: Empty}]
    """,
    "lint: what cannot be lowered": """
        lint:
          schema: off  # error [schema]: the rule 'schema' cannot be lowered
          limit: warning  # error [schema]: the rule 'limit' cannot be lowered
          overflw: off  # error [schema]: there is no rule 'overflw'
          missing-file: off
          reference: off
          duplicate-key: off
        css: lost.css  # error [missing-file]
        cards:
          - {name: A, lint: {nope: off}}  # error [schema]: there is no rule 'nope'
          - {name: B, text: "{{ nope }}"}  # error [reference]
          - {name: C, name: D}  # error [duplicate-key]
          - {name: E, template: lost.html}  # error [missing-file]
          - {name: F, image: lost.png}
    """,
    "lint: a note stays a note": """
        lint: {setup: error}
        players: 1+  # note: the deck seats up to 2 players
        cards: [{name: A, count: 2}]
        setup: [{deal: 1}]
    """,
}


@pytest.mark.parametrize("name", DECKS)
def test_a_deck_gives_just_the_problems_in_its_comments(write, name):
    assert_as_commented(write(DECKS[name]))
