"""Turns the file names in a template's output into assets, so that a face's markup decides its look."""

from __future__ import annotations

import html
import re
from collections.abc import Callable

from markupsafe import escape

from cardgen.assets.styles import with_addresses

_MAY_LOAD = re.compile(r"(?i)src\s*=|href|url\s*\(|image-set|<style|fixed")
_LOADING_WORDS = ("src", "href", "url", "image-set", "<style", "fixed")  # far quicker to look for
_STYLE_OR_TAG = re.compile(r"(?is)(<style[^<>]*>)([^<]*(?:<(?!/style)[^<]*)*)|<([a-z][\w:-]*)[^<>]*>")
_ATTRIBUTE = re.compile(r"""(?<=\s)([\w:-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
ASSET = re.compile(r"assets/[0-9a-f]{20}\.\w+")


def with_assets(markup: str, resolve: Callable[[str], str]) -> str:
    """Replaces the file names in a template's output with assets.

    Card text has its < and > escaped, so whatever looks like a tag here came from the template.

    An address that this misses loads nothing: the layout takes it out, or its fetcher refuses it.
    """
    folded = markup.lower()
    if not any(word in folded for word in _LOADING_WORDS):
        return markup

    def attribute(found: re.Match[str], tag: str) -> str:
        name = found[1].lower()
        value = html.unescape(found[2][1:-1] if found[2][0] in "\"'" else found[2])
        if name in ("src", "href", "xlink:href") and tag in ("img", "image", "use"):
            value = value if value.startswith(("#", "data:")) or not value.strip() else resolve(value)
        elif name == "style" or "url(" in value:
            value = with_addresses(value, resolve) if name not in ("alt", "title") else value
        else:
            return found[0]
        return f'{name}="{escape(value)}"'

    def tag(found: re.Match[str]) -> str:
        if found[1]:
            return found[1] + with_addresses(found[2], resolve)
        if not _MAY_LOAD.search(found[0]):
            return found[0]
        return _ATTRIBUTE.sub(lambda pair: attribute(pair, found[3].lower()), found[0])

    return _STYLE_OR_TAG.sub(tag, markup)
