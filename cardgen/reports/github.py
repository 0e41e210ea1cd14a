"""Turns problems into the workflow commands with which GitHub Actions annotates a pull request."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen.checks.checked import Checked, faults_of
from cardgen.problems import Problem
from cardgen.reports.repository import repository_path
from cardgen.support.safe_text import printable


def github_annotations(results: Sequence[Checked]) -> str:
    return "".join(map(_annotation, faults_of(results)))


def _annotation(problem: Problem) -> str:
    file = _escaped(repository_path(problem.file).as_posix()).replace(":", "%3A").replace(",", "%2C")
    place = f"file={file},line={max(problem.line, 1)},col={max(problem.column, 1)}"
    message = _escaped(problem.message) + (f"%0Ahint: {_escaped(problem.hint)}" if problem.hint else "")
    return f"::{problem.level} {place},title={problem.rule}::{message}\n"


def _escaped(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
