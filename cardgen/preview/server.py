"""Turns the path of a deck into a server on loopback, with a watcher that keeps it current."""

from __future__ import annotations

import errno
import os
import re
import socketserver
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote

from cardgen.pipeline.options import BuildOptions
from cardgen.preview.designer import Designer
from cardgen.preview.live_deck import LiveDeck
from cardgen.preview.routes import Answer, Routes
from cardgen.preview.writes import Writes
from cardgen.problems import OutputError, Problem, UsageError
from cardgen.tasks.watch import Watcher
from cardgen.weasy.library import weasyprint

USUAL_PORT = 8463
# Any port, since a tunnel may change it. A site that points its own name at loopback is refused.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_MOST_POSTED = 200_000  # bytes


@contextmanager
def serving(
    path: Path,
    options: BuildOptions,
    port: int | None = None,
    report: Callable[[Sequence[Problem]], None] = lambda problems: None,
    *,
    read_only: bool = False,
    allow_local: bool = False,
) -> Iterator[str]:
    """Gives the page's address. Without a `port` it takes the usual one, or any if that is in use."""
    weasyprint()  # says how to install Pango now, and not as a page of blank cards
    live = LiveDeck(path, options, report, read_only)
    designer = Designer(live)
    watcher = _Watcher([path], options.root)
    watcher.is_known = designer.history.is_own_save
    with _listening(port) as server, watcher, ExitStack() as stack:
        server.routes, server.writes = Routes(live, designer), Writes(live, designer, allow_local)
        live.queue.start()
        stack.callback(live.queue.close)

        def watch() -> None:
            while watcher.wait():
                live.saved()

        for run, stop in ((watch, watcher.stop), (lambda: server.serve_forever(0.1), server.shutdown)):
            thread = threading.Thread(target=run, daemon=True)
            thread.start()
            stack.callback(thread.join)
            stack.callback(stop)
        yield f"http://127.0.0.1:{server.server_address[1]}/"


class _Watcher(Watcher):
    """Passes over the Design view's own saves, which are read at once."""

    is_known: Callable[[Path], bool]

    def _concerns(self, deck: Path, path: Path) -> bool:
        return super()._concerns(deck, path) and not self.is_known(path)


def _listening(port: int | None) -> _Server:
    try:
        return _Server(("127.0.0.1", USUAL_PORT if port is None else port), _Handler)
    except OSError as error:
        if port is None:
            return _listening(0)
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            why = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
            raise UsageError(f"port {port} {why}; choose another, or leave out --port") from None
        raise OutputError(f"cannot listen on 127.0.0.1: {error.strerror}") from None


# Not http.server's own, which looks up the machine's name and can take seconds over it.
class _Server(socketserver.ThreadingTCPServer):
    routes: Routes
    writes: Writes
    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # on Windows it would let two servers share the port

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):  # a closed tab is no fault
            traceback.print_exc()


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 120

    def do_GET(self) -> None:
        self._send(self._answer(self._read))

    do_HEAD = do_GET

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch("[0-9]{1,9}", length) or int(length) > _MOST_POSTED:
            self.close_connection = True
            self._send(Answer(b"This request is too long, or does not give its length.\n", status=413))
        else:
            body = self.rfile.read(int(length))
            self._send(self._answer(lambda: self._write(body)))

    def _send(self, answer: Answer) -> None:
        self.send_response(answer.status)
        self.send_header("Content-Type", answer.content_type)
        self.send_header("Content-Length", str(len(answer.body)))
        self.send_header("Cache-Control", "max-age=86400, immutable" if answer.lasting else "no-store")
        self.send_header("Content-Security-Policy", answer.policy)
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Referrer-Policy", "no-referrer")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(answer.body)

    def _read(self) -> Answer:
        path, _, query = self.path.partition("?")
        # Another site could not read the answer, but could keep the computer busy.
        if path.startswith("/download/") and self.headers.get("Sec-Fetch-Site") in (
            "cross-site",
            "same-site",
        ):
            return Answer(b"Only the preview's own page may ask for this.\n", status=403)
        return self.server.routes.answer(unquote(path), parse_qsl(query, keep_blank_values=True))

    def _write(self, body: bytes) -> Answer:
        origins = [origin.lower() for origin in self.headers.get_all("Origin", [])]
        own = origins == [f"http://{self.headers['Host'].lower()}"]
        if not own or self.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
            return Answer(b"Only the preview's own page may ask for this.\n", status=403)
        return self.server.writes.answer(self.path, self.headers.get("X-Cardgen-Token", ""), body)

    def _answer(self, find: Callable[[], Answer]) -> Answer:
        hosts = self.headers.get_all("Host", [])
        if len(hosts) != 1 or not _LOOPBACK.fullmatch(hosts[0]):
            return Answer(b"The preview answers only at 127.0.0.1 and localhost.\n", status=403)
        try:
            return find()
        except Exception:
            traceback.print_exc()
            return Answer(b"cardgen failed here; the terminal shows where.\n", status=500)

    def log_message(self, format: str, *args: Any) -> None:
        """Logs nothing. The terminal is kept for the deck's problems."""
