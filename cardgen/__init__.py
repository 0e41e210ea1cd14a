"""Check a card game described in YAML, and print its cards and rulebook.

    deck = cardgen.load("my-game")
    checked = cardgen.check("my-game")
    built = cardgen.build("my-game", paper="letter")
    exported = cardgen.export("my-game", to="png")
    released = cardgen.release("my-game")

What these return and raise can be named from here too, as in `except cardgen.DeckError`.
Nothing is imported until it is used, so that the command line starts fast.
"""

import importlib as _importlib
import typing as _typing

__all__ = ["build", "check", "export", "load", "release"]

_HOMES = {
    "api": __all__,
    "model.deck": ["Deck"],
    "model.card": ["Card"],
    "checks.checked": ["Checked"],
    "output.built": ["Built"],
    "tasks.export": ["Exported"],
    "tasks.release": ["Released"],
    "problems": ["Problem", "CardgenError", "DeckError", "OutputError", "UsageError"],
    "version": ["__version__"],
}

if _typing.TYPE_CHECKING:
    from cardgen.api import build, check, export, load, release
    from cardgen.checks.checked import Checked as Checked
    from cardgen.model.card import Card as Card
    from cardgen.model.deck import Deck as Deck
    from cardgen.output.built import Built as Built
    from cardgen.problems import CardgenError as CardgenError
    from cardgen.problems import DeckError as DeckError
    from cardgen.problems import OutputError as OutputError
    from cardgen.problems import Problem as Problem
    from cardgen.problems import UsageError as UsageError
    from cardgen.tasks.export import Exported as Exported
    from cardgen.tasks.release import Released as Released
    from cardgen.version import __version__ as __version__
else:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(_importlib.import_module(f"cardgen.{home}"), name)
        raise AttributeError(f"module 'cardgen' has no attribute {name!r}")

    def __dir__():
        return __all__
