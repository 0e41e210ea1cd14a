"""Starts a deck from the address of a card list, which `cardgen pull` then keeps up to date."""

from __future__ import annotations

import json
import re
import tempfile
from dataclasses import replace
from pathlib import Path

from cardgen.model.loader import load_deck
from cardgen.output.single_file import replace_file
from cardgen.pipeline.paths import main_file
from cardgen.problems import DeckError, Mistake, UsageError
from cardgen.pulling.addresses import direct_address, likely_ending
from cardgen.pulling.answers import check_list, list_ending
from cardgen.pulling.download import download
from cardgen.source.files import LIST_SUFFIXES
from cardgen.source.lists.reading import ListOptions
from cardgen.source.options import SourceOptions
from cardgen.tasks.new import Started, start_deck
from cardgen.tasks.pull import PullError, failure, pull_pictures


def start_from_address(
    folder: Path, address: str, theme: str | None, source: SourceOptions, allow_local: bool
) -> tuple[Started, tuple[str, ...]]:
    """The deck, and a line for each picture that could not be pulled. Raises CardgenError."""
    if main_file(folder):
        raise UsageError(f"{folder} already holds a deck, which stays as it is; choose another folder")
    ending = likely_ending(address)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            answer = download(direct_address(address, ending[1:]), allow_local)
            file = Path(
                scratch, "cards" + (ending if ending in (*LIST_SUFFIXES, ".pdf") else list_ending(answer))
            )
            check_list(answer, file, ListOptions(sheet=source.sheet))
        except Mistake as mistake:
            raise PullError(f"{failure('the list', mistake)} Nothing was written.") from None
        file.write_bytes(answer.data)
        failures = pull_pictures(load_deck(file, source=source).deck, allow_local, set()).failures
        try:
            started = start_deck(folder, None, file, theme, source)
        except DeckError as error:
            named = (replace(p, position=p.position._replace(file=address)) for p in error.problems)
            raise DeckError(*named) from None
    linked = f"\n      url: {json.dumps(address.strip())}  # `cardgen pull` downloads it again"
    text = started.deck.read_text(encoding="utf-8")
    replace_file(started.deck, re.sub("(?m)^      file: .*", lambda line: line[0] + linked, text, count=1))
    return started, failures
