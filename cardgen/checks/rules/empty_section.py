"""A section of the rules should have text, a summary or sections of its own.

```yaml
cards: [{name: Hero}]
rules:
  - title: Winning  # warning: the section 'Winning' is empty
```
"""

from __future__ import annotations

from collections.abc import Iterator

from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.problems import Problem, quoted


def check(subject: DeckToCheck) -> Iterator[Problem]:
    for section in subject.deck.sections():
        empty = not (section.text.strip() or section.summary.strip() or section.sections)
        if empty and not subject.has_fault_under(section.position):
            message = f"the section {quoted(section.title)} is empty"
            yield Problem("empty-section", message, section.position, "give it `text`, or remove it")
