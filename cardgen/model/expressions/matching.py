"""The `matching` test. RE2 runs it, whose work grows only in step with the text, whatever the pattern."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from cardgen.model.expressions.budget import OverLimit, spend
from cardgen.model.typed import Value, shown
from cardgen.problems import Mistake, quoted

_LONGEST = 1_000
_MEMORY = 2 << 20
_WORK_A_STEP = 2_000  # characters of text times instructions of the pattern
_PIECE = re.compile(r"\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]", re.DOTALL)
_LETTERS = r"\pL\pN_"


def matching(value: Value, pattern: Value) -> bool:
    """Whether the pattern is found anywhere in the value, or in any item of a list."""
    ready = compiled_pattern(pattern)
    texts = [shown(item) for item in (value if isinstance(value, list | tuple) else [value])]
    spend(sum(1 + len(text) * ready.programsize / _WORK_A_STEP for text in texts))
    return value is not None and any(ready.search(text.rstrip("\n")) for text in texts)


def compiled_pattern(pattern: Value) -> Any:
    """Checks and compiles a designer's pattern. Raises Mistake."""
    if not isinstance(pattern, str):
        raise Mistake("`matching` needs a pattern in quotes", "write it as in text is matching('[.!]$')")
    if len(pattern) > _LONGEST:
        raise OverLimit(f"this pattern is over the limit of {_LONGEST:,} characters")
    return _compiled(str(pattern))


@lru_cache(maxsize=64)
def _compiled(pattern: str) -> Any:
    import re2

    options = re2.Options()
    options.log_errors, options.max_mem, options.never_capture = False, _MEMORY, True
    # In an expression's quotes, \b has become a backspace.
    pattern = pattern.replace("\b", r"\b")
    try:
        ready = re2.compile(_PIECE.sub(_any_alphabet, pattern), options)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        if "too large" in reason or "repetition size" in reason:
            raise OverLimit(f"the pattern {quoted(pattern)} is over the limit of size") from None
        hint = r"to look for one of ( ) [ ] * + ? as it is, put it in square brackets, as in [(] or [+]"
        if re.search(r"\(\?<?[=!]|\\[1-9]|[\x01-\x07]", pattern):
            hint = "a pattern cannot look ahead or back; join several tests with `and` and `not`"
        message = f"cannot read the pattern {quoted(pattern)}: {reason.partition(':')[0]}"
        raise Mistake(message, hint) from None
    spend(20 + ready.programsize / 10)
    return ready


def _any_alphabet(piece: re.Match[str]) -> str:
    r"""RE2's own \w knows only a to z."""
    if piece[0].startswith("["):
        return re.sub(r"\\.", lambda escape: _LETTERS if escape[0] == r"\w" else escape[0], piece[0])
    return {r"\w": f"[{_LETTERS}]", r"\W": f"[^{_LETTERS}]"}.get(piece[0], piece[0])
