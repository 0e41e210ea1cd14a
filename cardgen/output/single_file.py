"""Turns text into one file outside the output folder, whole or not at all."""

from __future__ import annotations

import os
import shutil
from contextlib import suppress
from pathlib import Path

from cardgen.problems import OutputError


def replace_file(path: Path, content: str | bytes) -> None:
    """Writes one file whole, by renaming. Raises OutputError, and then leaves any earlier file as it was."""
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        os.replace(partial, target)
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror}. Any earlier file is unchanged.") from None
    finally:
        with suppress(OSError):
            partial.unlink()
