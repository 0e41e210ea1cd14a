"""The `cardgen` command. Each subcommand is imported only when it is run, so that `check` starts fast."""

from __future__ import annotations

import errno
import gc
import importlib
import sys
from typing import Any, NoReturn

import click

from cardgen.cli.process import prepare_streams, report_failure, use_utf8_file_names
from cardgen.problems import CardgenError, DeckError, UsageError
from cardgen.support.own_process import claim_process, leave_at_once
from cardgen.version import __version__

# Each is `command` in the module cardgen.cli.NAME_command.
COMMANDS = {
    "new": "Start a deck that builds as it is.",
    "check": "Validate decks, and show their composition.",
    "build": "Check decks, then write their cards and rules.",
    "preview": "Show a deck in the browser, live as you edit.",
    "pull": "Download the lists and pictures that a deck links to.",
    "list": "Print the cards as they were read.",
    "stats": "Print a deck's breakdowns and odds.",
    "diff": "Show what changed between two decks.",
    "export": "Write files for a virtual table or a print shop.",
    "release": "Write one zip with all that a player needs.",
    "translate": "Write or update a deck's translation file.",
    "calibrate": "Write the page that measures a printer's drift.",
    "schema": "Print the JSON Schema of a deck, for editors.",
    "icons": "Search the icons, and draw the matches.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"cardgen.cli.{cmd_name}_command").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DeckError as error:
            from cardgen.cli.terminal import show_problems

            show_problems(error.problems)
            ctx.exit(1)
        except CardgenError as error:
            click.echo(f"error: {error}", err=True)
            ctx.exit(2 if isinstance(error, UsageError) else 1)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. The earlier output is unchanged.", err=True)
            ctx.exit(130)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, message="cardgen %(version)s")
def cli() -> None:
    """Check a card game described in YAML, and print its cards and rulebook.

    \b
    Examples:
      cardgen new my-game           start a deck
      cardgen check my-game         find what is wrong with it
      cardgen build my-game         write output/my-game/cards.pdf and the rulebook
      cardgen build cards.xlsx      print a spreadsheet as it is
    """


def main() -> None:
    use_utf8_file_names()
    claim_process()
    prepare_streams()
    try:
        cli(prog_name="cardgen")
    except OSError as error:
        report_failure(error)
        sys.exit(2 if error.errno == errno.ENAMETOOLONG else 1)
    finally:
        gc.freeze()  # Python's last collections would take a tenth of a second


def run() -> NoReturn:
    """Runs the command and ends the process, without waiting for Python to free each object."""
    try:
        main()
    except SystemExit as ending:
        if isinstance(ending.code, int):
            leave_at_once(ending.code)
        raise
    sys.exit(0)
