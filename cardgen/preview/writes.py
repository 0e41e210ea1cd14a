"""Answers the requests that change files. Each needs the token, which only the preview's own page can get."""

from __future__ import annotations

import json
import secrets
import traceback

from cardgen.preview.design.saving import Conflict
from cardgen.preview.designer import Designer
from cardgen.preview.live_deck import LiveDeck
from cardgen.preview.routes import NOT_FOUND, STOPPING, Answer, in_words
from cardgen.preview.work_queue import Superseded
from cardgen.problems import CardgenError


class Writes:
    """The server has checked `Host` and `Origin` before it asks here.

    The token is in no page or address. The frames that show a deck's own markup may run none of its
    scripts, and may make no request and send no form.
    """

    def __init__(self, live: LiveDeck, designer: Designer, allow_local: bool) -> None:
        self.live, self.designer, self.allow_local = live, designer, allow_local
        self._token = secrets.token_urlsafe(32)

    def answer(self, path: str, token: str, body: bytes) -> Answer:
        if self.live.read_only:
            return Answer(b"This preview was started with --read-only, so it changes no file.\n", status=403)
        if path == "/token":
            return Answer(json.dumps({"token": self._token}).encode(), ".json")
        if not secrets.compare_digest(token.encode(errors="replace"), self._token.encode()):
            return Answer(b"This request lacks the page's token. Reload the page.\n", status=401)
        try:
            if path == "/design":
                asked = json.loads(body)
                return Answer(
                    json.dumps(self.live.queue.do(lambda: self.designer.change(asked))).encode(), ".json"
                )
            if path == "/pull":
                return Answer(json.dumps({"lines": self.live.queue.do(self._pull)}).encode(), ".json")
        except Superseded:
            return STOPPING
        except CardgenError as error:
            words = in_words(self.live.problems_of(error))
            return Answer(words.encode(errors="replace"), status=409 if isinstance(error, Conflict) else 422)
        except (ValueError, LookupError, TypeError, AttributeError):
            traceback.print_exc()
            return Answer(b"This is not a change that the preview knows, so nothing was saved.\n", status=400)
        return NOT_FOUND

    def _pull(self) -> tuple[str, ...]:
        from cardgen.tasks.pull import pull_deck

        options = self.live.options
        return pull_deck(self.live.path, options.root, self.allow_local, options.source).lines
