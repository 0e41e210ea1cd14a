"""Turns the rules' docstrings into the rule reference. `python -m` on this module prints it."""

from __future__ import annotations

import sys

from cardgen.checks.catalog import RULES, Rule

_OPENING = """\
# Rule reference

<!-- From the rules' docstrings: python -m cardgen.reports.rule_reference > docs/rule-reference.md -->

Every problem ends with the id of its rule, in brackets. [Checking a deck](checking.md#levels) shows how
`lint` changes a rule's level. A rule marked *fixed* keeps its errors whatever `lint` says. The rules under
[Proofreading](#proofreading) run only with `check --proofread`, or where `lint` switches them on.

In the examples, a comment gives the level and the start of the message for its line. The tests run each one.
"""
_GROUPS = {
    "rules": "The game",
    "proofreading": "Proofreading",
    "reading": "Files and output",
    "layout": "Layout",
}


def rule_reference() -> str:
    rules = [rule for package in _GROUPS for rule in RULES.values() if rule.package == package]
    rows = [f"| [`{rule.id}`](#{rule.id}) | {_levels(rule)} | {rule.summary} |" for rule in rules]
    parts = [_OPENING.strip(), "\n".join(["| Rule | Level | What it asks |", "|---|---|---|", *rows])]
    for package, title in _GROUPS.items():
        parts.append(f"## {title}")
        parts += [f"### {rule.id}\n\n{rule.manual}" for rule in rules if rule.package == package]
    return "\n\n".join(parts) + "\n"


def _levels(rule: Rule) -> str:
    return " or ".join(rule.levels) + (", fixed" if rule.firm else "")


if __name__ == "__main__":
    sys.stdout.buffer.write(rule_reference().encode())
