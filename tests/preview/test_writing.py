"""What the preview's server writes, builds and pulls, and for whom."""

import http.server
import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

import pypdfium2
import pytest
from build_tools import contents, edit, png
from drawn import color_at, draw, words
from PIL import Image, ImageDraw
from preview_client import Client

from cardgen.model.loader import load_deck
from cardgen.pipeline.options import BuildOptions
from cardgen.preview.server import serving
from cardgen.preview.work_queue import WorkQueue

DECK = "title: Coin Toss\ncards:\n  - {name: Heads, cost: 1}\n"
LIST = "Name,Faction,Cost,Text,Image\nImp,Ember,1,Burn.,a.png\nEel,Tide,2,Soak.,a.png\nRay,Tide,3,Go.,a.png\n"


@contextmanager
def previewing(deck, **options):
    with serving(deck, BuildOptions(jobs=1), port=0, **options) as address:
        client = Client(address)
        client.state = client.until(lambda state: True)
        yield client


def change(client, card, **asked):
    seen = client.json(f"/design?card={card}")["seen"]
    return client.post("/design", {"card": card, "back": False, "seen": seen, **asked})


def theme_edit(client, file="deck.yaml"):
    edits = [{"do": "set", "file": file, "steps": ["theme"], "value": "prototype"}]
    return {"do": "edit", "edits": edits, "seen": client.json("/design?card=heads")["seen"]}


def test_writing_needs_the_token_the_host_and_the_origin(write):
    with previewing(deck := write(DECK)) as client:
        asked = theme_edit(client)
        for headers, status in [
            ({"X-Cardgen-Token": None}, 401),
            ({"X-Cardgen-Token": "guess"}, 401),
            ({"Origin": None}, 403),
            ({"Origin": "null"}, 403),
            ({"Origin": "http://127.0.0.1:1"}, 403),
            ({"Origin": "http://example.org", "Host": "example.org"}, 403),
            ({"Sec-Fetch-Site": "cross-site"}, 403),
        ]:
            assert [client.post(path, asked, **headers)[0] for path in ("/design", "/pull")] == [status] * 2
        assert (client.post("/token", Origin="null")[0], client.get("/token")[0]) == (403, 404)
        assert deck.read_text() == DECK
        assert client.post("/design", asked)[0] == 200
    assert deck.read_text() == DECK.replace("cards:", "theme: prototype\ncards:")


def test_read_only_gives_no_token(write):
    with previewing(deck := write(DECK), read_only=True) as client:
        assert [client.post(path, theme_edit(client))[0] for path in ("/token", "/design", "/pull")] == [
            403
        ] * 3
    assert deck.read_text() == DECK


def test_only_the_decks_own_yaml_is_written_and_never_over_an_editors_save(write, tmp_path):
    write("- {name: Tails}\n", "list.yaml")
    write("a: 1\n", "other.yaml")
    (tmp_path / "outside.png").write_bytes(png("red"))
    with previewing(deck := write(DECK + "  - from: list.yaml\n")) as client:
        before = contents(tmp_path)
        for file in ("list.yaml", "other.yaml", "../new.yaml", str(deck)):
            assert client.post("/design", theme_edit(client, file))[0] == 422
        assert change(client, "heads", do="start-layers", picture="../outside.png")[0] == 422
        assert contents(tmp_path) == before
        asked = theme_edit(client)
        edit(deck, "Coin Toss", "Mine")
        status, body = client.post("/design", asked)
        assert (status, b"changed in another program" in body, "theme" in deck.read_text()) == (
            409,
            True,
            False,
        )


def test_a_list_becomes_layers_that_print_the_same_and_undo_takes_the_files_away(write, tmp_path):
    write(png("#00ff00"), "a.png")
    listed = write(LIST, "cards.csv")
    before, bare = contents(tmp_path), draw(load_deck(listed).deck).fronts
    with previewing(listed) as client:
        for asked in ({"do": "write-deck"}, {"do": "focus", "point": "10% 90%"}, {"do": "start-layers"}):
            assert change(client, "eel", **asked)[0] == 200
        deck = load_deck(listed.with_name("deck.yaml")).deck
        assert [card.fields.get("image_focus") for card in deck.cards] == [None, "10% 90%", None]
        layered = draw(deck)
        assert layered.problems == () and deck.spec.template == "front.yaml"
        for name, face in layered.fronts.items():
            assert sorted(words(face).split()) == sorted(words(bare[name]).split())
            assert [color_at(face, *at) for at in ((1, 40), (30, 30))] == [
                color_at(bare[name], 1, 40),
                (0, 255, 0),
            ]
        for _ in range(3):
            assert client.post("/design", {"do": "undo"})[0] == 200
        assert client.json("/design?card=eel")["bare"]
    assert contents(tmp_path) == before


