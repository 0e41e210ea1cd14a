"""Turns a part of an expression's syntax tree back into text."""

from __future__ import annotations

from jinja2 import nodes

SIGNS = {"eq": "==", "ne": "!=", "lt": "<", "lteq": "<=", "gt": ">", "gteq": ">=", "in": "in"}
SIGNS["notin"] = "not in"

# How tightly each construct binds, in Jinja's grammar.
_CHOICE, _NOT, _COMPARE, _CONCAT, _FILTER, _SIGN, _ATOM = 0, 3, 4, 6, 9, 10, 11
_BINARY = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 7, "/": 7, "//": 7, "%": 7, "**": 8}


def as_text(node: nodes.Node, within: int = 0) -> str:
    text, binding = _spelt(node)
    return f"({text})" if binding < within else text


def _spelt(node: nodes.Node) -> tuple[str, int]:
    match node:
        case nodes.BinExpr():
            binding = _BINARY[node.operator]
            return (
                f"{as_text(node.left, binding)} {node.operator} {as_text(node.right, binding + 1)}",
                binding,
            )
        case nodes.Not():
            return f"not {as_text(node.node, _NOT)}", _NOT
        case nodes.UnaryExpr():
            return node.operator + as_text(node.node, _SIGN), _SIGN
        case nodes.Compare():
            rest = (f" {SIGNS[test.op]} {as_text(test.expr, _COMPARE + 1)}" for test in node.ops)
            return as_text(node.expr, _COMPARE + 1) + "".join(rest), _COMPARE
        case nodes.Concat():
            return " ~ ".join(as_text(part, _CONCAT + 1) for part in node.nodes), _CONCAT
        case nodes.CondExpr():
            other = f" else {as_text(node.expr2)}" if node.expr2 else ""
            return f"{as_text(node.expr1, 1)} if {as_text(node.test, 1)}{other}", _CHOICE
        case nodes.Filter() | nodes.Test() if node.node:
            arguments = _arguments(node)
            joint = " | " if isinstance(node, nodes.Filter) else " is "
            subject = as_text(node.node, _SIGN if isinstance(node.node, nodes.Test) else _FILTER)
            return subject + joint + node.name + (f"({arguments})" if arguments else ""), _FILTER
    return _atom(node), _ATOM


def _atom(node: nodes.Node) -> str:
    match node:
        case nodes.Name():
            return node.name
        case nodes.Const():
            return repr(node.value) if isinstance(node.value, str) else repr(node.value).lower()
        case nodes.Call():
            return f"{as_text(node.node, _ATOM)}({_arguments(node)})"
        case nodes.Getattr():
            return f"{as_text(node.node, _ATOM)}.{node.attr}"
        case nodes.Getitem():
            return f"{as_text(node.node, _ATOM)}[{as_text(node.arg)}]"
        case nodes.Slice():
            ends = [node.start, node.stop, *([node.step] if node.step else [])]
            return ":".join(as_text(end) if end else "" for end in ends)
        case nodes.Dict():
            return "{" + ", ".join(f"{as_text(pair.key)}: {as_text(pair.value)}" for pair in node.items) + "}"
    return "[" + ", ".join(map(as_text, node.iter_child_nodes())) + "]"


def _arguments(node: nodes.Call | nodes.Filter | nodes.Test) -> str:
    given = [*map(as_text, node.args), *(f"{pair.key}={as_text(pair.value)}" for pair in node.kwargs)]
    spread = (("*", node.dyn_args), ("**", node.dyn_kwargs))
    return ", ".join([*given, *(stars + as_text(rest) for stars, rest in spread if rest)])
