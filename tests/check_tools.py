"""Checks a small deck, and compares its problems with the comments beside its faulty lines."""

import re

from cardgen.tasks.check import check

_EXPECTED = re.compile(r"  # (error|warning|note)(?: \[([a-z-]+)\])?(?:: (.*?))?(?=  # |$)")


def assert_as_commented(path, **options):
    """`# error [rule]: start of the message` expects a problem on its line. Any other problem fails.

    Only the note on where the fields go is passed over, since nearly every deck gets it.
    """
    lines = path.read_text(encoding="utf-8").splitlines()
    expected = [(n, *found) for n, line in enumerate(lines, 1) for found in _EXPECTED.findall(line)]
    problems = check(path, **options).problems
    left = list(problems)
    for line, level, rule, start in expected:
        matches = [
            p
            for p in left
            if (p.line, p.level) == (line, level) and rule in ("", p.rule) and p.message.startswith(start)
        ]
        assert matches, f"line {line}: no {level} {start!r} among {[str(p) for p in problems]}"
        left.remove(matches[0])
    assert not [str(problem) for problem in left if (problem.rule, problem.level) != ("places", "note")]
    return problems
