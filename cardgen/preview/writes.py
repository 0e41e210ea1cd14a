"""Answers the requests that change files. Each needs the token, which only the preview's own page can get."""

from __future__ import annotations

import json
import secrets

from cardgen.preview.live_deck import LiveDeck
from cardgen.preview.routes import NOT_FOUND, Answer


class Writes:
    """The server has checked `Host` and `Origin` before it asks here.

    The token is in no page or address. The frames that show a deck's own markup may run none of its
    scripts, and may make no request and send no form.
    """

    def __init__(self, live: LiveDeck, read_only: bool, allow_local: bool) -> None:
        self.live, self.read_only, self.allow_local = live, read_only, allow_local
        self._token = secrets.token_urlsafe(32)

    def answer(self, path: str, token: str, body: bytes) -> Answer:
        if self.read_only:
            return Answer(b"This preview was started with --read-only, so it changes no file.\n", status=403)
        if path == "/token":
            return Answer(json.dumps({"token": self._token}).encode(), ".json")
        if not secrets.compare_digest(token.encode(errors="replace"), self._token.encode()):
            return Answer(b"This request lacks the page's token. Reload the page.\n", status=401)
        return NOT_FOUND
