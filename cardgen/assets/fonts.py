"""Turns a deck's `fonts`, and the families that its CSS names, into @font-face rules."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from cardgen.assets import system_fonts
from cardgen.assets.store import FONT_SUFFIXES, AssetStore
from cardgen.model.deck import Deck
from cardgen.problems import Mistake, nearest, quoted

ROLES = {"title": "Fira Sans Condensed", "body": "Fira Sans", "narrow": "Fira Sans Condensed"}
BUILT_IN = (
    *("Fira Sans", "Fira Sans Condensed", "Abril Fatface", "Alfa Slab One", "Bungee", "Chakra Petch"),
    *("Lilita One", "Oleo Script", "Righteous", "Russo One", "Zilla Slab"),
)
_GENERIC = ("serif", "sans-serif", "monospace", "cursive", "fantasy")


@dataclass(frozen=True)
class FontFile:
    path: Path
    weight: int
    italic: bool
    identity: str | None = None  # the package, version and file, for a font from a package
    variable: bool = False


@lru_cache(maxsize=256)
def _packaged(family: str) -> tuple[FontFile, ...]:
    """The regular and bold faces of an installed `fontpkg-*` package."""
    if (folder := system_fonts.package_folder(family)) is None:
        return ()
    about = json.loads((folder / "metadata.json").read_text(encoding="utf-8"))
    files = [f for f in about["files"] if f["weight"] in (400, 700) or f["variable"]] or about["files"][:1]
    return tuple(
        FontFile(
            folder / file["path"],
            file["weight"] or 400,
            file["style"] == "italic",
            f"{about['version']} {file['path']}",
            file["variable"],
        )
        for file in files
    )


def _own_file(path: Path) -> FontFile:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(path, lazy=True) as font:
            if not font.getBestCmap():
                raise ValueError
            weight = font["OS/2"].usWeightClass if "OS/2" in font else 400
            italic = bool(font["head"].macStyle & 2)
            return FontFile(path, min(max(round(weight, -2), 100), 900), italic, None, "fvar" in font)
    except Exception:  # fontTools raises all kinds for a damaged file
        hint = "use a TTF, OTF, WOFF or WOFF2 file"
        raise Mistake(f"{quoted(path.name)} is damaged, or is not a font", hint, "missing-file") from None


def font_files(deck: Deck, name: str) -> tuple[FontFile, ...]:
    """The files for one entry of `fonts`; none for a family of the system's. Raises Mistake."""
    if name.lower().endswith(FONT_SUFFIXES):
        return (_own_file(deck.find(name)),)
    if (files := _packaged(name)) or name in _GENERIC:
        return files
    installed = system_fonts.families()
    if installed is not None and name.casefold() not in map(str.casefold, installed):
        close = nearest(name, [*BUILT_IN, *installed])
        hint = f"did you mean {close}? Else install it" if close else "install it"
        raise Mistake(f"there is no font {quoted(name)}", f"{hint}, or name a font file", "missing-file")
    return ()


def _css_name(family: str) -> str:
    return family if family in _GENERIC else '"' + re.sub(r"[^\w .-]", "", family) + '"'


def _faces(family: str, files: Sequence[FontFile], store: AssetStore) -> Iterable[str]:
    for file in files:
        address = store.font(file.path, file.identity)
        # A lone weight stands for bold too, or browsers would smear a display face to make one.
        alone = file.variable or all(other.weight == file.weight for other in files)
        for weight in (400, 700) if alone else (file.weight,):
            yield (
                f"@font-face {{ font-family: {_css_name(family)}; src: url({address}); "
                f"font-weight: {weight}; font-style: {'italic' if file.italic else 'normal'} }}"
            )


@dataclass(frozen=True)
class Fonts:
    defaults: str  # CSS to stand before the theme's
    chosen: str  # CSS to stand after it: the deck's own choices
    made_up: str  # CSS that makes the bold and the italics which the deck's fonts lack


def deck_fonts(deck: Deck, store: AssetStore, css: str = "") -> Fonts:
    """Writes the CSS that loads the deck's fonts.

    Packaged families that `css` names in quotes are loaded too. `references` reports the faulty fonts.
    """
    families: dict[str, list[FontFile]] = {}
    stacks: dict[str, list[str]] = {}
    for key, names in deck.spec.fonts.items():
        role = key.lower() if key.lower() in ROLES else "fallback"
        for name in names:
            try:
                files = font_files(deck, name)
            except Mistake:
                continue
            own = f"Deck {role}" if role in ROLES else key
            family = own if name.lower().endswith(FONT_SUFFIXES) else name
            families.setdefault(family, []).extend(f for f in files if f not in families[family])
            stacks.setdefault(role, []).append(family)
    for family in [*ROLES.values(), *re.findall(r"""["']([A-Z][A-Za-z0-9 ]+)["']""", css)]:
        if family not in families and _packaged(family):
            families[family] = list(_packaged(family))

    def variables(roles: Iterable[str], chosen: dict[str, list[str]]) -> str:
        lines = []
        for role in roles:
            names = [*chosen.get(role, ()), ROLES[role], *stacks.get("fallback", ()), "sans-serif"]
            lines.append(f"--font-{role}: {', '.join(map(_css_name, dict.fromkeys(names)))}")
        return f":root {{ {'; '.join(lines)} }}" if lines else ""

    faces = [rule for family, files in families.items() for rule in _faces(family, files, store)]
    return Fonts(
        "\n".join([*faces, variables(ROLES, {})]),
        variables([r for r in ROLES if r in stacks], stacks),
        _made_up({role: families[names[0]] for role, names in stacks.items()}),
    )


def _made_up(chosen: dict[str, list[FontFile]]) -> str:
    """A family of one file gets its bold from an outline, and its italics from a slant."""
    css = ""
    body = chosen.get("body") or chosen.get("fallback")
    if body and not any(file.variable or file.weight > 500 for file in body):
        css += "b, strong { -webkit-text-stroke: 0.04em }\n"
    if any(files and not any(file.italic for file in files) for files in chosen.values()):
        css += "i, em, .cg-flavor { font-synthesis: style }\n"
    return css


def _nearest(files: Iterable[FontFile], bold: bool) -> Path:
    return min(files, key=lambda file: (file.italic, abs(file.weight - (700 if bold else 400)))).path


def packaged_file(family: str, bold: bool) -> Path | None:
    return _nearest(files, bold) if (files := _packaged(family)) else None


def font_file(deck: Deck, role: str, bold: bool = False) -> Path:
    """The upright file nearest in weight, for drawing without CSS."""
    chosen = [name for key, names in deck.spec.fonts.items() if key.lower() == role for name in names]
    files: list[FontFile] = []
    for name in chosen:
        try:
            found = font_files(deck, name)
        except Mistake:
            continue
        if not (found or files) and (path := system_fonts.family_file(name, bold)):
            return path
        files += found
    return _nearest(files or _packaged(ROLES[role]), bold)
