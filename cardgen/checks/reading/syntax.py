"""A deck must be well-formed YAML, and may not be written so that YAML would drop some of its text.

Most such faults are mended with quotes. Text needs them where it starts with `{`, `[`, `*` or `#`, holds
`: `, or holds a comma within `{ }`. A missing closing quote, colon or dash is reported at the line that lacks
it, and the hint shows that line mended.

```yaml
cards:
  - name: Raid
    text: Choose: draw or steal  # error
```
"""
