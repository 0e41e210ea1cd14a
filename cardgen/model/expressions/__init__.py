"""The `{{ }}` language of selections, formulas and checks, and the sandbox that runs it."""
