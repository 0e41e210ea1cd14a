"""Turns an address as it is pasted from a browser into the one that gives the file itself."""

from __future__ import annotations

import re
from pathlib import PurePosixPath
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

SHEET_FORMATS = ("csv", "tsv", "xlsx", "ods")
_KEY = "[A-Za-z0-9_-]+"
# `/d/e/` comes first, or the `e` of a published sheet would be taken for its key.
_SHEET = re.compile(rf"(?:/a/[^/]+)?/spreadsheets(?:/u/\d+)?/d/(e/{_KEY}|{_KEY})")
_DRIVE_FILE = re.compile(rf"/file(?:/u/\d+)?/d/({_KEY})")


def _parts(address: str) -> SplitResult:
    try:
        return urlsplit(address.strip())
    except ValueError:
        return urlsplit("")  # downloading it says what is wrong


def _asked(parts: SplitResult) -> dict[str, str]:
    """What stands after `?` and `#`. The latter wins, since it follows the tab that is open."""
    return dict([*parse_qsl(parts.query), *parse_qsl(parts.fragment)])


def sheet_key(address: str) -> str | None:
    """The key of a Google sheet, with `e/` before it where the sheet is published to the web."""
    parts = _parts(address)
    if parts.hostname not in ("docs.google.com", "spreadsheets.google.com"):
        return None
    if found := _SHEET.match(parts.path):
        return found[1]
    key = _asked(parts).get("key", "")
    return key if parts.path.endswith("/ccc") and re.fullmatch(_KEY, key) else None


def _tab(address: str) -> str | None:
    gid = _asked(_parts(address)).get("gid", "")
    return gid if re.fullmatch("[0-9]+", gid) else None


def is_googles(address: str) -> bool:
    host = _parts(address).hostname or ""
    return host.endswith((".google.com", ".googleusercontent.com"))


def direct_address(address: str, form: str = "csv") -> str:
    """The address to download. A Google sheet comes in `form`: one tab as text, or the whole workbook."""
    parts = _parts(address)
    if key := sheet_key(address):
        tab = _tab(address) if form in ("csv", "tsv") else None
        start = f"https://docs.google.com/spreadsheets/d/{key}"
        if key.startswith("e/"):
            return f"{start}/pub?output={form}" + (f"&gid={tab}&single=true" if tab else "")
        return f"{start}/export?format={form}" + (f"&gid={tab}" if tab else "")
    if parts.hostname == "drive.google.com":
        found = _DRIVE_FILE.match(parts.path)
        if key := found[1] if found else _asked(parts).get("id"):
            return "https://drive.google.com/uc?" + urlencode({"export": "download", "id": key})
    if parts.hostname in ("dropbox.com", "www.dropbox.com"):
        return parts._replace(query=urlencode(dict(parse_qsl(parts.query)) | {"dl": "1"})).geturl()
    if parts.hostname == "github.com" and (found := re.fullmatch("(/[^/]+/[^/]+)/blob(/.+)", parts.path)):
        return f"https://raw.githubusercontent.com{found[1]}{found[2]}"
    return address.strip()


def likely_ending(address: str) -> str:
    """The ending that a list from this address should have, or nothing where only its content can tell."""
    if sheet_key(address):
        asked = _asked(_parts(address))
        form = asked.get("format") or asked.get("output")
        return f".{form}" if form in SHEET_FORMATS else ".csv" if _tab(address) else ".xlsx"
    return PurePosixPath(unquote(_parts(address).path)).suffix.lower()
