"""Turns a number in an XLSX cell into the text that the spreadsheet shows: `50%`, `+2`, `007`, a date.

xlfmt reads the formats of numbers. Dates and times are written here, a date in one form for every country.
"""

from __future__ import annotations

import math
import re
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache

BUILT_IN = {1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 16: "d-mmm", 17: "mmm-yy"}
BUILT_IN |= dict.fromkeys((14, 15, 30, 31, 57, 58), "yyyy-mm-dd") | {22: "yyyy-mm-dd h:mm", 56: "m-d"}
BUILT_IN |= {11: "0.00E+00", 12: "# ?/?", 13: "# ??/??", 48: "##0.0E+0"}
BUILT_IN |= {18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss"}
BUILT_IN |= {45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0"}
# The file does not say which currency these have, and a card is better served by -3 than by (3).
BUILT_IN |= dict.fromkeys((5, 6, 37, 38, 41, 42), "#,##0") | dict.fromkeys((7, 8, 39, 40, 43, 44), "#,##0.00")

_LITERAL = re.compile(r'"[^"]*"|\\.|[_*].|\[(?![hms]+\])[^\]]*\]|general', re.IGNORECASE)
_SECONDS = {"h": 3600, "m": 60, "s": 1}


def general(number: float) -> str:
    """Writes a number to the fifteen digits that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3."""
    text = f"{number + 0.0:.15g}"
    return format(Decimal(text), "f") if "e" in text and 1e-15 < abs(number) < 1e21 else text


@lru_cache(maxsize=256)
def _signs(code: str) -> str:
    return _LITERAL.sub("", code).lower()


def is_moment(code: str) -> bool:
    return bool(re.search("[dmyhs]", _signs(code)))


def lacks_year_or_day(code: str) -> bool:
    """Says whether a date format leaves out the year or the day.

    Such a date is what a spreadsheet makes of a typed `2-4` or `1/2`.
    """
    signs = _signs(code)
    return "m" in signs and ("d" in signs) != ("y" in signs)


@lru_cache(maxsize=4096)
def shown(number: float, code: str, from_1904: bool = False) -> str:
    if not math.isfinite(number) or len(code) > 255 or code == "@":
        return general(number)
    if not code or code.lower() == "general":
        # The General format shows ten digits at most of a fraction such as a third.
        return general(number if abs(number) >= 1e9 else float(f"{number:.10g}"))
    if is_moment(code):
        return _moment(number, code, from_1904)
    text = _by_library(number, code)
    if number < 0 and re.search("[1-9]", text) and not re.search("[-−(]", text):
        text = f"-{text}"  # the sheet shows its sign only by a colour
    # A format that hides the number, or shows a dash for 0, would hide it from the deck's checks too.
    return general(number) if re.fullmatch(r"[-–—.\s$€£¥]*", text) else text


def _by_library(number: float, code: str) -> str:
    from xlfmt import format_value

    if re.search(r"/[?#0]{5}", code):  # the search for such a fraction has no bound
        return ""
    try:
        text = " ".join(format_value(number, code).split())
    except (ArithmeticError, ValueError, LookupError):
        return ""
    # Accounting formats push the currency to the cell's edge.
    return re.sub(r"^(-?[$€£¥]|-) ", r"\1", text) if "*" in code else text


def _moment(days: float, code: str, from_1904: bool) -> str:
    if not 0 <= days < 2_900_000:
        return general(days)
    signs, seconds = _signs(code), round(days * 86_400)
    if re.search(r"s\]?\.0", signs) and not re.search("[dy]", signs):
        return _by_library(days, code) or general(days)
    if total := re.search(r"\[([hms])", signs):
        # A spreadsheet drops the units that it does not show, where the library would round them.
        least = min(size for unit, size in _SECONDS.items() if unit in signs or unit == total[1])
        return _by_library(seconds // least * least / 86_400, code) or general(days)
    # Spreadsheets count a 29 February 1900 that never was.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 if days >= 60 else 31)
    moment = start + timedelta(seconds=seconds)
    twelve = "am/pm" in signs
    clock = f"{(moment.hour % 12 or 12) if twelve else moment.hour}:{moment.minute:02}"
    clock += f":{moment.second:02}" if "s" in signs else ""
    clock += (" PM" if moment.hour > 11 else " AM") if twelve else ""
    if re.fullmatch("y+(;@)?", signs):
        return str(moment.year)
    if "d" in signs or "y" in signs or not re.search("[hs]", signs):
        return moment.date().isoformat() + (f" {clock}" if "h" in signs and seconds % 86_400 else "")
    return clock if "h" in signs else f"{seconds // 60}:{seconds % 60:02}"
