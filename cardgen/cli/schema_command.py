from __future__ import annotations

import click

from cardgen.faces.layers.schema import layer_schema_text
from cardgen.reports.schema import schema_text


@click.command("schema")
@click.option("--layers", is_flag=True, help="Print the schema of a layer template instead.")
def command(layers: bool) -> None:
    """Print the JSON Schema of a deck, which gives an editor completion, help and warnings.

    \b
    Examples:
      cardgen schema > my-game/deck.schema.json
      cardgen schema --layers > my-game/layers.schema.json

    \b
    Then start deck.yaml with this line:
      # yaml-language-server: $schema=deck.schema.json
    """
    click.echo(layer_schema_text() if layers else schema_text(), nl=False)
