"""Changes one value of a YAML text, and leaves every other character as it was.

Each function gives the new text, which it has read back and compared with what was asked. Else it raises
Mistake.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from cardgen.faces.layers.reading import Steps
from cardgen.preview.design.yaml_spans import Span, as_text, spans, written
from cardgen.problems import Mistake

_GONE = "the file no longer has that place"
_COMMENT = re.compile(r"[ \t]*#.*\r?\n")


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _line_end(text: str, at: int) -> int:
    """Before the line break."""
    end = text.find("\n", at) % (len(text) + 1)
    return end - (text[end - 1 : end] == "\r" and end > at)


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _indent(text: str, at: int) -> str:
    return " " * (at - _line_start(text, at))


def _lines_after(text: str, at: int, lines: list[str]) -> str:
    end = _line_end(text, at)
    return text[:end] + "".join(_newline(text) + line for line in lines) + text[end:]


def _trail(root: Span, steps: Steps) -> list[Span]:
    """The spans along the way, as far as it leads."""
    trail = [root]
    for step in steps:
        if (at := trail[-1].index(step)) is None:
            break
        trail.append(trail[-1].items[at])
    return trail


def _checked(text: str, root: Span, steps: Steps, change: Callable[[Any], object]) -> str:
    """`change` does the same to the plain data at `steps`."""
    held = expected = root.data()
    for step in steps:
        held = held[step]
    change(held)
    if spans(text).data() != expected:
        raise Mistake("it is laid out in a way that this change would damage")
    return text


def set_value(text: str, steps: Steps, value: Any) -> str:
    trail = _trail(root := spans(text), steps)
    span, reached, rest = trail[-1], steps[: len(trail) - 1], steps[len(trail) - 1 :]
    if not steps or any(isinstance(step, int) for step in rest):
        raise Mistake(_GONE if span.kind != "alias" else f"this list is shared, as *{span.text}")
    if rest and span.kind == "alias":
        return set_value(f"{text[: span.start]}{{<<: *{span.text}}}{text[span.end :]}", steps, value)
    for step in reversed(rest):
        value = {step: value}
    if rest and span.kind == "mapping":
        new = _with_pair(text, span, str(rest[0]), value[rest[0]], span is root)
        return _checked(new, root, reached, lambda held: held.update(as_text(value)))
    if rest and (span.kind == "list" or span.text not in ("", "~", "null")):
        raise Mistake(f"`{reached[-1] if reached else ''}` is not a mapping there")
    if span.data() == as_text(value):
        return text
    if span.kind == "list" and isinstance(value, list | tuple) and len(value) == len(span.items):
        for at, item in enumerate(value):
            text = set_value(text, (*steps, at), item)
        return text
    new = _replaced(text, trail[-2], span, value)
    return _checked(new, root, reached[:-1], lambda held: held.__setitem__(reached[-1], as_text(value)))


def _colon(text: str, parent: Span, span: Span) -> int:
    """The place after the colon before a mapping's value."""
    key = next(key for key, item in zip(parent.keys, parent.items, strict=True) if item is span)
    return text.index(":", key.end) + 1


def _replaced(text: str, parent: Span, span: Span, value: Any) -> str:
    new, start = written(value, span.style), span.start
    if span.style in ("|", ">") and isinstance(value, str) and value[:1].strip():
        body = text[_line_end(text, start) : span.end]
        indent = re.search(r"\n( +)\S", body)
        if indent and (span.style == "|" or "\n" not in value) and value.replace("\n", "").isprintable():
            lines = (indent[1] + line if line else "" for line in value.rstrip("\n").split("\n"))
            return (
                text[: span.end - len(body)] + "".join(_newline(text) + x for x in lines) + text[span.end :]
            )
    if span.kind in ("list", "mapping") and not span.style and parent.kind == "mapping":
        start = span.anchor[0] + len(span.anchor[1]) + 1 if span.anchor else _colon(text, parent, span)
        comment = text[start : _line_end(text, start)]
        return f"{text[:start]} {new}{comment}{text[_line_end(text, span.end) :]}"
    if start == span.end:
        before = text[:start].rstrip(" ")
        is_bare = parent.kind == "mapping" and parent.style and not before.endswith(":")
        return f"{before}{':' * bool(is_bare)} {new}{text[start:]}"
    return text[:start] + new + text[span.end :]


def _with_pair(text: str, span: Span, key: str, value: Any, is_root: bool) -> str:
    pair = f"{written(key)}: {written(value)}"
    if span.style:
        at = span.items[-1].end if span.items else span.start + 1
        return text[:at] + ", " * bool(span.items) + pair + text[at:]
    indent, after = _indent(text, span.keys[0].first), span.items[-1]
    lines = [indent + pair]
    if is_root:
        # Among the settings at the top, and not under a long list of cards.
        leading = next((at for at, item in enumerate(span.items) if item.kind != "scalar"), len(span.items))
        after = span.items[leading - 1]
        if isinstance(value, dict) and all(isinstance(item, dict) for item in value.values()):
            lines = [
                f"{indent}{written(key)}:",
                *(f"{indent}  {written(k)}: {written(v)}" for k, v in value.items()),
            ]
    elif span.keys[-1].text == "group" and len(span.items) > 1:
        after = span.items[-2]  # a group's own keys stand before its layers
    return _lines_after(text, after.end, lines)


