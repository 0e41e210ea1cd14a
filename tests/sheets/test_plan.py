from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardgen.model.card import Card
from cardgen.model.measures import CARD_SIZES, MM, Size
from cardgen.model.spec.printing import PAPERS, Offset
from cardgen.problems import DeckError, Position
from cardgen.sheets.geometry import Rect
from cardgen.sheets.plan import SEAM, plan_sheets
from cardgen.sheets.settings import PrintSettings, print_settings
from cardgen.source.values import Map

POKER = CARD_SIZES["poker"]


def card(name="a", size=POKER, shape="rectangle", back=True):
    source = Map(Position("deck.yaml", 3))
    return Card(name, 1, {"name": name}, size, shape, {} if back else None, (), source, source)


def plan(count, size=POKER, **flags):
    return plan_sheets([(card(size=size), count)], print_settings(None, **flags))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("count", "sheets"), [(1, 1), (9, 1), (10, 2), (18, 2), (19, 3), (72, 8)])
def test_nine_poker_cards_fill_a_sheet(paper, count, sheets):
    planned = plan(count, paper=paper)
    assert (planned.sheets, len(planned.pages), planned.orientation) == (sheets, sheets, "portrait")


@pytest.mark.parametrize(
    ("flags", "most", "orientation"),
    [
        ({"bleed": "0.125in"}, 8, "landscape"),
        ({"bleed": "0.125in", "paper": "letter"}, 6, "landscape"),
        ({"layout": "fold"}, 4, "landscape"),
        ({"layout": "fold", "paper": "letter"}, 4, "landscape"),
        ({"layout": "fold", "bleed": "0.125in"}, 4, "landscape"),
        ({"paper": "a3"}, 18, "landscape"),
        ({"paper": "a5"}, 4, "portrait"),
        ({"paper": "legal"}, 10, "landscape"),
        ({"paper": "tabloid"}, 18, "landscape"),
        ({"orientation": "landscape"}, 8, "landscape"),
        ({"paper": "2.5x3.5in", "margin": 0}, 1, "portrait"),
        ({"paper": "7.5x10.5in", "margin": 0}, 9, "portrait"),
        ({"paper": "130x88.9", "margin": 0, "gap": 3}, 2, "landscape"),
    ],
)
def test_cards_a_sheet(flags, most, orientation):
    assert (plan(most, **flags).sheets, plan(most, **flags).orientation) == (1, orientation)
    assert plan(most + 1, **flags).sheets == 2


def test_the_last_cards_of_two_sizes_share_a_sheet():
    copies = [(card(), 11), (card("tile", Size(30 * MM, 30 * MM), "hex"), 15)]
    planned = plan_sheets(copies, PrintSettings())
    assert [Counter(p.card.id for p in page.placements) for page in planned.pages] == [
        {"a": 9},
        {"a": 2, "tile": 15},
    ]


def test_a_size_that_packs_better_sideways_turns_while_the_pages_do_not():
    copies = [(card(), 18), (card("wide", POKER.turned()), 9)]
    planned = plan_sheets(copies, PrintSettings())
    assert (planned.sheets, planned.orientation) == (3, "portrait")
    assert {p.turn for p in planned.pages[2].placements} == {90}


def test_an_offset_keeps_the_pages_as_they_were_calibrated_at_no_cost_in_sheets():
    flags = {"layout": "duplex", "bleed": "0.125in"}
    assert plan(16, **flags).orientation == "landscape"
    moved = plan(16, offset="1,2", **flags)
    assert (moved.orientation, moved.sheets, moved.offset) == ("portrait", 2, Offset(1000, 2000))


def test_a_sheet_without_backs_keeps_its_back_page():
    planned = plan_sheets([(card(back=False), 9), (card("b"), 1)], PrintSettings(layout="duplex"))
    assert [len(page.placements) for page in planned.pages] == [9, 0, 1, 1]


def test_a_card_that_cannot_fit_is_an_error_with_both_sizes():
    with pytest.raises(DeckError) as raised:
        plan(1, Size(200 * MM, 290 * MM))
    (problem,) = raised.value.problems
    assert "200 x 290 mm" in problem.message and "210 x 297 mm" in problem.message
    assert (problem.line, "--margin" in problem.hint) == (3, True)
    assert plan(1, Size(200 * MM, 290 * MM), margin=3).sheets == 1


