import colorsys
from pathlib import Path

import pypdfium2
import pytest
from deck_changes import errors_after

from cardgen.model.loader import load_deck

FOLDER = Path(__file__).parents[2] / "decks" / "feast"
# For each type: what its corner number means, and its colour's hue in degrees and lightness.
PUBLISHED = {
    "character": ("Entry Number", (215, 245), (0.15, 0.3)),
    "attack": ("Attack Value", (70, 110), (0.35, 0.55)),
    "weapon": ("Defense Value", (190, 215), (0.7, 0.85)),
    "event": (None, (-10, 10), (0.2, 0.35)),
    "escape": ("Escape Value", (20, 30), (0.45, 0.55)),
}


@pytest.fixture(scope="module")
def deck():
    return load_deck(FOLDER / "deck.yaml").deck


def test_it_passes_strictly(cardgen_cli):
    result = cardgen_cli("check", "--strict", "--render", FOLDER)
    assert result.exit_code == 0, result.output
    assert "seats up to 6 players" in result.output


@pytest.mark.parametrize("kind", PUBLISHED)
def test_each_type_is_printed_in_its_colour_with_its_number_at_top_right(deck, cardgen_cli, tmp_path, kind):
    meaning, hues, lightnesses = PUBLISHED[kind]
    card = next(card for card in deck.cards if card.type == kind)
    options = ["--only", "cards", "--one-each", "--select", f"id == '{card.id}'"]
    assert cardgen_cli("build", FOLDER, "-o", tmp_path, *options).exit_code == 0
    (page,) = pypdfium2.PdfDocument(tmp_path / FOLDER.name / "cards-selected.pdf")
    text = page.get_textpage()

    # The name starts 5.4 mm from the card's left edge, and its letters about 5.5 mm from the top.
    mm = 72 / 25.4
    left, _, _, top = text.get_charbox(text.search(card.name).get_next()[0])
    left, top = left - 5.4 * mm, top + 5.5 * mm
    corner = text.get_text_bounded(left + 49 * mm, top - 14 * mm, left + 63 * mm, top).strip()
    assert corner == (str(card.fields["value"]) if meaning else "")
    assert card.fields.get("value_label") == meaning

    # The commonest colour down the card's left edge, where a pattern lightens or darkens it.
    down = page.get_height() - top
    edge = page.render().to_pil().crop((left + mm, down + mm, left + 4 * mm, down + 87 * mm))
    _, color = max(edge.getcolors(10_000))
    printed, declared = (
        colorsys.rgb_to_hls(*(c / 255 for c in rgb[:3]))
        for rgb in (color, bytes.fromhex(card.fields["color"][1:]))
    )
    for hue, _, _ in (printed, declared):
        assert hues[0] <= (hue * 360 + 60) % 360 - 60 <= hues[1]
    assert lightnesses[0] <= declared[1] <= lightnesses[1]


def test_it_has_the_published_figures(deck):
    values = {name: int(value) for name, value in deck.spec.values.items()}
    assert values == {
        "starting_characters": 2,
        "crowd": 8,
        "starting_cards": 4,
        "hand_limit": 8,
        "fists": 1,
        "companions": 2,
        "cards_a_head": 2,
    } | {"reshuffles": 3, "hunger": 3, "lone_turns": 3}  # these three are ours
    rolls = [[str(cell) for cell in row] for row in deck.spec.tables["rolls"].rows]
    assert rolls == [["Inner Hero", "6", "4"], ["Sacrifice", "3", "2"]]
    assert {"Town Jackass", "Bartender", "Marine"} <= {c.name for c in deck.cards if c.type == "character"}
    assert any("Large" in card.tags for card in deck.cards if card.type == "weapon")


def test_the_five_types_share_one_pile_and_the_hero_token_is_round(deck):
    dealt, (token,) = deck.cards, deck.pieces
    assert {card.type for card in dealt} == set(PUBLISHED)
    assert {card.pile for card in dealt} == {"main"}
    assert (token.name, token.shape, token.pile) == ("Hero", "round", None)


def test_every_card_is_provisional_with_its_own_picture_and_effect(deck):
    assert all(card.provisional for card in deck.cards)
    cards = [card.fields for card in deck.cards if card.pile]
    assert len({(FOLDER / card["image"]).read_bytes() for card in cards}) == len(cards)
    effects = {tuple(card.get(name) for name in ("text", "advantage", "lose", "needs")) for card in cards}
    assert len(effects) == len(cards)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("character\n    value: 20", "character\n    value: 19", "Entry Numbers must all differ"),
        ("timing: Any death", "timing: Any death\n    value: 3", "Events have no corner number"),
        ("fists: 1", "fists: 2", "bare fists alone"),
        ("starting_cards: 4", "starting_cards: 5", "five cards in hand"),
        ("cards_a_head: 2", "cards_a_head: 3", "draws six cards"),
        ("value: 3\n    tags: [Blade]", "value: 4\n    tags: [Blade]", "The fight in the rulebook"),
        ("discard a Firebomb and", "discard a Firebomb that you hold and", "uses up a Firebomb"),
        ("crowd: 8", "crowd: 17", "setup:"),
        ("players: 2+", "players: 2-7", "setup:"),
        ("Chainsaw\n    type: weapon", "Chainsaw\n    type: weapon\n    count: 2", "composition:"),
        ("    lose: Discard every Weapon you hold.\n", "", "field:"),
    ],
)
def test_a_changed_figure_is_caught(tmp_path, old, new, error):
    assert any(error in found for found in errors_after(FOLDER, tmp_path, old, new))
