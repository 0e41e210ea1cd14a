"""Turns a number in an XLSX cell into the text that the spreadsheet shows: `50%`, `+2`, `007`, a date."""

from __future__ import annotations

import math
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

BUILT_IN = {1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 16: "d-mmm", 17: "mmm-yy"}
BUILT_IN |= dict.fromkeys((14, 15, 30, 31, 57, 58), "yyyy-mm-dd") | {22: "yyyy-mm-dd h:mm", 56: "m-d"}
BUILT_IN |= {12: "# ?/?", 13: "# ??/??", 37: "#,##0", 38: "#,##0", 39: "#,##0.00", 40: "#,##0.00"}
BUILT_IN |= {18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 45: "mm:ss", 46: "[h]:mm:ss"}

_PIECE = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|[_*].|\[[^\]]*\]|((?i:general)|[#0?][#0?,.]*)|(.)'
)
_LITERAL = re.compile(r'"[^"]*"|\\.|[_*].|\[(?![hms]+\])[^\]]*\]|(?i:general)')
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)


def general(number: float) -> str:
    """Writes a number in the General format.

    Fifteen digits, as a spreadsheet keeps them, so that 0.1 + 0.2 is 0.3.
    """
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


def shown(number: float, code: str, from_1904: bool = False) -> str:
    if not math.isfinite(number) or len(code) > 255:
        return general(number)
    if not code or code.lower() == "general":
        # The General format shows ten digits at most of a fraction such as a third.
        return general(number if abs(number) >= 1e9 else float(f"{number:.10g}"))
    signs = _signs(code)
    if is_moment(code):
        return _moment(number, signs, from_1904)
    if fraction := re.search(r"([#0] +)?[?#0]+/(\?{1,4}|[1-9][0-9]{0,3})", signs.split(";")[0]):
        return _fraction(number, bool(fraction[1]) or "\\ " in code, fraction[2])
    if re.search(r"[e/@]", signs.split(";")[0]) or re.search(r"\[[<>=]", code):
        return general(number)
    sections = code.split(";")
    index = 1 if number < 0 and len(sections) > 1 else 2 if number == 0 and len(sections) > 2 else 0
    size = Decimal(general(abs(number))) * (100 if "%" in _LITERAL.sub("", sections[index]) else 1)
    pieces = list(_PIECE.finditer(sections[index]))
    # A format that hides the number, or splits its digits, would hide it from the deck's checks too.
    if sum(bool(piece[4]) for piece in pieces) != 1:
        return general(number)
    text = "".join(
        _digits(size, p[4]) if p[4] else p[1] or p[2] or p[3] or p[5] or "" for p in pieces
    ).strip()
    marked = index == 1 and re.search(r"[-−(]", text)
    return ("-" if number < 0 and not marked else "") + text if re.search(r"\d", text) else general(number)


def _fraction(number: float, mixed: bool, under: str) -> str:
    size = Fraction(abs(number))
    if under.isdigit():
        top, bottom = round(size * int(under)), int(under)
    else:
        top, bottom = size.limit_denominator(10 ** len(under) - 1).as_integer_ratio()
    whole, top = divmod(top, bottom) if mixed else (0, top)
    text = f"{whole or ''} {f'{top}/{bottom}' if top else ''}".strip() or "0"
    return f"-{text}" if number < 0 else text


def _digits(size: Decimal, pattern: str) -> str:
    if pattern.lower() == "general":
        return general(float(size))
    scaled = pattern.rstrip(",")  # each comma at the end divides by a thousand
    size = size.scaleb(-3 * (len(pattern) - len(scaled)))
    whole, _, fraction = scaled.partition(".")
    places = len(fraction.replace(",", ""))
    rounded = size.quantize(Decimal(1).scaleb(-min(places, 30)), context=_WIDE)
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    return before.zfill(whole.count("0")) + (f".{after}" if after else "")


def _moment(days: float, signs: str, from_1904: bool) -> str:
    if not 0 <= days < 2_900_000:
        return general(days)
    seconds = round(days * 86_400)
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
    if "h" not in signs:
        return f"{seconds // 60}:{seconds % 60:02}"
    return f"{seconds // 3600}:{clock.partition(':')[2]}" if "[h" in signs else clock
