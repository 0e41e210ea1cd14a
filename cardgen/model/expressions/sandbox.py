"""The Jinja environment behind every expression and template: no access to Python, and bounded work."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, cast

import jinja2
from jinja2 import nodes
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import SandboxedEnvironment
from jinja2.utils import Namespace
from jinja2.visitor import NodeTransformer
from markupsafe import Markup

from cardgen import limits
from cardgen.model.expressions import operations
from cardgen.model.expressions.budget import OverLimit, allow, budget, spend, weight
from cardgen.model.typed import Value, shown
from cardgen.problems import Mistake, suggest


class Record:
    """What a template or expression may look into. Only `field` answers, so a field wins over any method."""

    __slots__ = ()

    def field(self, name: str) -> Value:
        """Gives the value of a name. Raises Mistake for a name that is defined nowhere."""
        raise NotImplementedError


def _filter(name: str, node: nodes.Expr, *arguments: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(node, name, list(arguments), [], None, None, lineno=node.lineno)


class _Meter(NodeTransformer):
    """Routes the constructs that Jinja would run unwatched through the budget."""

    def visit_Compare(self, node: nodes.Compare) -> nodes.Node:
        self.generic_visit(node)
        rest: list[nodes.Expr] = [
            part for op in node.ops for part in (nodes.Const(op.op, lineno=node.lineno), op.expr)
        ]
        return _filter("_compare", node.expr, *rest)

    def visit_Concat(self, node: nodes.Concat) -> nodes.Node:
        self.generic_visit(node)
        return _filter("_concatenate", nodes.List(node.nodes, lineno=node.lineno))

    def visit_CondExpr(self, node: nodes.CondExpr) -> nodes.Node:
        node.expr2 = node.expr2 or nodes.Const(None, lineno=node.lineno)  # `'x' if y` is otherwise none
        return self.generic_visit(node)

    def visit_For(self, node: nodes.For) -> nodes.Node:
        # A turn costs as much as its body is long, since a body of plain names calls nothing that pays.
        length = sum(1 for _ in node.find_all(nodes.Node))
        self.generic_visit(node)
        cost = nodes.Const(1 + length // 20, lineno=node.lineno)
        node.iter = _filter("_counted", cast(nodes.Expr, node.iter), cost)
        return node

    def visit_TemplateData(self, node: nodes.TemplateData) -> nodes.Node:
        return _filter("_emitted", nodes.Const(node.data, lineno=node.lineno))

    def _literal(self, node: nodes.Expr) -> nodes.Node:
        self.generic_visit(node)
        return node if getattr(node, "ctx", "load") != "load" else _filter("_sized", node)

    def _slice(self, node: nodes.Getitem) -> nodes.Node:
        self.generic_visit(node)
        return _filter("_sized", node) if isinstance(node.arg, nodes.Slice) else node

    visit_List = visit_Tuple = visit_Dict = _literal
    visit_Getitem = _slice


_as_markup = lru_cache(maxsize=1024)(Markup)  # a template's own text is the same for every card


@jinja2.pass_context  # keeps Jinja from running it once while compiling, and never again
def _emitted(context: Context, text: str) -> Markup:
    allow(len(text))
    return _as_markup(text)


def _finalize(value: Value) -> Value:
    if type(value) is Markup:
        allow(len(value))
        return value
    allow(weight(operations.defined(value)))
    if callable(value) or isinstance(value, Record | Namespace):
        raise Mistake("this is not a value that can be printed", "name a field, or call the function with ()")
    return value if isinstance(value, Markup) else shown(value)


class Sandbox(SandboxedEnvironment):
    intercepted_binops = frozenset(operations.ARITHMETIC)

    def __init__(self, loader: jinja2.BaseLoader | None = None, autoescape: bool = False) -> None:
        super().__init__(
            loader=loader,
            autoescape=autoescape,
            undefined=jinja2.StrictUndefined,
            finalize=_finalize,
            optimized=False,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.filters = dict(operations.FILTERS)
        self.filters |= {
            "_compare": operations.compare,
            "_concatenate": operations.concatenate,
            "_counted": operations.counted,
            "_emitted": _emitted,
            "_sized": operations.sized,
        }
        self.tests.update(operations.TESTS)
        self.globals = {"range": operations.bounded_range, "namespace": Namespace}

    def _generate(
        self, source: nodes.Template, name: str | None, filename: str | None, defer_init: bool = False
    ) -> str:
        for used in source.find_all(nodes.Filter):
            if used.name not in self.filters or used.name.startswith("_"):
                hint = suggest(used.name, (known for known in self.filters if known[0] != "_"))
                message = f"there is no filter '{used.name}'; {hint}"
                raise jinja2.TemplateSyntaxError(message, used.lineno, name, filename)
        metered = _Meter().visit(source).set_environment(self)
        return super()._generate(metered, name, filename, defer_init)

    def _load_template(self, name: str, globals: MutableMapping[str, Any] | None) -> jinja2.Template:
        spend(10)
        return super()._load_template(name, globals)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        return operations.arithmetic(operator, left, right)

    def call(__self, __context: Context, __obj: Any, *args: Any, **kwargs: Any) -> Any:
        spend(4)
        owner = getattr(__obj, "__self__", None)
        if isinstance(owner, str):
            operations.allow_call(__obj.__name__, owner, args)
        result = super().call(__context, __obj, *args, **kwargs)
        return list(result) if isinstance(owner, dict) and __obj.__name__ != "get" else result

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is dict and attribute in obj:  # by far the commonest case
            return obj[attribute]
        if isinstance(obj, Record):
            return self._field(obj, attribute)
        if isinstance(operations.defined(obj), dict):
            if attribute not in obj and attribute in ("items", "keys", "values", "get"):
                return getattr(obj, attribute)
            return obj.get(attribute)
        if obj is None:
            return None
        if attribute in operations.TEXT_METHODS and isinstance(obj, str | int | float):
            return getattr(obj if isinstance(obj, str) else shown(obj), attribute)
        grouped = isinstance(obj, tuple) and attribute in getattr(obj, "_fields", ())
        if grouped or isinstance(obj, LoopContext | Namespace | jinja2.environment.TemplateModule):
            return super().getattr(obj, attribute)
        return self.undefined(f"{operations.described(obj)} has no part called '{attribute}'")

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(argument, str):
            return self.getattr(obj, str(argument))
        if isinstance(obj, dict):
            return obj.get(argument, obj.get(shown(argument)))
        if isinstance(obj, str | list | tuple | range) or obj is None:
            return obj[argument] if obj and -len(obj) <= argument < len(obj) else None
        return self.undefined(f"{operations.described(operations.defined(obj))} has no items")

    def _field(self, record: Record, name: str) -> Value:
        try:
            return record.field(name)
        except UnknownName as unknown:
            # An Undefined, and not an error yet, so that `is defined` and `default` can ask about it.
            hint = unknown.hint
            return self.undefined(unknown.message, exc=lambda message: UnknownName(message, hint))  # type: ignore[arg-type]


class UnknownName(Mistake):
    pass


@contextmanager
def guarded() -> Iterator[None]:
    """Runs Jinja within a budget, and turns whatever the designer's code raises into a Mistake."""
    try:
        with budget():
            yield
    except Mistake:
        raise
    except jinja2.TemplateSyntaxError as error:
        raise Mistake(str(error.message), "check its brackets, quotes and operators") from error
    except (RecursionError, MemoryError, SyntaxError) as error:
        message = f"this nests or calls itself past the limit of {limits.NESTING} levels"
        raise OverLimit(message) from error
    except ZeroDivisionError as error:
        raise Mistake("this divides by zero", "guard it with `when` or `if`") from error
    except SecurityError as error:
        raise Mistake(str(error), "templates and expressions cannot reach Python") from error
    except (
        jinja2.TemplateError,
        ArithmeticError,
        TypeError,
        ValueError,
        LookupError,
        AttributeError,
    ) as error:
        raise Mistake(
            str(error) or type(error).__name__, "check the names and values that it uses"
        ) from error
