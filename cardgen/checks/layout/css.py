"""A style sheet should hold only CSS that the renderer knows, since the rest is ignored.

WeasyPrint has no `filter`, `clip-path` or `aspect-ratio`, among others.

```yaml
css: cards.css
cards: [{name: Raid}]
```

`cards.css`:

```css
.card { filter: blur(1mm) }  /* warning: ignored `filter */
```
"""

from __future__ import annotations

import re

from cardgen.problems import Position, Problem


def ignored(report: str, file: str, lines_count: bool) -> Problem:
    """Makes the warning for CSS that was ignored.

    `report` is WeasyPrint's. Its line is the file's only where a whole style sheet was read.
    """
    place = re.search(r" at (\d+):(\d+)", report)
    position = Position(file, int(place[1]), int(place[2])) if place and lines_count else Position(file)
    message = " ".join((report.replace(place[0], "") if place else report).split()).rstrip(".")
    hint = "remove it, or get the effect another way"
    return Problem("css", message[:1].lower() + message[1:300], position, hint, "warning")