def test_a_frames_window_gets_the_art_and_its_text_can_be_read(write):
    frame = Image.new("RGBA", (825, 1125), "#101040")  # a poker card with its bleed, at 300 dpi
    ImageDraw.Draw(frame).rectangle((120, 240, 705, 600), fill=(0, 0, 0, 0))
    write(png("#00ff00"), "a.png")
    deck = write("cards:\n  - {name: Imp, image: a.png, text: Hit.}\n  - {name: Coin, size: 40x40mm}\n")
    frame.save(deck.with_name("frame.png"))
    with previewing(deck) as client:
        assert change(client, "imp", do="start-layers", picture="frame.png")[0] == 200
        layers = {layer["values"].get("name"): layer for layer in client.json("/design?card=imp")["layers"]}
        assert client.json("/design?card=coin")["mode"] == "theme"
        assert change(client, "coin", do="start-layers")[0] == 200
        assert client.json("/design?card=coin")["template"] == "front-2.yaml"
    faces = draw(load_deck(deck).deck)
    assert (faces.problems, words(faces.fronts["coin"])) == ((), "Coin")
    assert layers["art"]["box"] == pytest.approx([6.4, 16.5, 50.7, 31.7], abs=0.5)
    assert (layers["frame"]["values"]["box"], layers["text"]["values"]["color"]) == ("bleed", "#ffffff")
    assert layers["text"]["box"][1] > 47.6 and list(layers).index("art") < list(layers).index("frame")


def test_downloads_follow_the_options_and_a_deck_with_errors_gives_only_a_draft(write, tmp_path):
    deck = write(DECK + "pieces: [{name: Coin, size: 20x20mm}]\nrules: [{title: Play, text: Toss.}]\n")
    with previewing(deck) as client:
        shown = client.state["deck"]
        assert ([card["piece"] for card in shown["cards"]], shown["copies"]) == ([False, True], 1)
        assert [draw["cards"] for deal in shown["deals"] for draw in deal["draws"]] == [[0]]
        assert all(
            client.get(f"/face/{key}.png")[0] == 200 for key in client.json("/keys?front=coin&back=coin")
        )
        pdf = pypdfium2.PdfDocument(client.get("/download/cards.pdf?paper=Letter&layout=duplex")[1])
        assert (len(pdf), sorted(pdf.get_page_size(0))) == (2, pytest.approx([612, 792]))
        for part, word in (("pieces", "Coin"), ("rulesheet", "Toss.")):
            assert (
                word
                in pypdfium2.PdfDocument(client.get(f"/download/{part}.pdf")[1])[0]
                .get_textpage()
                .get_text_range()
            )
        edit(deck, "cost: 1", "image: lost.png")
        status, body = client.get("/download/cards.pdf")
        assert (status, b"lost.png" in body) == (422, True)
        assert client.get("/download/cards.pdf?draft=1")[1].startswith(b"%PDF")
    assert list(contents(tmp_path)) == ["game/deck.yaml"]


def test_every_part_of_a_long_text_has_its_picture(write):
    text = " ".join(f"Sentence number {number} goes on." for number in range(130))
    with previewing(write(f"name,text\nSaga,{text}\nNote,Short.\n", "cards.csv")) as client:
        parts = client.state["parts"]
        keys = [*client.json("/keys?front=saga"), *(part["key"] for part in parts["saga"])]
        pictures = [client.get(f"/face/{key}.png?w=100") for key in keys]
    assert list(parts) == ["saga"] and len(set(pictures)) == len(keys) > 1
    assert {status for status, _ in pictures} == {200}


def test_a_replaced_folder_is_followed(write, monkeypatch, tmp_path):
    folder = write(DECK).parent
    monkeypatch.chdir(folder)
    with previewing(Path("deck.yaml")) as client:
        for title in ("Second", "Third"):
            shutil.rmtree(folder) if title == "Second" else os.rename(folder, tmp_path / "old")
            write(DECK.replace("Coin Toss", title))
            client.until(lambda state, title=title: state["deck"]["title"] == title and not state["broken"])
        edit(folder / "deck.yaml", "Third", "Fourth")
        client.until(lambda state: state["deck"]["title"] == "Fourth")


def test_work_that_a_save_cuts_short_is_done_again_on_the_new_deck():
    readings = []
    queue = WorkQueue(lambda: readings.append("read"), lambda: None)

    def job():
        if len(readings) < 3:
            queue.saved()
        queue.give_way("", 0, 1)
        return len(readings)

    queue.start()
    try:
        assert queue.do(job) == 3
    finally:
        queue.close()


def test_pull_brings_a_list_that_is_not_there_yet(write):
    class Sheet(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", str(len(body := b"name,count\nImp,4\n")))
            self.end_headers()
            self.wfile.write(body)

    with http.server.HTTPServer(("127.0.0.1", 0), Sheet) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        deck = write(
            f"cards:\n  - from: {{file: cards.csv, url: 'http://127.0.0.1:{server.server_port}/c.csv'}}\n"
        )
        with previewing(deck) as client:
            assert client.post("/pull")[0] == 422  # without --allow-local
        with previewing(deck, allow_local=True) as client:
            assert client.state["canPull"] or client.until(lambda state: state["canPull"])
            assert b"cards.csv" in client.post("/pull")[1]
            client.until(lambda state: state["deck"] and state["deck"]["copies"] == 4)
        server.shutdown()
