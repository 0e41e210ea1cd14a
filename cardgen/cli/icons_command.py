from __future__ import annotations

from pathlib import Path

import click

from cardgen.assets.icon_search import nearest_icon
from cardgen.cli import options
from cardgen.output.single_file import replace_file
from cardgen.pipeline.loading import load_checked
from cardgen.pipeline.paths import main_file
from cardgen.problems import plural, quoted
from cardgen.tasks.icons import MOST_PICTURED, find_icons, icons_picture


@click.command("icons")
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@click.option(
    "--deck",
    "deck_path",
    type=options.PATH,
    metavar="DECK",
    help="Search this deck's own icons and sets too.  [default: the deck in this folder]",
)
@click.option("--picture", type=options.PATH, metavar="FILE", help="Write a PNG picture of the matches.")
@options.root
def command(words: tuple[str, ...], deck_path: Path | None, picture: Path | None, root: Path | None) -> None:
    """List the icons whose names hold every WORD, the closest first.

    Use a name as a card's `icon`, or as {name} in its text.

    \b
    Examples:
      cardgen icons sword
      cardgen icons dice 6
      cardgen icons dragon --picture dragons.png
      cardgen icons axe --deck my-game
    """
    wanted = " ".join(words)
    deck = load_checked(deck_path, root)[0] if deck_path else None
    if deck_path is None and (here := main_file(Path())):
        from cardgen.model.loader import load_deck

        deck = load_deck(here, root, translations=False).deck  # a slip in it must not stop a search
    names = find_icons(wanted, deck)
    if not names:
        close = nearest_icon(wanted)
        click.echo(
            f"No icon is called like {quoted(wanted)}" + (f"; did you mean {close}?" if close else "."),
            err=True,
        )
        raise SystemExit(1)
    advice = f"{plural(len(names), 'icon')}. Write `icon: {names[0]}`, or {{{names[0]}}} in text."
    if picture:
        replace_file(picture, icons_picture(names, deck, picture))
        advice += (
            f" {picture} shows {'them' if len(names) <= MOST_PICTURED else f'the first {MOST_PICTURED}'}."
        )
    click.echo("\n".join(names))
    click.echo(advice, err=True)
