import io
import socket

import pytest
from build_tools import contents, edit
from PIL import Image
from preview_client import Client

from cardgen.pipeline.options import BuildOptions
from cardgen.preview.server import serving

DECK = """
title: Coin Toss
cards:
  - {name: Heads, count: 3, color: "#ff0000"}
  - {name: Tails, count: 3, back: none}
"""


@pytest.fixture
def deck(write):
    return write(DECK)


@pytest.fixture
def client(deck):
    with serving(deck, BuildOptions(), port=0) as address:
        assert address.startswith("http://127.0.0.1:")
        client = Client(address)
        client.until(lambda state: True)
        yield client


def test_a_face_is_a_true_picture_under_a_name_that_follows_its_look(deck, client):
    heads, tails, no_back, no_card = client.json("/keys?front=heads&front=tails&back=tails&front=lost")
    assert (no_back, no_card) == (None, None)
    picture = Image.open(io.BytesIO(client.get(f"/face/{heads}.png?w=400")[1]))
    assert (picture.width, picture.getpixel((5, 5))) == (400, (255, 0, 0))
    edit(deck, '"#ff0000"', '"#0000ff", id: blue')
    client.until(lambda state: "blue" in str(state["deck"]))
    new_heads, same_tails = client.json("/keys?front=blue&front=tails")
    assert same_tails == tails
    assert Image.open(io.BytesIO(client.get(f"/face/{new_heads}.png")[1])).getpixel((5, 5)) == (0, 0, 255)


def test_only_loopback_names_are_answered(client):
    assert client.get("/", Host=f"localhost:{client.port}")[0] == 200
    for host in ("example.org", f"localhost.example.org:{client.port}", "127.0.0.1@example.org", ""):
        assert client.get("/state", Host=host)[0] == 403


def test_no_address_reads_a_file_and_none_is_written(deck, client, write, tmp_path):
    write("secret", "secret.txt")
    before = contents(tmp_path)
    for path in (
        "/deck.yaml",
        "/secret.txt",
        "/../game/secret.txt",
        "/rules/../secret.txt",
        "/%2e%2e/index/index.css",
    ):
        assert client.get(path)[0] == 404
    for path in (f"/{deck.as_posix()}", "/face/0.png", "/sheet/0/0.png", "/rules/%00"):
        assert client.get(path)[0] == 404
    assert client.json("/sheets?layout=duplex")["pages"] == 2
    assert client.get("/sheets?layout=sideways")[0] == 422
    assert contents(tmp_path) == before


def test_a_failed_check_and_a_layout_fault_come_with_the_new_cards(deck, client):
    deck.write_text(f"{DECK}  - {{name: Long, text: {'word ' * 900}}}\ncomposition: {{total: 6}}\n")
    state = client.until(lambda state: len(state["deck"]["cards"]) == 3)
    assert not state["broken"]
    assert {p["rule"] for p in state["problems"] if p["level"] == "error"} == {"composition", "overflow"}


def test_a_deleted_deck_is_a_problem_until_it_is_back(deck, client):
    deck.unlink()
    assert client.until(lambda state: state["broken"])["deck"]["title"] == "Coin Toss"
    deck.write_text(DECK.replace("Coin Toss", "Back Again"))
    assert client.until(lambda state: not state["broken"])["deck"]["title"] == "Back Again"


def test_a_deck_may_start_broken(write):
    deck = write("cards: [")
    with serving(deck, BuildOptions(), port=0) as address:
        client = Client(address)
        assert client.until(lambda state: state["errors"])["deck"] is None
        assert client.get("/sheets")[0] == 404
        write(DECK)
        assert client.until(lambda state: state["deck"])["errors"] == 0


def test_a_port_in_use_is_a_usage_error(deck, cardgen_cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cardgen_cli("preview", deck, "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "is in use" in result.stderr
