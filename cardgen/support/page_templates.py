"""Loads the templates of cardgen's own pages. A deck cannot replace these, so they need no sandbox."""

import sys
from contextlib import suppress

import jinja2
from jinja2.bccache import Bucket

from cardgen.support.cache import code_stamp, digest
from cardgen.support.shipped_files import PACKAGE, shipped


class _BesideTheCode(jinja2.FileSystemBytecodeCache):
    """Keeps these templates compiled, where and when Python keeps cardgen's modules compiled.

    Compiling them is a tenth of a build after an edit. They stay out of the cache, in which nothing may run.
    """

    def get_source_checksum(self, source: str) -> str:
        return digest(code_stamp(), source)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):  # the package may be read-only
                super().dump_bytecode(bucket)


COMPILED_PAGES = _BesideTheCode(str(PACKAGE / "__pycache__"), "page-%s.jinja")


def page_templates(folder: str) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(shipped("templates") / folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        bytecode_cache=COMPILED_PAGES,
    )
