from __future__ import annotations

from pathlib import Path

import click

from cardgen.cli import options, print_options
from cardgen.sheets.settings import print_settings
from cardgen.tasks import calibrate


@click.command("calibrate")
@print_options.paper
@click.option(
    "--orientation",
    type=click.Choice(["portrait", "landscape"], case_sensitive=False),
    default="portrait",
    show_default=True,
    help="How the pages lie.",
)
@print_options.flip
@click.option("--offset", metavar="X,Y", help="What you read, in mm. Without --save, a page to check it.")
@click.option("--save", is_flag=True, help="Keep the offset for all your two-sided builds.")
@click.option("--show", is_flag=True, help="Print the saved offsets.")
@click.option("--forget", is_flag=True, help="Remove the saved offsets.")
@options.output
def command(save: bool, show: bool, forget: bool, output: Path, **flags: str | None) -> None:
    """Write a two-sided page that shows how far your printer's backs drift from their fronts.

    \b
    Examples:
      cardgen calibrate --paper letter             write output/calibration/calibration.pdf
      cardgen calibrate --offset 1.5,-2 --save     keep what you read from it
      cardgen calibrate --offset 1.5,-2            write a page that checks the reading
    """
    if save + show + forget > 1:
        raise click.UsageError("give only one of --save, --show and --forget")
    settings = print_settings(None, **flags)
    if save:
        lines = calibrate.save_offset(settings)
    elif show:
        lines = calibrate.saved_offsets()
    elif forget:
        lines = calibrate.forget_offsets()
    else:
        lines = calibrate.write_calibration_page(settings, output)
    click.echo("\n".join(lines))
