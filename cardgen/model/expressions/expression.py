"""Turns the text of an expression, or text with `{{ }}` in it, into something that can be run."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, KeysView
from functools import lru_cache
from typing import Any, TypeVar

from jinja2 import nodes
from jinja2.parser import Parser

from cardgen.model.expressions.budget import OverLimit
from cardgen.model.expressions.operations import defined
from cardgen.model.expressions.sandbox import Sandbox, guarded
from cardgen.model.typed import Value
from cardgen.problems import Mistake, quoted

# Called names get this prefix, so that a card field named `total` leaves the function `total()` usable.
CALLED = "_call_"
_LONGEST = 5_000
_FACTOR = "factor__"
_STANDS_FOR_NUMBER = re.compile(r"[-+]?[A-Za-z?*]|[-–—]|[^{}\d]{0,20}\d[^{}]{0,20}")
_SANDBOX = Sandbox()
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[{}]""", re.DOTALL)

_STRAY = {
    "&": "write `and` for &&",
    "!": "write `not` for !, and != for 'differs from'",
    "?": "write a choice as `a if test else b`",
    "^": "write a power as **",
    "≥": "write it as >=",
    "≤": "write it as <=",
    "×": "multiply with *",
    **dict.fromkeys("“”‘’", "use straight quotes, as in 'attack'"),
    **dict.fromkeys("'\"", "close the quote"),
}

T = TypeVar("T")


class _Names:
    """The least that Jinja asks of a mapping, so that names are found only when they are used."""

    def __init__(self, find: Callable[[str], Value]) -> None:
        self.find = find

    def __contains__(self, name: str) -> bool:
        return True

    def __getitem__(self, name: str) -> Value:
        return _factor if name == _FACTOR else self.find(name)

    def __iter__(self) -> Iterator[str]:
        return iter(())

    def keys(self) -> tuple[str, ...]:
        return ()


def parse(text: str) -> nodes.Expr:
    """A fresh syntax tree. Raises Mistake."""
    if len(text) > _LONGEST:
        raise OverLimit(f"this expression is over the limit of {_LONGEST:,} characters", "use formulas")
    if not text.strip():
        raise Mistake("this expression is empty", "fill it in, or remove it")
    if text.lstrip().startswith("{{"):
        raise Mistake(f"{quoted(text)} is already an expression here", "leave out the {{ }}")
    try:
        with guarded():
            parser = Parser(_SANDBOX, text, state="variable")
            tree = parser.parse_expression()
            if not parser.stream.eos:
                extra = parser.stream.current.value
                hint = "compare with ==" if extra == "=" else "check its brackets, quotes and operators"
                raise Mistake(f"unexpected {quoted(extra)}", hint)
    except Mistake as mistake:
        message, hint = _in_plain_words(text, mistake)
        mistake.message, mistake.hint = f"cannot read {quoted(text)}: {message}", hint
        raise
    return tree


def _in_plain_words(text: str, mistake: Mistake) -> tuple[str, str]:
    """Rewords a syntax error. Jinja speaks of templates and tokens, which a designer has not written."""
    if "end of template" in mistake.message:
        if re.search(r"\d\s*%\s*$", text):
            return "% is not a percent sign here", "a chance runs from 0 to 1, so write 50% as 0.5"
        return "it ends too soon", "finish it, and close its brackets"
    if stray := re.match(r"""unexpected char ['"](.)['"] at""", mistake.message):
        return f"unexpected {stray[1]}", _STRAY.get(stray[1], mistake.hint)
    return mistake.message, "write `or` for ||" if "||" in text else mistake.hint


