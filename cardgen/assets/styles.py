"""Rewrites CSS: the files that it names, and its selectors so that they reach only cards."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from cardgen import limits
from cardgen.problems import Mistake

_MAY_LOAD = re.compile(r"url|image|@import|\\|fixed|<", re.IGNORECASE)
_GROUPS = ("media", "supports", "layer", "container")


@dataclass(frozen=True)
class StyleSheet:
    file: str
    css: str


def _quoted_url(address: str) -> str:
    return "url(" + re.sub(r"[^\w/#.:;,+=%-]", lambda found: f"\\{ord(found[0]):x} ", address) + ")"


def _address(token: Any) -> str | None:
    if token.type in ("url", "string"):
        return str(token.value)
    if token.type == "function" and token.lower_name == "url":
        return next((str(part.value) for part in token.arguments if part.type == "string"), "")
    return None


def with_addresses(
    css: str,
    resolve: Callable[[str], str],
    imported: Callable[[str], None] | None = None,
    failed: Callable[[Mistake, int], None] | None = None,
) -> str:
    """Rewrites the addresses in CSS.

    Each `url()` goes through `resolve`, and each `@import` goes to `imported` and is taken out.

    Lines keep their numbers. A Mistake goes to `failed` with its line, where that is given.
    """
    if not _MAY_LOAD.search(css):
        return css
    import tinycss2

    def attempt(action: Callable[[str], Any], address: str, line: int) -> Any:
        try:
            return action(address)
        except Mistake as mistake:
            if failed is None:
                raise
            return failed(mistake, line)

    def refuse(address: str) -> None:
        resolve(address)
        raise Mistake("@import works only in a style sheet", "name the file under `css`", "css")

    def written(tokens: list[Any], depth: int, strings_load: bool = False) -> Iterator[str]:
        if depth > limits.NESTING:
            raise Mistake(f"this CSS nests past the limit of {limits.NESTING} levels", "flatten it", "limit")
        importing, last = False, ""
        for token in tokens:
            address = _address(token) if importing or strings_load or token.type != "string" else None
            if token.type == "at-keyword" and token.lower_value == "import":
                importing = True
            elif importing:
                if address is not None:
                    attempt(imported or refuse, address, token.source_line)
                importing = token != ";"
                yield "\n" * token.serialize().count("\n")
            elif address is not None:
                if not address.startswith(("#", "data:")):
                    address = attempt(resolve, address, token.source_line) if address else None
                yield _quoted_url(address) if address else "none"
            elif token.type == "function":
                inner = written(token.arguments, depth + 1, "image" in token.lower_name)
                yield f"{tinycss2.serialize_identifier(token.name)}({''.join(inner)})"
            elif token.type.endswith("block"):
                yield token.type[0] + "".join(written(token.content, depth + 1)) + token.type[1]
            elif token.type == "ident":
                # A fixed box would be repeated on every face of its batch.
                yield "absolute" if (last, token.lower_value) == ("position", "fixed") else token.serialize()
                last = token.lower_value
            elif token.type == "comment":
                yield "\n" * token.value.count("\n") or " "
            elif token.type != "error":
                # No text in a style sheet may close the <style> that holds it.
                yield token.serialize().replace("<", "\\3c ")

    return "".join(written(tinycss2.parse_component_value_list(css), 0))


def scoped(css: str, scope: str) -> str:
    """The same rules, reaching only the element `scope` and what it holds, with unchanged specificity."""
    import tinycss2

    where = f":where({scope})"
    rules = []
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            selectors = ", ".join(_scoped_selectors(rule.prelude, where))
            rules.append(f"{selectors} {{{tinycss2.serialize(rule.content)}}}")
        elif rule.type == "at-rule" and rule.lower_at_keyword in _GROUPS and rule.content is not None:
            # Faces are laid out for print, also where they are shown on a screen.
            query = tinycss2.serialize(rule.prelude)
            query = re.sub(r"\bprint\b", "all", re.sub(r"\bscreen\b", "speech", query))
            inner = scoped(tinycss2.serialize(rule.content), scope)
            rules.append(f"@{rule.lower_at_keyword}{query}{{{inner}}}")
        elif rule.type == "at-rule" and rule.lower_at_keyword != "page":
            rules.append(rule.serialize())
    return "\n".join(rules).replace("<", "\\3c ")  # nothing may close the <style> that holds it


def _scoped_selectors(prelude: list[Any], where: str) -> Iterator[str]:
    selectors = [""]
    for token in prelude:
        if token == ",":
            selectors.append("")
        else:
            selectors[-1] += token.serialize()
    for selector in map(str.strip, selectors):
        page = re.match(r"(?:(?::root|html|body)(?![\w-])[\s>]*)+", selector)
        selector = selector[page.end() :] if page else selector
        tag = re.match(r"\*|[\w-]*", selector)
        end = tag.end() if tag else 0
        if not selector.startswith(".cg-"):  # a theme's own boxes are never the card itself
            yield selector[:end] + where + selector[end:]
        if selector and not re.match(r"\.card(?![\w-])", selector):
            yield f"{where} {selector}"
