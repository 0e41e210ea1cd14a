"""Keeps the templates of faces compiled, from one save to the next."""

from __future__ import annotations

from pathlib import Path
from types import CodeType

import jinja2
from jinja2.bccache import Bucket

from cardgen.support.page_templates import COMPILED_PAGES
from cardgen.support.shipped_files import shipped

_MOST_KEPT = 100
_BUILT_IN = "face-"


class _Compiled(jinja2.BytecodeCache):
    """A deck's own templates are kept only in memory. The built-in ones also go beside cardgen's code."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[str, CodeType | None]] = {}

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        is_built_in = Path(filename or "").is_relative_to(shipped("templates"))
        return _BUILT_IN * is_built_in + super().get_cache_key(name, filename)

    def get_source_checksum(self, source: str) -> str:
        return COMPILED_PAGES.get_source_checksum(source)

    def load_bytecode(self, bucket: Bucket) -> None:
        checksum, code = self._kept.get(bucket.key, ("", None))
        if checksum == bucket.checksum:
            bucket.code = code
        elif bucket.key.startswith(_BUILT_IN):
            COMPILED_PAGES.load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        latest = dict(list(self._kept.items())[-_MOST_KEPT:])
        self._kept = latest | {bucket.key: (bucket.checksum, bucket.code)}
        if bucket.key.startswith(_BUILT_IN):
            COMPILED_PAGES.dump_bytecode(bucket)


COMPILED_TEMPLATES = _Compiled()
