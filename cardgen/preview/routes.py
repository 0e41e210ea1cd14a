"""Turns an address into its answer. Only the page's own files come from disk; no address names a path."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from html import escape
from pathlib import PurePosixPath
from typing import TypeVar

from cardgen.preview.design import describing
from cardgen.preview.designer import Designer
from cardgen.preview.downloads import PARTS, built_pdf
from cardgen.preview.live_deck import LiveDeck
from cardgen.preview.snapshot import DeckSnapshot
from cardgen.preview.work_queue import Superseded
from cardgen.problems import CardgenError, Problem
from cardgen.support.shipped_files import shipped

T = TypeVar("T")

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
}
_CLOSED = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
_PAGE = (
    f"{_CLOSED}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src 'self'"
)
# The rulebook and the statistics hold a deck's own words and markup.
_DOCUMENT = f"{_CLOSED}; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:"
_PATIENCE = 25  # seconds that a request for news is held
_MOST_TOLD = 8
_PRINT_CHOICES = ("layout", "paper", "low_ink")


@dataclass(frozen=True)
class Answer:
    body: bytes
    suffix: str = ".txt"
    status: int = 200
    policy: str = _CLOSED
    lasting: bool = False  # the address holds a hash of the content

    @property
    def content_type(self) -> str:
        return _TYPES.get(self.suffix, "application/octet-stream")


NOT_FOUND = Answer(b"There is no such page in this preview.\n", status=404)
STOPPING = Answer(b"The preview is stopping.\n", status=409)


def in_words(problems: Sequence[Problem]) -> str:
    worst = [problem for problem in problems if problem.level == "error"] or problems
    return "\n".join(f"{p.message}; {p.hint}" if p.hint else p.message for p in worst[:_MOST_TOLD])


class Routes:
    def __init__(self, live: LiveDeck, designer: Designer) -> None:
        self.live, self.designer = live, designer
        folder = shipped("templates") / "preview"
        files = (file for file in folder.rglob("*") if file.suffix in _TYPES)
        self._page = {f"/{file.relative_to(folder).as_posix()}": file for file in files}
        self._page["/"] = self._page["/page.html"]

    def answer(self, path: str, pairs: Sequence[tuple[str, str]]) -> Answer:
        if file := self._page.get(path):
            return Answer(file.read_bytes(), file.suffix, policy=_PAGE)
        if path == "/state":
            state = self.live.state(dict(pairs).get("seen", ""), _PATIENCE)
            return Answer(state, ".json") if state else Answer(b"", status=204)
        try:
            return self._of_the_deck(path, pairs) or NOT_FOUND
        except Superseded:
            return STOPPING
        except CardgenError as error:
            text = in_words(self.live.problems_of(error))
            if path.endswith(".html"):
                return Answer(
                    f"<!doctype html><pre>{escape(text)}</pre>".encode(errors="replace"), ".html", 422
                )
            return Answer(text.encode(errors="replace"), status=422)

    def _of_the_deck(self, path: str, pairs: Sequence[tuple[str, str]]) -> Answer | None:
        query = dict(pairs)
        width = max(int(query["w"]), 50) if re.fullmatch(r"[0-9]{1,5}", query.get("w", "")) else 600
        give_way = self.live.queue.give_way
        if path == "/keys":
            sides = [(card, side == "back") for side, card in pairs if side in ("front", "back")]
            keys = self._do(lambda snapshot: snapshot.keys(sides))
            return None if keys is None else Answer(json.dumps(keys).encode(), ".json")
        if face := re.fullmatch(r"/face/(\w+)\.png", path):
            picture = self._do(lambda snapshot: snapshot.picture(face[1], width, "alone" in query))
            return Answer(picture, ".png", lasting=True) if picture else None
        if page := re.fullmatch(r"/sheet/(\w+)/([0-9]{1,6})\.png", path):
            picture = self._do(lambda snapshot: snapshot.sheet_picture(page[1], int(page[2]), width))
            return Answer(picture, ".png", lasting=True) if picture else None
        chosen = {name: query[name] for name in _PRINT_CHOICES if query.get(name)}
        if (file := re.fullmatch(r"/download/(\w+)\.pdf", path)) and file[1] in PARTS:
            live, draft = self.live, "draft" in query
            pdf = live.queue.do(lambda: built_pdf(live.path, live.options, file[1], chosen, draft, give_way))
            return Answer(pdf, ".pdf")
        if path == "/sheets":
            sheets = self._do(lambda snapshot: snapshot.sheets(chosen, give_way))
            return Answer(json.dumps(sheets).encode(), ".json") if sheets else None
        asks: dict[str, Callable[[DeckSnapshot], object]] = {
            "/design": lambda _: self.designer.side(query.get("card", ""), "back" in query),
            "/design/choices": lambda snapshot: describing.choices(snapshot.deck),
            "/design/icons": lambda snapshot: describing.icons(snapshot.deck, query.get("q", "")[:80]),
        }
        if path in asks:
            found = self._do(asks[path])
            return None if found is None else Answer(json.dumps(found).encode(), ".json")
        if path == "/statistics.html":
            html = self._do(lambda snapshot: snapshot.statistics)
            return Answer(html, ".html", policy=_DOCUMENT) if html else None
        if path.startswith("/rules/"):
            name = path.removeprefix("/rules/")
            found = self._do(lambda snapshot: (snapshot.rule_files(give_way).get(name), snapshot.deck.lang))
            data, lang = found or (None, "en")
            scripts = _own_scripts(data, lang) if data and name.endswith(".html") else "'none'"
            policy = f"{_DOCUMENT}; script-src {scripts}"
            return Answer(data, PurePosixPath(name).suffix, policy=policy) if data else None
        return None

    def _do(self, job: Callable[[DeckSnapshot], T]) -> T | None:
        return self.live.queue.do(lambda: job(self.live.snapshot) if self.live.snapshot else None)


def _own_scripts(page: bytes, lang: str) -> str:
    """Lists the scripts that a page's content policy allows.

    A script may run only if it is made of cardgen's own, such as the rulebook's search.
    """
    from cardgen.rulebook.search_language import language_script

    own = [language_script(lang)]
    own += [file.read_text(encoding="utf-8") for file in (shipped("templates") / "rulebook").glob("*.js")]
    allowed = []
    for script in re.findall(r"(?s)<script>(.*?)</script>", page.decode(errors="replace")):
        if not reduce(lambda rest, part: rest.replace(part, "", 1), own, script).strip():
            allowed.append(f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'")
    return " ".join(allowed) or "'none'"