class Expression:
    def __init__(self, tree: nodes.Expr) -> None:
        """Compiles a syntax tree. Takes the tree over: compiling rewrites it."""
        whole = nodes.Template([nodes.Assign(nodes.Name("result_", "store"), tree)]).set_lineno(1)
        self.size = sum(1 for _ in whole.find_all(nodes.Node))
        calls = []
        for call in whole.find_all(nodes.Call):
            if isinstance(call.node, nodes.Name):
                calls.append(call.node.name)
                call.node.name = CALLED + call.node.name
        loaded = (node.name for node in whole.find_all(nodes.Name) if node.ctx == "load")
        self.calls = _in_order(calls)
        self.names = _in_order(name for name in loaded if not name.startswith(CALLED))
        self.card_fields = _in_order(n.attr for n in whole.find_all(nodes.Getattr) if _is_card(n.node))
        self.compared = list(_compared(whole))
        self.parts = _in_order(
            (n.node.name, n.attr) for n in whole.find_all(nodes.Getattr) if isinstance(n.node, nodes.Name)
        )
        for product in list(whole.find_all(nodes.Mul)):
            product.left, product.right = _as_factor(product.left), _as_factor(product.right)
        with guarded():
            self._template = _SANDBOX.from_string(whole)  # type: ignore[arg-type]

    def run(self, find: Callable[[str], Value]) -> Value:
        """Works out the expression's value. `find` gives the value of a name. Raises Mistake."""
        with guarded():
            names: Any = _Names(find)
            context = self._template.new_context(names, shared=True)
            for _ in self._template.root_render_func(context):
                pass
            return defined(context.vars["result_"])


def _as_factor(node: nodes.Expr) -> nodes.Expr:
    if not isinstance(node, nodes.Name | nodes.Getattr | nodes.Getitem | nodes.Call | nodes.Or):
        return node
    return nodes.Call(nodes.Name(_FACTOR, "load", lineno=1), [node], [], None, None, lineno=1)


def _factor(value: Value) -> Value:
    """Checks one side of a multiplication.

    `'{coin}' * cost` repeats text on purpose, but `value * 2` must not print XX for a value of X.
    """
    if isinstance(value, str) and _STANDS_FOR_NUMBER.fullmatch(value):
        hint = (
            "test it first, as in `value * 2 if value is number else value`; "
            "`| int` makes a number of digits, and `| string` lets text repeat"
        )
        raise Mistake(f"cannot multiply {quoted(value)}, which is text", hint)
    return value


def _in_order(names: Iterable[T]) -> KeysView[T]:
    """A set that keeps its order, so that of two slips every run reports the same one."""
    return dict.fromkeys(names).keys()


def _is_card(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Name) and node.name == "card"


def _compared(tree: nodes.Node) -> Iterator[tuple[str, str]]:
    """Each name that is tested against a word, such as ("type", "attack")."""
    for node in tree.find_all(nodes.Compare):
        test = node.ops[0]
        for one, other in ((node.expr, test.expr), (test.expr, node.expr)):
            name = one.attr if isinstance(one, nodes.Getattr) and _is_card(one.node) else None
            name = one.name if isinstance(one, nodes.Name) else name
            words: list[nodes.Expr] = [other] if test.op in ("eq", "ne") else []
            if test.op in ("in", "notin") and isinstance(other, nodes.List | nodes.Tuple):
                words = other.items
            for word in words:
                if name and isinstance(word, nodes.Const) and isinstance(word.value, str):
                    yield name, word.value


@lru_cache(maxsize=4096)
def compiled(text: str) -> Expression:
    return Expression(parse(text))


def pieces(text: str) -> Iterator[tuple[int, str, bool]]:
    """Splits text at its `{{ }}`: each part's offset, its text, and whether it is an expression."""
    done = 0
    while (start := text.find("{{", done)) >= 0:
        yield done, text[done:start], False
        depth = 0
        for token in _TOKEN.finditer(text, start + 2):
            if token[0] == "}" and depth == 0 and text.startswith("}}", token.start()):
                yield start, text[start + 2 : token.start()].strip(), True
                done = token.start() + 2
                break
            depth += {"{": 1, "}": -1}.get(token[0], 0)
        else:
            message = f"the {{{{ in {quoted(text[start:], 30)} is never closed"
            raise Mistake(message, "end it with }}, or write {{ '{{' }} to print the braces")
    yield done, text[done:], False
