"""A card list must be readable in one way only, with nothing lost.

Where a spreadsheet, CSV, JSON or YAML list could mean two things, the error gives the option of `from` that
settles it. Warnings point to what looks odd, and a note says which columns were used. For a spreadsheet the
line is the row. A formula's error is only a warning in a column that no card or check uses.

```yaml
cards:
  - from: cards.csv
```

`cards.csv`:

```csv
name,count,text
Raid,3,#REF!
```

```text
cards.csv:2: error: this cell holds '#REF!', the error of a formula
```
"""
