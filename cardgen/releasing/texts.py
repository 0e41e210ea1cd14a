"""Writes a release's credits, and its list of changes."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator

from cardgen.assets.built_in_icons import MATERIAL_CREDIT, RPG_CREDIT, is_rpg_icon
from cardgen.assets.icon_sets import icon_sets
from cardgen.model.typed import shown
from cardgen.placement.placement import placement_of
from cardgen.releasing.contents import Contents
from cardgen.releasing.words import say
from cardgen.reports.diff import Diff
from cardgen.reports.diff_text import diff_text
from cardgen.support.safe_text import printable

_FONT_FACE = re.compile(r"""font-family: *("[^"]*"); *src: *url\((assets/[\w.]+)\)""")
_MOST_NAMED = 12


def _as_file(lines: list[str]) -> bytes:
    """Encodes lines with a byte order mark and CRLF, which every editor on Windows understands."""
    return "\r\n".join([*map(printable, lines), ""]).encode("utf-8-sig", errors="replace")


def _font_credit(data: bytes) -> str:
    """From the font's own notices."""
    from fontTools.ttLib import TTFont

    with TTFont(io.BytesIO(data), lazy=True, fontNumber=0) as font:
        names = font.get("name", None)
        family, notice, licence = (
            " ".join(((names and names.getDebugName(n)) or "").split()) for n in (1, 0, 13)
        )
    licence = "SIL Open Font License 1.1" if "Open Font" in licence else licence[:200]
    return ". ".join(part.rstrip(".") for part in (family, notice, licence) if part) + "."


def _artists(contents: Contents) -> Iterator[str]:
    deck, named = contents.deck, dict[str, list[str]]()
    credited = [column.name for column in placement_of(deck).columns if column.role == "artist"]
    for card in deck.printed + deck.printed_pieces:
        for artist in filter(None, (shown(card.fields.get(name)) for name in credited)):
            named.setdefault(artist, []).append(card.name or card.id)
    for artist, cards in named.items():
        more = f" and {len(cards) - _MOST_NAMED} more" if len(cards) > _MOST_NAMED else ""
        yield f"{artist}: {', '.join(cards[:_MOST_NAMED])}{more}"


def credits_file(contents: Contents) -> bytes:
    deck, faces = contents.deck, contents.faces
    assert faces
    drawn = {name for face in faces.distinct() for name in re.findall(r'data-icon="([^"]+)"', face.html)}
    targets = {deck.spec.icons.get(name, name) for name in drawn}
    icons = [MATERIAL_CREDIT, *[RPG_CREDIT] * any(map(is_rpg_icon, targets))]
    icons += [each.credit or f"The icon set {each.prefix}" for each in icon_sets(deck).values()]
    files = {
        family: asset for family, asset in reversed(_FONT_FACE.findall(faces.css)) if asset in faces.assets
    }
    fonts = sorted({_font_credit(faces.assets[asset]()) for asset in files.values()})
    plain = [
        re.sub(r"\[([^\]]*)\]\(([^)]*)\)", r"\1 (\2)", line).replace("**", "").strip()
        for line in deck.credits
    ]
    lines = [" ".join(filter(None, (deck.title, deck.version)))]
    for heading, entries in (
        ("Game", plain),
        ("Art", list(_artists(contents))),
        ("Fonts", fonts),
        ("Icons", icons),
    ):
        lines += ["", heading, *(f"  {' '.join(entry.split())}" for entry in entries)] if entries else []
    return _as_file([*lines, "", "Laid out with cardgen."])


def changes_file(contents: Contents, diff: Diff | None) -> bytes:
    """`diff` holds the changes word by word, where the earlier deck can be read."""
    deck, reprint = contents.deck, contents.update and contents.update.reprint
    assert reprint
    lines = [" ".join(filter(None, (deck.title, deck.version)))]
    for key, changes in (("take_out", reprint.take_out), ("put_in", reprint.put_in)):
        listed = [f"  {change.copies} x {change.name or change.id} ({change.reason})" for change in changes]
        lines += ["", f"{say(deck, key)}:", *listed] if listed else []
    if not (reprint.take_out or reprint.put_in):
        lines += ["", say(deck, "no_change")]
    if diff is not None:
        lines += ["", *re.sub(r"\x1b\[[0-9;]*m", "", diff_text(diff)).splitlines()]
    return _as_file(lines)
