"""The operators, filters and methods that expressions and templates may use, each within the budget."""

from __future__ import annotations

import functools
import operator
import re
from collections.abc import Callable, Iterable, Iterator
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from jinja2 import Undefined, pass_eval_context
from jinja2.filters import FILTERS as JINJA_FILTERS
from jinja2.nodes import EvalContext
from markupsafe import Markup

from cardgen import limits
from cardgen.model.expressions.budget import OverLimit, allow, spend, weight
from cardgen.model.expressions.matching import matching
from cardgen.model.typed import Flag, Value, is_number, shown
from cardgen.problems import Mistake, quoted

ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
}
_ORDER = {"lt": operator.lt, "lteq": operator.le, "gt": operator.gt, "gteq": operator.ge}

TEXT_METHODS = frozenset(
    {"capitalize", "count", "endswith", "isalpha", "isdigit", "join", "lower", "lstrip", "replace"}
    | {"rstrip", "split", "splitlines", "startswith", "strip", "title", "upper"}
)
_FILTERS = (
    *("abs", "batch", "capitalize", "center", "count", "dictsort", "e", "escape", "first", "float"),
    *("format", "groupby", "int", "items", "join", "last", "length", "list", "lower", "map", "max", "min"),
    *("reject", "rejectattr", "replace", "reverse", "safe", "select", "selectattr", "slice", "sort"),
    *("string", "striptags", "sum", "title", "trim", "truncate", "unique", "upper", "wordcount"),
)
_ON_TEXT = {"capitalize", "center", "e", "escape", "lower", "replace", "safe", "string", "striptags"}
_ON_TEXT |= {"title", "trim", "truncate", "upper", "wordcount"}


def defined(value: Value) -> Value:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    return value


def described(value: Value) -> str:
    return "none" if value is None else shown(value) if is_number(value) else quoted(shown(value))


def arithmetic(sign: str, left: Value, right: Value) -> Value:
    spend()
    defined(left), defined(right)
    if isinstance(left, int) and isinstance(right, int):
        bits = left.bit_length() + right.bit_length()
        if sign == "**" and abs(left) > 1 and right > 0:
            bits = left.bit_length() * right
        if bits > limits.NUMBER_BITS:
            raise OverLimit(f"this makes a number over the limit of {limits.NUMBER_BITS} bits")
    elif sign == "*":
        for repeated, times in ((left, right), (right, left)):
            if isinstance(repeated, str | list | tuple) and isinstance(times, int):
                allow(max(weight(repeated), 1) * max(times, 0))
    elif sign == "%" and isinstance(left, str):
        _allow_format(left, right)
    elif sign == "+":
        allow(weight(left) + weight(right))
        if isinstance(left, list | tuple) and isinstance(right, list | tuple):
            return [*left, *right]
    try:
        result = ARITHMETIC[sign](left, right)
    except TypeError:
        lacking = left is None or right is None
        hint = "a field that a card lacks is none: write `(value or 0)`" if lacking else "join text with ~"
        raise Mistake(f"cannot work out {described(left)} {sign} {described(right)}", hint) from None
    if isinstance(result, complex):
        raise Mistake(f"{described(left)} {sign} {described(right)} is not a real number")
    return result


def _allow_format(pattern: str, arguments: Value) -> None:
    if re.search(r"%(\([^)]{0,200}\))?[-+ #0]{0,200}(\d{0,3}\.)?(\d{4}|\*)", pattern):
        raise OverLimit("this format is over the limit of 999 characters for one field")
    allow(len(pattern) + pattern.count("%") * (1000 + weight(arguments)))


def compare(left: Value, *rest: Value) -> bool:
    """A chain such as `1 <= value <= 5`, given as a first value and then names and values in turn."""
    for name, right in zip(rest[::2], rest[1::2], strict=True):
        if not _holds(name, defined(left), defined(right)):
            return False
        left = right
    return True


def _holds(name: str, left: Value, right: Value) -> bool:
    if isinstance(right, list | tuple | range | dict):
        allow(weight(right))
    else:
        spend(1 + len(right) / 500 if isinstance(right, str) else 1)
    if isinstance(left, float) or isinstance(right, float):
        # 0.1 + 0.2 is meant to equal 0.3.
        left, right = (float(f"{v:.12g}") if type(v) is float else v for v in (left, right))
    if name in ("eq", "ne"):
        if isinstance(left, list | tuple) and isinstance(right, list | tuple):
            left, right = list(left), list(right)
        return bool(left == right) == (name == "eq")
    if name in ("in", "notin"):
        if isinstance(right, str):
            return (left is not None and shown(left) in right) == (name == "in")
        return (right is not None and left in right) == (name == "in")
    if left is None or right is None:
        return False
    try:
        return bool(_ORDER[name](left, right))
    except TypeError:
        hint = "test it first, as in `value is number and value > 3`"
        raise Mistake(f"cannot compare {described(left)} with {described(right)}", hint) from None


