import cardgen


def test_what_the_api_returns_prints_as_one_short_line(write, tmp_path, monkeypatch):
    write('title: "Moon\\nMarket"\nvalues: {spare: 1}\ncards: [{name: Silk, count: 3}, {name: Raid}]')
    monkeypatch.chdir(tmp_path)
    deck, checked, built = cardgen.load("game"), cardgen.check("game"), cardgen.build("game", jobs=1)
    assert repr(deck) == r"<Deck 'Moon\nMarket': 2 cards, 4 copies>"
    assert repr(deck.cards) == "(<Card 'silk': 3 copies>, <Card 'raid': 1 copy>)"
    assert repr(checked) == "<Checked 'game/deck.yaml': 0 errors, 1 warning>"
    assert repr(built) == "<Built 'output/game': 4 copies on 1 sheet, 4 files>"
