"""A picture should print as its maker saw it.

A finished picture (`face`) of another shape than its card is never squashed. It is printed whole, and the
warning gives both shapes. An SVG drawing gets a warning for any part that cannot be drawn. A note says what
size and bleed a picture was read as. Here `small.png` is 100 pixels square:

```yaml
lint: {low-resolution: off}
cards:
  - {name: Raid, face: small.png}  # warning: 'Raid': 'small.png' is 100 x 100 px, another shape than
```
"""
