"""One piece of text should not run over another.

Lines of one paragraph are not compared, nor is text that is marked `data-decor`, is faint, or repeats the
other's words as a shadow does. In your own template, give the box a smaller width, and mark it `data-fit`.

```yaml
template: card.html
cards:
  - {name: Keeper of the Northern Light, value: 12}  # warning: 'Keeper of the Northern Light': the text
```

`card.html`:

```html
<div style="position:absolute;left:5mm;top:5mm">{{ name }}</div>
<div style="position:absolute;left:30mm;top:4mm;font-size:16pt">{{ value }}</div>
```
"""

from __future__ import annotations

from collections.abc import Iterator

from cardgen.checks.measurements import Side
from cardgen.problems import Problem, quoted


def judge(side: Side) -> Iterator[Problem]:
    if side.measured.overlap:
        one, other = side.measured.overlap
        message = f"{side.label}: the text {quoted(one, 40)} overlaps the text {quoted(other, 40)}"
        hint = "shorten one, or narrow its box and mark it `data-fit`; mark it `data-decor` if this is meant"
        yield Problem("overlap", message, side.where("text", holding=one[:12]), hint, "warning", side.card.id)
