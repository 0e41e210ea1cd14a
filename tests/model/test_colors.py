import pytest

import cardgen
from cardgen.model.colors import parse_color
from cardgen.problems import Mistake

COLORS = {
    "Dark Red": "#8b0000",
    "B45309": "#b45309",
    "#f00": "#ff0000",
    "rgb(0 128 0)": "#008000",
    "hwb(0 0% 0%)": "#ff0000",
    "transparent": "#ffffff",
}
OTHERS = ["Colorless", "currentcolor", "oklch(0.6 0.1 200)", "lab(50 20 20)", "color()", "red /**/"]


@pytest.mark.parametrize("text", COLORS)
def test_a_colour_makes_a_column_of_colours(write, text):
    assert parse_color(text) == COLORS[text]
    checked = cardgen.check(write(f"name,color\nOgre,{text}\n", "cards.csv"))
    assert checked.passes(strict=True)
    assert checked.deck.cards[0].fields["color"] == text


@pytest.mark.parametrize("text", OTHERS)
def test_anything_else_is_the_designers_own_field(write, text):
    with pytest.raises(Mistake, match="is not a colour"):
        parse_color(text)
    checked = cardgen.check(write(f"name,color\nOgre,{text}\n", "cards.csv"))
    assert checked.passes(strict=True)
    assert checked.deck.cards[0].fields["own_color"] == text