@pass_eval_context
def concatenate(context: EvalContext, parts: list[Value]) -> str:
    texts = [part if isinstance(part, Markup) else shown(defined(part)) for part in parts]
    allow(sum(map(len, texts)))
    return (Markup() if context.autoescape else "").join(texts)


def counted(items: Iterable[Value] | None, cost: int) -> Iterator[Value]:
    for item in items or ():
        spend(cost)
        yield item


def sized(value: Value) -> Value:
    allow(weight(value))
    return value


def allow_call(name: str, subject: Value, arguments: Iterable[Value]) -> None:
    """Pays for a filter or method before it runs, by the most that it could build."""
    given = list(arguments)
    extra = sum(map(weight, given))
    if name in ("replace", "join"):
        # Either side may be what is repeated: `parts | join(glue)` and `glue.join(parts)`.
        pieces = len(subject) if isinstance(subject, str | list | tuple | range | dict) else 1
        if name == "replace" and isinstance(subject, str) and given and given[0]:
            pieces = subject.count(shown(given[0]))
        allow(weight(subject) + (pieces + 1) * extra)
    elif name == "format":
        _allow_format(shown(subject), given)
    elif name in ("batch", "slice", "center"):
        allow(weight(subject) + sum(abs(n) for n in given if is_number(n)) * extra)
    elif name in ("select", "reject", "selectattr", "rejectattr"):
        allow(weight(subject) + extra)
        spend(weight(subject) * extra / 10_000)  # a test such as `in` runs through its list for every item
    elif name == "sum" and any(isinstance(start, list | tuple) for start in given):
        raise Mistake("`sum` adds numbers, not lists", "join lists with +")
    else:
        allow(weight(subject) + extra)


def _bounded(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    first = 1 if hasattr(function, "jinja_pass_arg") else 0

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        subject = defined(args[first])
        if not isinstance(subject, str) and (name in _ON_TEXT or (name == "length" and is_number(subject))):
            subject = shown(subject)
        elif subject is None and name not in ("int", "float", "abs"):
            subject = ()
        allow_call(name, subject, [*args[first + 1 :], *kwargs.values()])
        result = function(*args[:first], subject, *args[first + 1 :], **kwargs)
        return sized(list(result) if isinstance(result, Iterator) else result)

    return call


def _round(value: Value, precision: int = 0, method: str = "common") -> Value:
    """Rounds a number. Halves round up, as players expect, and not to the even number as Python has it."""
    if abs(precision) > 15:
        raise OverLimit("this rounds past the limit of 15 places")
    modes = {"common": ROUND_HALF_UP, "ceil": "ROUND_CEILING", "floor": "ROUND_FLOOR"}
    if not is_number(defined(value)) or method not in modes:
        raise Mistake(f"cannot round {described(value)} this way", "round a number by common, ceil or floor")
    exact = Decimal(f"{float(value):.14g}").scaleb(precision)
    rounded = exact.to_integral_value(modes[method]).scaleb(-precision)
    return float(rounded) if precision > 0 else int(rounded)


def _divisible(value: Value, by: Value) -> bool:
    """Tests whether a value divides evenly.

    A field that a card lacks, or holds text in, is neither even nor odd.
    """
    return is_number(defined(value)) and arithmetic("%", value, by) == 0


def _default(value: Value, fallback: Value = "", boolean: bool = False) -> Value:
    return fallback if isinstance(value, Undefined) or value is None or (boolean and not value) else value


def _percent(chance: Value, precision: int = 0) -> str:
    return f"{shown(_round(arithmetic('*', chance, 100), precision))}%"


def _signed(value: Value) -> str:
    return f"+{shown(value + 0)}" if is_number(defined(value)) and value > 0 else shown(value)


def bounded_range(*bounds: int) -> range:
    numbers = range(*bounds)
    if numbers[limits.STEPS :]:
        raise OverLimit(f"this range is over the limit of {limits.STEPS:,} steps of work")
    return numbers


FILTERS: dict[str, Callable[..., Any]] = {name: _bounded(name, JINJA_FILTERS[name]) for name in _FILTERS}
TESTS: dict[str, Callable[..., bool]] = {
    "divisibleby": _divisible,
    "matching": lambda value, pattern=None: matching(defined(value), defined(pattern)),
    "even": lambda value: _divisible(value, 2),
    "odd": lambda value: _divisible(value, 1) and not _divisible(value, 2),
    "true": lambda value: isinstance(defined(value), bool | Flag) and bool(value),
    "false": lambda value: isinstance(defined(value), bool | Flag) and not value,
}
FILTERS |= {"round": _round, "default": _default, "d": _default, "percent": _percent, "signed": _signed}
