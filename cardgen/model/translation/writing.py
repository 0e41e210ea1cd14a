"""Turns a matched translation into the text of its file, with every translation and comment kept."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from cardgen.model.translation.file import FORMAT, GENERATED, PARTS, Entry
from cardgen.model.translation.matching import Matched, Pair
from cardgen.model.translation.strings import tidy

# YAML refuses these, or takes them for line breaks.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_GUIDE = """\
Write each `translated` between its quotes, or indented below its `|`.
Keep {{ values }}, {icons} and [[links]] as they are: a link prints the translated name.
Where the original has changed, the old one stands under `was`. Mend the translation, then delete `was`.
`cardgen translate` rewrites the comments that start like this one, and keeps yours."""
_ABOUT = {
    "labels": "Fixed words.",
    "shared": "Strings that several cards have, each under the first. An entry under `cards` overrules one.",
    "unused": "The deck no longer prints these. They come back if it does, and may be deleted.",
}


def translation_text(matched: Matched, deck_file: str) -> str:
    lines = [f"translation: {FORMAT}", f"of: {_key(deck_file)}", ""]
    lines += [f"{GENERATED} {line}" for line in _GUIDE.split("\n")] + matched.translation.head
    parts: dict[str, Any] = {part: {} for part in PARTS}
    placed = set()
    for pair in filter(is_listed, matched.pairs):
        branch = parts
        for step in pair.string.key[:-1]:
            branch = branch.setdefault(step, {})
        if branch.setdefault(pair.string.key[-1], pair) is pair:
            placed.add(pair.entry)
    commented: set[Entry] = set()
    for part, branch in parts.items():
        if branch:
            lines += ["", *_heading(part), *_branch(branch, "  ", commented)]
    spare = [e for e in matched.translation.entries if e not in placed and (e.translated or e.comments)]
    if spare:
        lines += ["", *_heading("unused")]
    for entry in spare:
        lines += [f"  {comment}" for comment in entry.comments]
        lines.append(f"  - key: [{', '.join(map(_key, entry.key))}]")
        lines += _text("original", entry.made_from, "    ") if entry.made_from else []
        lines += _text("translated", entry.translated or "", "    ")
    return "\n".join(lines + matched.translation.tail) + "\n"


def is_listed(pair: Pair) -> bool:
    return pair.state != "inherited" and (pair.string.offered or pair.entry is not None)


def _heading(part: str) -> list[str]:
    return ([f"{GENERATED} {_ABOUT[part]}"] if part in _ABOUT else []) + [f"{part}:"]


def _branch(branch: dict[str, Any], indent: str, commented: set[Entry]) -> Iterator[str]:
    for name, inner in branch.items():
        if isinstance(inner, Pair):
            yield from _pair(name, inner, indent, commented)
        else:
            yield f"{indent}{_key(name)}:"
            yield from _branch(inner, indent + "  ", commented)


def _pair(name: str, pair: Pair, indent: str, commented: set[Entry]) -> Iterator[str]:
    string, entry, inner = pair.string, pair.entry, indent + "  "
    if entry and entry not in commented:
        commented.add(entry)
        yield from (indent + comment for comment in entry.comments)
    if cards := list(dict.fromkeys(key[1] for key in string.members)):
        more = f" and {len(cards) - 6} more" if len(cards) > 6 else ""
        yield f"{indent}{GENERATED} on {', '.join(map(_key, cards[:6]))}{more}"
    if pair.state == "optional" and "{{" in string.text:
        yield f"{indent}{GENERATED} may stay blank"
    yield f"{indent}{_key(name)}:"
    if entry and entry.made_from and pair.state == "outdated":
        yield from _text("was", entry.made_from, inner)
    if string.text:
        yield from _text("original", string.text + "\n" * ("\n" in string.text), inner)
    if entry and entry.translated is not None:
        yield from _text("translated", entry.translated, inner)
    else:
        yield f"{inner}translated: " + ("|" if "\n" in tidy(string.text) else '""')


def _text(name: str, text: str, indent: str) -> list[str]:
    body = text.removesuffix("\n")
    if "\n" not in text or body != body.strip() or _UNPRINTABLE.search(body):
        return [f"{indent}{name}: {_quoted(text)}"]
    header = "|" if text.endswith("\n") else "|-"
    return [f"{indent}{name}: {header}", *(line and f"{indent}  {line}" for line in body.split("\n"))]


def _quoted(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))


def _key(name: str) -> str:
    return name if re.fullmatch(r"\w[\w.-]*", name) and name.lower() != "null" else _quoted(name)
