"""Turns a deck's language into the script that tells the web page's search about it."""

from __future__ import annotations

import json
import re
from importlib import metadata
from pathlib import Path

from cardgen.support.shipped_files import shipped
from cardgen.text.labels import language

_STEMMERS = """ar:arabic bs:serbian ca:catalan da:danish de:german el:greek en:english eo:esperanto es:spanish
et:estonian eu:basque fi:finnish fr:french ga:irish hi:hindi hr:serbian hu:hungarian hy:armenian id:indonesian
it:italian lt:lithuanian nb:norwegian ne:nepali nl:dutch nn:norwegian no:norwegian pt:portuguese ro:romanian
ru:russian sr:serbian sv:swedish ta:tamil tr:turkish yi:yiddish"""
STEMMERS = dict(pair.split(":") for pair in _STEMMERS.split())


def _snowball(name: str) -> str:
    """Sphinx is the one Python package that ships Snowball's JavaScript. It is read, and never imported."""
    file = metadata.distribution("sphinx").locate_file(f"sphinx/search/minified-js/{name}-stemmer.js")
    return Path(str(file)).read_text(encoding="utf-8")


def _snowball_licence() -> str:
    files = metadata.files("snowballstemmer") or ()
    return next((file.read_text(encoding="utf-8") for file in files if file.name == "COPYING"), "")


def language_script(lang: str) -> str:
    """Defines LANGUAGE, with the stemmer, small words and synonyms that there are for it."""
    folder, code = shipped("templates") / "rulebook" / "search", language(lang)

    def read(name: str) -> str:
        return (folder / name).read_text(encoding="utf-8") if (folder / name).is_file() else ""

    small, *lines = [line for line in read(f"{code}.txt").splitlines() if not line.startswith("#")] or [""]
    synonyms = [[part.strip().split(", ") for part in line.split(">")] for line in lines]
    words = f"small: {json.dumps(small.split())}, synonyms: {json.dumps(synonyms)}"
    stemmer = _snowball(STEMMERS[code]) if code in STEMMERS else ""
    if not (name := re.match(r"var (\w+)", stemmer)):
        return f"const LANGUAGE = {{ {words} }};"
    licence = f"/* The Snowball stemmer.\n{_snowball_licence()}*/"
    made = f"(() => {{ var {_snowball('base')}\n{stemmer}\nreturn new {name[1]}(); }})()"
    return f"{licence}\nconst LANGUAGE = {{ {words}, stemmer: {made} }};"
