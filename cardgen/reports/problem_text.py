"""Turns problems into text for a person: the place and message, the line of source, and the hint."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from click import style

from cardgen.problems import Position, Problem
from cardgen.reports.excerpts import Excerpt, Excerpts
from cardgen.support.safe_text import printable, width

COLORS = {"error": "red", "warning": "yellow", "note": "cyan"}
_MOST_OF_A_RULE = 100
_LINE, _LEAD = 110, 50  # characters of source that are shown, and of those, before the caret


def problem_text(problems: Iterable[Problem]) -> str:
    """Writes problems for a terminal.

    The text holds colour codes, which `click.echo` leaves out where there is no terminal.
    """
    excerpts = Excerpts()
    seen: Counter[tuple[str, str]] = Counter()
    lines: list[str] = []
    for problem in problems:
        seen[problem.rule, problem.level] += 1
        if seen[problem.rule, problem.level] <= _MOST_OF_A_RULE:
            lines += _lines(problem, excerpts)
    for (rule, level), count in seen.items():
        if count > _MOST_OF_A_RULE:
            more = f"… and {count - _MOST_OF_A_RULE:,} more [{rule}] {level}s"
            lines += [f"{more}; `cardgen check --format json` lists them all", ""]
    return "".join(f"{line}\n" for line in lines)


def _lines(problem: Problem, excerpts: Excerpts) -> Iterator[str]:
    color = COLORS[problem.level]
    level = style(f"{problem.level}:", color, bold=True)
    message = style(printable(problem.message), bold=problem.level != "note")
    yield f"{printable(str(problem.position))}: {level} {message} {style(f'[{problem.rule}]', dim=True)}"
    number = f"{problem.line:>4}"
    margin = " " * len(number)
    # A problem of a whole file stands at its start, and the first line has nothing to do with it.
    whole_file = problem.position == Position(problem.file) and problem.rule in ("limit", "missing-file")
    if (
        problem.level != "note"
        and not whole_file
        and (excerpt := excerpts.at(problem.position, problem.message))
    ):
        before, marked, after = _window(excerpt)
        yield f"{style(f'{number} |', dim=True)} {before}{marked}{after}"
        if excerpt.end > excerpt.start:
            carets = style("^" * max(width(marked), 1), color, bold=True)
            yield f"{style(f'{margin} |', dim=True)} {' ' * width(before)}{carets}"
    if problem.hint:
        yield f"{margin} {style('hint:', 'cyan')} {printable(problem.hint)}"
    if problem.level != "note":
        yield ""


def _window(excerpt: Excerpt) -> tuple[str, str, str]:
    line, start = excerpt.line, excerpt.start
    first = max(0, min(start - _LEAD, len(line) - _LINE))
    last = first + _LINE
    end = min(excerpt.end, last)
    before = ("…" if first else "") + line[first:start]
    after = line[end:last] + ("…" if last < len(line) else "")
    # Each part is the start of the next, so that a command split between two of them is still seen.
    one, two, whole = (
        printable(text) for text in (before, before + line[start:end], before + line[start:end] + after)
    )
    return whole[: len(one)], whole[len(one) : len(two)], whole[len(two) :]
