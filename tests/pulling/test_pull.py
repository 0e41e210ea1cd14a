"""`cardgen pull`, against servers that these tests start on loopback. Nothing else is ever connected to."""

import http.server
import shutil
import socket
import ssl
import subprocess
import threading
from contextlib import suppress

import pytest
from build_tools import contents, png

import cardgen
from cardgen import limits
from cardgen.problems import Mistake
from cardgen.pulling import addresses, download
from cardgen.tasks import pull
from cardgen.tasks.pull import PullError, has_addresses, pull_deck

LIST = b"Name,Count\nOrc,2\nElf,1\n"
SHEETS = "https://docs.google.com/spreadsheets"


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.answers.get(self.path, (404, {}, b""))
        status, headers, body = (200, {}, answer) if isinstance(answer, bytes) else answer
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name, value)
        with suppress(OSError):
            self.end_headers()
            self.wfile.write(body)
            while "X-Drip" in headers and not self.server.done.wait(0.02):
                self.wfile.write(b"a")

    def log_message(self, *_):
        pass


@pytest.fixture
def hosts(monkeypatch):
    """The only names that resolve, each to its addresses."""
    known = {"127.0.0.1": ["127.0.0.1"]}

    def resolve(host, port, *_, **__):
        if host not in known:
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (number, port)) for number in known[host]]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return known


@pytest.fixture
def server(hosts, monkeypatch):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.asked, server.done = {"/cards.csv": LIST}, [], threading.Event()
        server.url, connect = f"http://127.0.0.1:{server.server_port}", socket.create_connection

        def only_here(address, *more):
            assert address == server.server_address
            return connect(address, *more)

        monkeypatch.setattr(socket, "create_connection", only_here)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.done.set()
        server.shutdown()


@pytest.fixture
def deck(write, server):
    return write(f'cards: [{{from: {{file: cards.csv, url: "{server.url}/cards.csv"}}}}]')


@pytest.mark.parametrize(
    ("pasted", "form", "fetched"),
    [
        ("/d/K-1/edit#gid=7", "csv", "/d/K-1/export?format=csv&gid=7"),
        ("/d/K-1/edit?gid=3#gid=7", "tsv", "/d/K-1/export?format=tsv&gid=7"),
        ("/d/K-1/edit?usp=sharing", "csv", "/d/K-1/export?format=csv"),
        ("/u/1/d/K-1/htmlview#gid=7", "xlsx", "/d/K-1/export?format=xlsx"),
        ("/d/K-1/gviz/tq?tqx=out:csv&gid=2", "csv", "/d/K-1/export?format=csv&gid=2"),
        ("/d/e/2PACX-a/pubhtml", "xlsx", "/d/e/2PACX-a/pub?output=xlsx"),
        ("/d/e/2PACX-a/pub?gid=5&output=csv", "csv", "/d/e/2PACX-a/pub?output=csv&gid=5&single=true"),
    ],
)
def test_each_form_of_a_sheets_address_gives_its_download(pasted, form, fetched):
    assert addresses.direct_address(SHEETS + pasted, form) == SHEETS + fetched


def test_a_pull_saves_the_list_and_shows_what_changed(deck, server, cardgen_cli):
    assert has_addresses(deck) and "cardgen pull" in cardgen_cli("check", deck).output
    assert pull_deck(deck, allow_local=True).lines == ("cards.csv: downloaded", "3 cards, 2 different")
    assert pull_deck(deck, allow_local=True).lines == ("cards.csv: unchanged",)
    server.answers["/cards.csv"] = b"Name,Count\nOrc,4\nWizard,7\n"
    said = cardgen_cli("pull", deck, "--allow-local").output
    for line in ("added 'Wizard'", "removed 'Elf'", "changed 'Orc': count '2' to '4'", "11 cards, from 3"):
        assert line in said