def remove(text: str, steps: Steps) -> str:
    """A key that is not there is no fault."""
    trail = _trail(root := spans(text), steps)
    if not steps or len(trail) <= len(steps):
        if not steps or isinstance(steps[-1], int):
            raise Mistake(_GONE)
        return text
    parent, span = trail[-2:]
    at = next(at for at, item in enumerate(parent.items) if item is span)
    firsts = [each.first for each in parent.keys or parent.items]
    if parent.style:
        last = at == len(firsts) - 1
        start = parent.items[at - 1].end if last and at else firsts[at]
        new = text[:start] + text[(span.end if at else parent.end - 1) if last else firsts[at + 1] :]
    else:
        first = firsts[at] if parent.keys else _dash(text, span)
        start, end = _line_start(text, first), _line_end(text, span.end)
        if text[start:first].strip():  # it shares its line with a dash
            follows = len(firsts) > 1 and not text[end : firsts[1]].strip()
            new = text[:first] + (text[firsts[1] :] if follows else "{}" * (len(firsts) == 1) + text[end:])
        else:
            new = (
                text[: max(start - len(_newline(text)), 0)] + text[end + len(_newline(text)) * (not start) :]
            )
            if len(firsts) == 1 and len(trail) > 2 and trail[-3].keys:
                colon = (
                    parent.anchor[0] + len(parent.anchor[1]) + 1
                    if parent.anchor
                    else _colon(text, trail[-3], parent)
                )
                new = f"{new[:colon]} {'{}' if parent.keys else '[]'}{new[colon:]}"
    return _checked(new, root, steps[:-1], lambda held: held.pop(steps[-1]))


def _dash(text: str, item: Span) -> int:
    return list(re.finditer(r"(?m)^ *(-)(?=\s|\Z)", text[: item.first + 1]))[-1].start(1)


def _list_at(text: str, steps: Steps) -> tuple[Span, list[Span]]:
    trail = _trail(root := spans(text), steps)
    if len(trail) <= len(steps) or trail[-1].kind in ("alias", "mapping") or trail[-1].text:
        raise Mistake(_GONE if trail[-1].kind != "alias" else f"this list is shared, as *{trail[-1].text}")
    return root, trail


def insert(text: str, steps: Steps, at: int, value: Any) -> str:
    """Puts an item before the one at this index of the list at `steps`."""
    if len(_trail(spans(text), steps)) == len(steps):
        text = set_value(text, steps, [])
    root, trail = _list_at(text, steps)
    span, at = trail[-1], min(max(at, 0), len(trail[-1].items))
    if not span.items:
        new, parent = _replaced(text, trail[-2], span, [value]), trail[-2]
        if not parent.style and parent.keys and not span.anchor:
            colon, indent = _colon(text, parent, span), _indent(text, parent.keys[0].first)
            new = _lines_after(text[:colon] + text[span.end :], colon, [f"{indent}  - {written(value)}"])
        return _checked(new, root, steps[:-1], lambda held: held.update({steps[-1]: [as_text(value)]}))
    new = _with_item(text, span, at, written(value) if span.style else None, f"- {written(value)}")
    return _checked(new, root, steps, lambda held: held.insert(at, as_text(value)))


def _with_item(text: str, span: Span, at: int, inline: str | None, lines: str) -> str:
    if inline is not None:
        if at:
            return f"{text[: span.items[at - 1].end]}, {inline}{text[span.items[at - 1].end :]}"
        return f"{text[: span.items[0].first]}{inline}, {text[span.items[0].first :]}"
    lines = _indent(text, _dash(text, span.items[0])) + lines
    if at:
        return _lines_after(text, span.items[at - 1].end, [lines])
    start = _chunk(text, span, 0)[0]
    return text[:start] + lines + _newline(text) + text[start:]


def _chunk(text: str, span: Span, at: int) -> tuple[int, int]:
    """An item's lines, with the comments right above it. In brackets, only the item."""
    item = span.items[at]
    if span.style:
        return item.first, item.end
    start, floor = _line_start(text, _dash(text, item)), span.items[at - 1].end if at else 0
    while start > floor and (above := _line_start(text, start - 1)) >= floor and _COMMENT.match(text, above):
        start = above
    return start, _line_end(text, item.end)


def move(text: str, steps: Steps, to: int) -> str:
    """Moves the item at `steps` to this index of its list."""
    root, trail = _list_at(text, steps[:-1])
    span, at = trail[-1], trail[-1].index(steps[-1])
    if at is None or span.index(to) is None:
        raise Mistake(_GONE)
    chunks = [_chunk(text, span, number) for number in range(len(span.items))]
    order = [text[start:end] for start, end in chunks]
    order.insert(to, order.pop(at))
    for (start, end), chunk in reversed(list(zip(chunks, order, strict=True))):
        text = text[:start] + chunk + text[end:]
    return _checked(text, root, steps[:-1], lambda held: held.insert(to, held.pop(at)))


def copy(text: str, steps: Steps) -> str:
    """Writes the item at `steps` again, right after itself."""
    root, trail = _list_at(text, steps[:-1])
    span, at = trail[-1], trail[-1].index(steps[-1])
    if at is None:
        raise Mistake(_GONE)
    item = span.items[at]
    start = item.first if span.style else _dash(text, item)
    again = text[start : item.end]
    for place, name in sorted((each.anchor for _, each in item.walk() if each.anchor), reverse=True):
        again = again[: place - start] + again[place - start + len(name) + 1 :].removeprefix(" ")
    new = _with_item(text, span, at + 1, again if span.style else None, again)
    return _checked(new, root, steps[:-1], lambda held: held.insert(at, held[at]))
