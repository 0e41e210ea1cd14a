"""Finds the CMYK profile of a press: the one that was named, else one that the system has."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PIL import ImageCms

from cardgen import limits
from cardgen.model.deck import Deck
from cardgen.problems import DeckError, Mistake, OutputError, UsageError, quoted

# The shop prints in the United States, so profiles of its presses come first.
_PREFERRED = ("gracol", "swop", "default_cmyk", "coated", "cmyk")


@dataclass(frozen=True)
class Profile:
    path: Path
    data: bytes
    description: str


def system_folders() -> list[Path]:
    folders = [
        "~/.local/share/icc",
        "~/.color/icc",
        "/usr/local/share/color/icc",
        "/usr/share/color/icc",
        "/usr/share/ghostscript",
        "~/Library/ColorSync/Profiles",
        "/Library/Application Support/Adobe/Color/Profiles",
        "/Library/ColorSync/Profiles",
        "/System/Library/ColorSync/Profiles",
    ]
    if windows := os.environ.get("SYSTEMROOT"):
        folders.append(f"{windows}/System32/spool/drivers/color")
    return [Path(os.path.expanduser(folder)) for folder in folders]


def find_profile(deck: Deck, named: Path | None) -> Profile:
    """Finds the CMYK profile to convert with: `named` by `--icc`, else the deck's, else the system's.

    Raises UsageError, DeckError or OutputError.
    """
    if named:
        try:
            return read_profile(named)
        except Mistake as mistake:
            raise UsageError(f"--icc: {mistake.message}; {mistake.hint}") from None
    if (own := deck.spec.vendors.drivethru.icc) is not None:
        try:
            return read_profile(deck.find(own))
        except Mistake as mistake:
            raise DeckError(mistake.at(deck.where("vendors", "drivethru", "icc"), "preflight")) from None
    for path in sorted(_installed(), key=lambda path: [word not in path.name.lower() for word in _PREFERRED]):
        with suppress(Mistake):
            return read_profile(path)
    raise OutputError(
        "this system has no CMYK profile; give the shop's own with --icc FILE, "
        "or install one (on Debian and Ubuntu: apt install libgs-common)"
    )


def _installed() -> Iterator[Path]:
    for top in system_folders():
        for folder, _, names in sorted(os.walk(top)):
            yield from (Path(folder, n) for n in sorted(names) if n.lower().endswith((".icc", ".icm")))


def read_profile(path: Path) -> Profile:
    """Reads and checks a CMYK profile. Raises Mistake."""
    name, hint = quoted(path.name), "name the .icc or .icm file of a CMYK press, such as SWOP or GRACoL"
    if not os.path.isfile(path):
        raise Mistake(f"there is no file {path}", hint)
    try:
        with path.open("rb") as file:
            data = file.read(limits.SOURCE_BYTES)
    except OSError as error:
        raise Mistake(f"cannot read {name}: {error.strerror}", "check its permissions") from None
    if data[36:40] != b"acsp":
        raise Mistake(f"{name} is not an ICC profile", hint)
    if data[12:20] != b"prtrCMYK":
        raise Mistake(f"{name} is not the profile of a CMYK press", hint)
    if data[8] > 2:
        raise Mistake(
            f"{name} is of ICC version {data[8]}, which PDF/X-1a cannot hold", "use one of version 2"
        )
    try:
        profile, screen = ImageCms.ImageCmsProfile(io.BytesIO(data)), ImageCms.createProfile("sRGB")
        ImageCms.buildTransform(screen, profile, "RGB", "CMYK", ImageCms.Intent.RELATIVE_COLORIMETRIC)
        ImageCms.buildTransform(profile, screen, "CMYK", "RGB", ImageCms.Intent.RELATIVE_COLORIMETRIC)
    except (OSError, ImageCms.PyCMSError):
        raise Mistake(f"{name} is damaged", "download it again") from None
    return Profile(path, data, " ".join((profile.profile.profile_description or path.stem).split()))