def test_pictures_are_pulled_and_then_nothing_uses_the_network(deck, server, write, cardgen_cli, tmp_path):
    write(deck.read_text()[:-1] + f', {{name: Own, face: "{server.url}/b%20c"}}]')
    server.answers |= {"/cards.csv": f"Name,Image URL\nOrc,{server.url}/a.php?id=1\n".encode()}
    server.answers |= dict.fromkeys(("/a.php?id=1", "/b%20c"), png("red", (500, 700)))
    flags = ("-o", tmp_path / "out", "--jobs", 1)
    assert "2 downloaded" in cardgen_cli("build", deck, "--pull", "--allow-local", *flags).output
    server.asked.clear()
    orc, own = cardgen.load(deck).cards
    assert orc.fields["image"].startswith("downloads/a-") and own.fields["face"].endswith(".png")
    assert cardgen_cli("build", deck, *flags).exit_code == 0 and server.asked == []
    server.answers["/b%20c"] = png("red")[:200]
    before = contents(deck.parent)
    with pytest.raises(PullError, match=r"(?s)b%20c.*is damaged.*1 unchanged"):
        pull_deck(deck, allow_local=True)
    assert contents(deck.parent) == before


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((404, {}, b""), "no such file"),
        ((403, {}, b""), "share the file"),
        ((500, {}, LIST), "status 500"),
        ((200, {"Content-Length": 900}, LIST), "cut off"),
        ((200, {"Content-Length": None, "Transfer-Encoding": "chunked"}, b"40\r\nName\nOrc\n"), "cut off"),
        ((200, {"Content-Length": 10**9}, LIST), "over the limit"),
        ((200, {"Content-Length": None}, LIST * 900), "over the limit"),
        ((200, {"Content-Length": None, "X-Drip": 1}, LIST), "longer than the limit"),
        (b"<!DOCTYPE html><html>Sign in</html>", "is a web page"),
        (b"", "cannot be read as a card list"),
        (b"Service unavailable", "cannot be read as a card list"),
        (b'{"error": {"code": 429, "message": "Slow down"}}', "the answer"),
        ((200, {"Content-Type": "image/png"}, png("red", (9, 9))), "not a card list"),
        ((302, {"Location": "/cards.csv"}, b""), "redirects more than 8 times"),
        ((302, {"Location": "file:///cards.csv"}, b""), "not a web address"),
        ((302, {"Location": "https://accounts.google.com/ServiceLogin"}, b""), "Anyone with the link"),
        ((302, {"Location": "http://metadata.test/"}, b""), "never connects to"),
    ],
)
def test_a_bad_answer_leaves_the_old_file_whole(deck, server, hosts, write, monkeypatch, answer, words):
    write(LIST, "cards.csv")
    monkeypatch.setattr(limits, "SOURCE_BYTES", 10_000)
    monkeypatch.setattr(download, "SECONDS", 0.3 if "longer" in words else 60)
    hosts["metadata.test"] = ["169.254.169.254"]
    server.answers["/cards.csv"], before = answer, contents(deck.parent)
    with pytest.raises(PullError, match=f"cannot pull cards.csv: .*{words}"):
        pull_deck(deck, allow_local=True)
    assert contents(deck.parent) == before


@pytest.mark.parametrize("answer", [(401, {}, b""), (200, {"Content-Type": "text/html"}, b"Sign in")])
def test_a_private_sheet_says_how_to_share_it(server, hosts, answer):
    hosts["docs.google.com"], server.answers["/private"] = ["127.0.0.1"], answer
    with pytest.raises(Mistake, match="not shared") as refusal:
        download.download(f"http://docs.google.com:{server.server_port}/private", allow_local=True)
    assert "Anyone with the link" in refusal.value.hint


@pytest.mark.parametrize(
    ("numbers", "even_if_allowed"),
    [
        *(
            (each, False)
            for each in ("127.0.0.1", "10.0.0.8", "100.64.0.1", "::1", "fd12::1", "::ffff:10.0.0.1")
        ),
        *((each, False) for each in ("64:ff9b::a00:1", "8.8.8.8 192.168.1.1")),
        *(
            (each, True)
            for each in ("169.254.169.254", "fd00:ec2::254", "100.100.100.200", "0.0.0.0", "fe80::1")
        ),
    ],
)
def test_a_host_that_is_not_public_is_refused_before_any_connection(
    hosts, monkeypatch, numbers, even_if_allowed
):
    hosts["lists.test"] = numbers.split()
    monkeypatch.setattr(socket, "create_connection", lambda *_: pytest.fail("it connected"))
    with pytest.raises(Mistake, match="never connects" if even_if_allowed else "its own network"):
        download.download("https://lists.test/cards.csv", allow_local=even_if_allowed)


