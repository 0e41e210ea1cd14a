"""Turns checked decks into the report of `cardgen check`, in each of its formats."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen.checks.checked import Checked
from cardgen.problems import Problem
from cardgen.reports.breakdown import (
    breakdown_record,
    breakdown_text,
    checks_line,
    closing_line,
    verdict_line,
)
from cardgen.reports.github import github_annotations
from cardgen.reports.problem_text import problem_text
from cardgen.support.safe_text import json_text

FORMATS = ("text", "json", "github", "sarif", "junit")


def check_report(results: Sequence[Checked], form: str = "text", strict: bool = False) -> str:
    if form == "json":
        return _json(results, strict)
    if form == "sarif":
        from cardgen.reports.sarif import sarif

        return sarif(results)
    if form == "junit":
        from cardgen.reports.junit import junit

        return junit(results, strict)
    parts = [_deck_text(checked, strict) for checked in results]
    text = "\n".join([*parts, closing_line(results, strict)] if len(results) > 1 else parts)
    # GitHub shows only the first ten annotations of a level, so the log has the whole report too.
    return github_annotations(results) + text if form == "github" else text


def _deck_text(checked: Checked, strict: bool) -> str:
    notes = problem_text(problem for problem in checked.problems if problem.level == "note")
    breakdown = breakdown_text(checked.deck.original or checked.deck) if checked.deck else ""
    middle = "".join(f"{part}\n" for part in (notes, breakdown) if part)
    return problem_text(checked.faults) + middle + checks_line(checked) + verdict_line(checked, strict)


def _json(results: Sequence[Checked], strict: bool) -> str:
    # Decks that extend one file share its problems.
    problems = dict.fromkeys(problem for checked in results for problem in checked.problems)
    report = {
        "ok": all(checked.passes(strict) for checked in results),
        "problems": [_record(problem) for problem in problems if problem.level != "note"],
        "notes": [_record(problem) for problem in problems if problem.level == "note"],
        "decks": [_deck_record(checked) for checked in results],
    }
    return json_text(report)


def _deck_record(checked: Checked) -> dict[str, object]:
    if (deck := checked.deck) is None:
        return {"file": str(checked.path), "composition": None, "checks": []}
    checks = []
    for run in checked.runs:
        file, line, _ = deck.where("checks", run.index)
        checks.append({"file": file, "line": line, "ran": run.ran, "cards": sum(c.count for c in run.cards)})
    return {"file": str(checked.path), "composition": breakdown_record(deck), "checks": checks}


def _record(problem: Problem) -> dict[str, object]:
    keys = ("file", "line", "column", "level", "rule", "message", "hint")
    return {key: getattr(problem, key) for key in keys}
