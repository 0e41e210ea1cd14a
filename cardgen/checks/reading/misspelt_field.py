"""A card's field should not be one slip away from a known field.

`qty`, `copies` and `quantity` get the same warning on a card with no `count`, unless the deck uses them.
To keep such a name as a field of your own, declare it under `fields`.

```yaml
cards:
  - {name: Raid, cuont: 3}  # warning: 'cuont' is not a known field
```
"""
