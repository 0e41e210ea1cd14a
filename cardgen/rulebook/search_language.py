"""Turns a deck's language into the script that tells the web page's search about it."""

from __future__ import annotations

import json
import re

from cardgen.support.shipped_files import shipped
from cardgen.text.labels import language

_SAME_STEMMER = {"nb": "no", "nn": "no", "bs": "sr", "hr": "sr"}


def language_script(lang: str) -> str:
    """Defines LANGUAGE, with the stemmer, small words and synonyms that there are for it."""
    folder, code = shipped("templates") / "rulebook" / "search", language(lang)

    def read(name: str) -> str:
        return (folder / name).read_text(encoding="utf-8") if (folder / name).is_file() else ""

    small, *lines = [line for line in read(f"{code}.txt").splitlines() if not line.startswith("#")] or [""]
    synonyms = [[part.strip().split(", ") for part in line.split(">")] for line in lines]
    words = f"small: {json.dumps(small.split())}, synonyms: {json.dumps(synonyms)}"
    stemmer = read(f"stemmers/{_SAME_STEMMER.get(code, code)}.js")
    if not (name := re.match(r"var (\w+)", stemmer)):
        return f"const LANGUAGE = {{ {words} }};"
    licence = f"/* The Snowball stemmer.\n{read('stemmers/LICENSE')}*/"
    made = f"(() => {{ var {read('stemmers/base.js')}\n{stemmer}\nreturn new {name[1]}(); }})()"
    return f"{licence}\nconst LANGUAGE = {{ {words}, stemmer: {made} }};"