lengths = st.sampled_from([0, 0, 1, 999, 2 * MM, 3175, 6350, 10 * MM])
sizes = st.one_of(
    st.sampled_from(list(CARD_SIZES.values())),
    st.builds(Size, st.integers(20 * MM, 130 * MM), st.integers(20 * MM, 130 * MM)),
)
kinds = st.tuples(sizes, st.sampled_from(["rectangle", "rectangle", "round", "hex"]))
some_settings = st.builds(
    PrintSettings,
    paper=st.sampled_from([*PAPERS.values(), Size(150_001, 150_001), Size(101_600, 152_400)]),
    orientation=st.sampled_from(["auto", "portrait", "landscape"]),
    layout=st.sampled_from(["fronts", "duplex", "fold", "backs"]),
    flip=st.sampled_from(["long", "short"]),
    bleed=lengths,
    gap=st.none() | lengths,
    margin=lengths,
    marks=st.sampled_from(["ticks", "crosses", "lines", "none"]),
)


@st.composite
def plans(draw):
    some_kinds = st.sampled_from(draw(st.lists(kinds, min_size=1, max_size=3)))
    rows = draw(st.lists(st.tuples(some_kinds, st.booleans(), st.integers(0, 9)), min_size=1, max_size=5))
    copies = [(card(str(n), *kind, back), count) for n, (kind, back, count) in enumerate(rows)]
    chosen = draw(some_settings)
    try:
        return copies, chosen, plan_sheets(copies, chosen)
    except DeckError:
        assume(False)


@settings(max_examples=150)
@given(plans())
def test_every_copy_is_placed_once_at_its_size(drawn):
    copies, chosen, planned = drawn
    placements = [placement for page in planned.pages for placement in page.placements]
    wanted = Counter()
    for each, count in copies:
        wanted[each.id, "front"] = count * (chosen.layout != "backs")
        wanted[each.id, "back"] = count * (chosen.layout != "fronts" and each.back is not None)
    assert Counter((p.card.id, p.slot.side) for p in placements) == +wanted
    for each, slot in placements:
        assert Size(*slot.trim[2:]) == (each.size.turned() if slot.turn % 180 else each.size)


@settings(max_examples=150)
@given(plans())
def test_cards_stay_within_the_margins_and_off_each_other(drawn):
    _, chosen, planned = drawn
    printable = Rect(0, 0, planned.size.width, planned.size.height).grown(-chosen.margin)
    for page in planned.pages:
        slots = [placement.slot for placement in page.placements]
        for slot in slots:
            assert printable.holds(slot.trim.grown(chosen.bleed))
            assert slot.ink.holds(slot.trim) and slot.trim.grown(chosen.face_bleed + SEAM).holds(slot.ink)
        for earlier, later in combinations(slots, 2):
            assert not later.ink.overlaps(earlier.trim)
            assert not earlier.ink.overlaps(later.trim.grown(-SEAM))


@settings(max_examples=150)
@given(plans())
def test_ticks_ruler_and_footer_keep_off_the_cards_and_each_other(drawn):
    _, _, planned = drawn
    paper = Rect(0, 0, planned.size.width, planned.size.height)
    for page in planned.pages:
        marks = page.marks
        ticks, ruler = (
            [Rect.around([Rect(*line[:2], 0, 0), Rect(*line[2:], 0, 0)]).grown(75) for line in lines]
            for lines in (marks.ticks, marks.ruler)
        )
        strips = [Rect.around(ruler)] if ruler else []
        strips += [marks.footer.rect] if marks.footer else []
        assert all(paper.holds(strip) for strip in strips)
        assert not any(tick.overlaps(strip) for tick in ticks for strip in strips)
        assert not any(mark.overlaps(p.slot.ink) for mark in ticks + strips for p in page.placements)


@given(plans())
def test_no_fixed_orientation_takes_fewer_sheets_than_auto(drawn):
    copies, chosen, planned = drawn
    assert plan_sheets(copies, replace(chosen, orientation="auto")).sheets <= planned.sheets


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_cut_has_a_tick_at_both_ends_and_the_ruler_is_printable(paper):
    planned = plan(9, paper=paper)
    (page,) = planned.pages
    trims = [placement.slot.trim for placement in page.placements]
    assert Counter(t.x1 for t in page.marks.ticks if t.x1 == t.x2) == {
        x: 2 for r in trims for x in (r.x, r.right)
    }
    assert Counter(t.y1 for t in page.marks.ticks if t.y1 == t.y2) == {
        y: 2 for r in trims for y in (r.y, r.bottom)
    }
    printable = Rect(0, 0, planned.size.width, planned.size.height).grown(-6350)
    assert printable.holds(page.marks.footer.rect) and printable.holds(page.marks.labels[0].band.rect)