def test_http_needs_allow_local(deck, server):
    with pytest.raises(PullError, match=r"not an https address.*--allow-local"):
        pull_deck(deck)
    assert server.asked == []


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the test's certificate")
def test_https_checks_the_certificate_against_the_hosts_name(server, hosts, tmp_path, monkeypatch):
    file = tmp_path / "lists.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=lists.test"
    more = ["-addext", "subjectAltName=DNS:lists.test", "-keyout", tmp_path / "key", "-out", file]
    subprocess.run([*command.split(), *more], check=True, capture_output=True)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(file, tmp_path / "key")
    monkeypatch.setattr(
        server, "get_request", lambda: (context.wrap_socket((got := server.socket.accept())[0], True), got[1])
    )
    hosts |= dict.fromkeys(("lists.test", "other.test"), ("127.0.0.1",))
    address = f"https://lists.test:{server.server_port}/cards.csv"
    with pytest.raises(Mistake, match="not trusted"):
        download.download(address, allow_local=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    assert download.download(address, allow_local=True).data == LIST
    with pytest.raises(Mistake, match="not trusted"):
        download.download(address.replace("lists", "other"), allow_local=True)


@pytest.mark.parametrize(
    "name", ["../cards.csv", "link/cards.csv", "deck.yaml", ".git/a.json", "*.csv", "a.py"]
)
def test_a_pull_writes_only_a_list_inside_the_deck(write, server, tmp_path, name):
    deck = write(f'cards: [{{from: {{file: "{name}", url: "{server.url}/cards.csv"}}}}]')
    (deck.parent / "link").symlink_to(tmp_path)
    with pytest.raises(cardgen.DeckError):
        pull_deck(deck, allow_local=True)
    assert server.asked == [] and not (tmp_path / "cards.csv").exists()


def test_pictures_are_not_written_through_a_link(write, server, tmp_path):
    server.answers["/a.png"] = png("red", (9, 9))
    deck = write(f'cards: [{{name: A, image: "{server.url}/a.png"}}]')
    (outside := tmp_path / "outside").mkdir()
    (deck.parent / "downloads").symlink_to(outside)
    with pytest.raises(PullError, match="outside the deck's folder"):
        pull_deck(deck, allow_local=True)
    assert contents(outside) == {}


def test_a_pull_is_bounded_in_pictures(write, server, monkeypatch):
    monkeypatch.setattr(pull, "MOST_PICTURES", 1)
    deck = write(f'cards: [{{image: "{server.url}/a"}}, {{image: "{server.url}/b"}}]')
    with pytest.raises(PullError, match="over the limit"):
        pull_deck(deck, allow_local=True)


def test_new_starts_a_deck_that_can_be_pulled_again(server, cardgen_cli, tmp_path):
    server.answers |= {"/get": f"Name,Art\nOrc,{server.url}/orc.png\n".encode(), "/orc.png": png("red")}
    assert (
        cardgen_cli("new", tmp_path / "none", "--from", f"{server.url}/gone", "--allow-local").exit_code == 1
    )
    assert not (tmp_path / "none").exists()
    made = tmp_path / "made"
    assert cardgen_cli("new", made, "--from", f"{server.url}/get", "--allow-local").exit_code == 0
    assert cardgen_cli("check", made, "--strict").exit_code == 0
    assert (made / cardgen.load(made).cards[0].fields["image"]).is_file()
    assert pull_deck(made, allow_local=True).lines == (
        "cards.csv: unchanged",
        "Pictures in downloads/: 1 unchanged",
    )


def test_a_deck_with_no_address_has_nothing_to_pull(write):
    deck = write('cards: [{name: A, text: "https://example.com/a.png"}]')
    assert not has_addresses(deck) and pull_deck(deck).lines[0].startswith("Nothing to pull")


def test_an_edition_pulls_the_pictures_of_the_deck_that_it_extends(write, server):
    server.answers["/a.png"] = png("red", (9, 9))
    write(f'cards: [{{name: A, image: "{server.url}/a.png"}}]', "base/deck.yaml")
    pull_deck(edition := write("extends: base"), allow_local=True)
    assert cardgen.check(edition).ok and server.asked == ["/a.png"]
