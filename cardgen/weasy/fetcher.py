"""The only way by which WeasyPrint gets a file. Importing this loads WeasyPrint."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any
from urllib.request import DataHandler, Request

from weasyprint.urls import URLFetcher, URLFetcherResponse

from cardgen.assets.art import MEDIA_TYPES
from cardgen.problems import Mistake

# The `.invalid` domain can never be looked up, and nothing here would try.
BASE_URL = "https://cardgen.invalid/"


class Fetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, assets: Mapping[str, Callable[[], bytes]]) -> None:
        # URLFetcher's own set-up, which builds network handlers, is left out on purpose.
        self._fail_on_errors = False
        self.assets = assets
        self.refused: list[str] = []
        self.failed: dict[str, Mistake] = {}  # assets whose file turned out to be unusable

    def fetch(self, url: str, headers: Any = None) -> Any:
        if url[:5].lower() == "data:":
            response = DataHandler().data_open(Request(url))
            return URLFetcherResponse(url, response.read(), response.headers)
        name = url.removeprefix(BASE_URL).partition("#")[0]
        if name not in self.assets:
            self.refused.append(name)
            raise ValueError(f"{name} is not one of the deck's files")
        try:
            data = self.assets[name]()
        except Mistake as mistake:
            self.failed[name] = mistake
            raise
        kind = MEDIA_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
        return URLFetcherResponse(url, data, {"Content-Type": kind})
