"""Turns a deck's source values into a DeckSpec, with a placed problem for everything that does not fit."""

from __future__ import annotations

import typing
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from cardgen.model.reading.list_fields import label_plain_list
from cardgen.model.spec.deck import FORMAT, DeckSpec
from cardgen.model.spec.kinds import Part, folded_key
from cardgen.problems import DeckError, Mistake, Problem, quoted, suggest
from cardgen.source.values import Map, locate, undashed

KeyPath = Sequence[str | int]
P = TypeVar("P", bound=Part)

_MAPPING = ("a mapping", "write `key: value` pairs, indented under this key")
_LIST = ("a list", "start each item with `- `, or write [one, two]")
_EXPECTED = {"dict_type": _MAPPING, "model_type": _MAPPING, "tuple_type": _LIST, "list_type": _LIST}


def refuse_later_format(tree: Map) -> None:
    """Stops at a deck whose `format` is later than ours.

    A later format may mean anything by its keys, so nothing else is reported about it.
    """
    key = next((key for key in tree if key.lower() == "format"), "format")
    text = tree.get(key)
    if text is None:
        return
    if not (isinstance(text, str) and text.isascii() and text.isdigit() and len(text) < 10 and int(text)):
        message, hint = f"{quoted(text)} is not a format version", f"write `format: {FORMAT}`"
    elif int(text) > FORMAT:
        message = f"this deck has format {text}, and this cardgen reads up to {FORMAT}: upgrade cardgen"
        hint = "install the latest cardgen"
    else:
        return
    raise DeckError(Problem("schema", message, tree.value_position(key), hint))


def validate(tree: Map, problems: list[Problem]) -> DeckSpec:
    """Checks a deck's keys and values against DeckSpec.

    Faulty values are reported and taken out of `tree`, so that one run can go on to find the rest.
    """
    label_plain_list(tree, problems)
    report = True
    while True:
        try:
            return DeckSpec.model_validate(tree)
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        if report:
            problems.extend(_problems(DeckSpec, tree, errors))
        # What fails after the first round follows from what was taken out.
        report = False
        paths = {error["loc"][:-1] if error["type"] == "missing" else error["loc"] for error in errors}
        ordered = sorted(paths, key=lambda path: [(isinstance(s, int), s) for s in path], reverse=True)
        if not [path for path in ordered if _remove(tree, path)]:
            raise DeckError()


def validate_part(part: type[P], tree: Map) -> P:
    """Checks a mapping that DeckSpec leaves open, such as the options of `from`. Raises DeckError."""
    try:
        return part.model_validate(tree)
    except ValidationError as failure:
        raise DeckError(*_problems(part, tree, failure.errors(include_url=False))) from None


def _problems(top: type[Part], tree: Map, errors: list[ErrorDetails]) -> list[Problem]:
    return [_problem(top, tree, error) for error in errors if not _misspelt(top, error, errors)]


def _misspelt(top: type[Part], error: ErrorDetails, errors: list[ErrorDetails]) -> bool:
    """Whether a key is missing only because it stands there in another spelling."""
    return error["type"] == "missing" and any(
        other["type"] == "extra_forbidden"
        and other["loc"][:-1] == error["loc"][:-1]
        and _key_hint(top, other["loc"]) == f"did you mean {error['loc'][-1]}?"
        for other in errors[:200]
    )


def _remove(tree: Map, path: KeyPath) -> bool:
    node: Any = tree
    try:
        for step in path[:-1]:
            node = node[step]
        del node[path[-1]]
    except (LookupError, TypeError):
        return False
    return True


def _problem(top: type[Part], tree: Map, error: ErrorDetails) -> Problem:
    path = error["loc"]
    name = next((step for step in reversed(path) if isinstance(step, str)), "the deck")
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, Mistake):
        return cause.at(locate(tree, *path))
    if error["type"] == "extra_forbidden":
        position = locate(tree, *path, key=True)
        folded = folded_key(name)
        if folded in _keys_at(top, path[:-1]):
            first = locate(tree, *path[:-1], folded, key=True)
            message = f"{quoted(folded)} is given twice, on lines {first.line} and {position.line}"
            return Problem("duplicate-key", message, position, "remove one of them")
        return Problem("schema", f"unknown key {quoted(name)}", position, _key_hint(top, path))
    if error["type"] == "missing":
        return Problem("schema", f"`{name}` is missing here", locate(tree, *path), f"add `{name}: …`")
    if error["type"] in _EXPECTED:
        kind, hint = _EXPECTED[error["type"]]
        subject = f"each item of `{name}`" if isinstance(path[-1], int) else f"`{name}`"
        position, hint = (kind == "a list" and undashed(tree, *path)) or (locate(tree, *path), hint)
        return Problem("schema", f"{subject} must be {kind}", position, hint)
    return Problem("schema", f"`{name}`: {error['msg'].lower()}", locate(tree, *path), "see `cardgen schema`")


def _key_hint(top: type[Part], path: KeyPath) -> str:
    return suggest(str(path[-1]), _keys_at(top, path[:-1])) or "remove it"


def _keys_at(part: type[Part], path: KeyPath) -> list[str]:
    named = False  # the next step is a name that the designer chose, such as a pile's
    for step in path:
        fields = {field.alias or name: field for name, field in part.model_fields.items()}
        if named or not isinstance(step, str) or step not in fields:
            named = False
            continue
        annotation = fields[step].annotation
        named = typing.get_origin(annotation) is dict
        part = _part_in(annotation) or part
    return part.known_keys()


def _part_in(annotation: object) -> type[Part] | None:
    if typing.get_origin(annotation) is None and isinstance(annotation, type):
        return annotation if issubclass(annotation, Part) else None
    return next(filter(None, map(_part_in, typing.get_args(annotation))), None)
