"""Loads the templates of cardgen's own pages. A deck cannot replace these, so they need no sandbox."""

import jinja2

from cardgen.support.shipped_files import shipped


def page_templates(folder: str) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(shipped("templates") / folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
