"""Asks what fonts this machine has."""

from __future__ import annotations

import importlib.util
import os
import re
import shutil
import subprocess
from functools import lru_cache
from pathlib import Path

_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.fonts", "~/.local/share/fonts", "/etc/fonts"),
    *("~/.config/fontconfig", "/Library/Fonts", "/System/Library/Fonts", "~/Library/Fonts"),
    *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
)


def fingerprint() -> str:
    """A text that changes when a font is installed or removed, which may change any face."""
    stamps = [os.environ.get("FONTCONFIG_FILE", ""), os.environ.get("FONTCONFIG_PATH", "")]
    for top in _FOLDERS:
        for folder, _, files in os.walk(os.path.expanduser(os.path.expandvars(top))):
            stamps.append(f"{folder} {len(files)} {os.stat(folder).st_mtime_ns}")
    return "\n".join(sorted(stamps))


def package_folder(family: str) -> Path | None:
    """The folder of the `fontpkg-*` package that holds this family, if one is installed."""
    if not re.fullmatch(r"[A-Za-z0-9 ]{2,40}", family):
        return None
    spec = importlib.util.find_spec("fontpkg_" + family.lower().replace(" ", "_"))
    return Path(spec.origin).parent if spec and spec.origin else None


def _listed(pattern: str, form: str) -> list[str] | None:
    if (program := shutil.which("fc-list")) is None:
        return None
    result = subprocess.run([program, "--format", form + "\n", pattern], capture_output=True, check=False)
    return sorted(result.stdout.decode("utf-8", "replace").splitlines()) if result.returncode == 0 else None


@lru_cache(maxsize=1)
def families() -> tuple[str, ...] | None:
    """The installed font families, or None where the machine has no way to list them."""
    lines = _listed(":", "%{family}")
    return None if lines is None else tuple({name: None for line in lines for name in line.split(",")})


def family_file(family: str, bold: bool) -> Path | None:
    name = "".join(c if c.isalnum() or c == " " else f"\\{c}" for c in family)
    files = _listed(f":family={name}:slant=0:weight={200 if bold else 80}", "%{file}")
    return next((Path(file) for file in files or _listed(f":family={name}", "%{file}") or ()), None)


@lru_cache(maxsize=1024)
def _files_with(character: str) -> list[str] | None:
    return _listed(f":charset={ord(character):x}", "%{file}")


def no_font_has(character: str) -> bool:
    """False where the machine has no way to list its fonts, since Pango may still find one."""
    return _files_with(character) == []


def font_with(character: str) -> Path | None:
    """A font that is known to have the character, by preference a plain TrueType one."""
    best = min(
        _files_with(character) or (),
        key=lambda file: (not file.endswith(".ttf"), "Regular" not in file, "Sans" not in file, len(file)),
        default=None,
    )
    return Path(best) if best else None
