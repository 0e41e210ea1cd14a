"""Keeps the offsets that the user measured, in their config folder.

A printer turns the back's image round to change the flip edge, and a viewer turns a landscape page to
print it. Either turns the drift as well, so each orientation and flip has its own offset.
"""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Mapping
from pathlib import Path

import platformdirs

from cardgen.model.spec.printing import Offset, parse_offset
from cardgen.problems import OutputError

FORMAT = 1

# By orientation, then flip: ("portrait", "long").
SavedOffsets = Mapping[tuple[str, str], Offset]


def offsets_path() -> Path:
    folder = os.environ.get("CARDGEN_CONFIG_DIR") or platformdirs.user_config_dir("cardgen", appauthor=False)
    return Path(folder) / "printer.json"


def read_offsets() -> SavedOffsets:
    path = offsets_path()
    try:
        stored = json.loads(path.read_text(encoding="utf-8-sig"))
        if stored["format"] > FORMAT:
            raise OutputError(f"{path} has format {stored['format']}: upgrade cardgen, or pass --offset")
        return {
            (orientation, flip): parse_offset(offset)
            for orientation, flips in stored["offsets"].items()
            for flip, offset in flips.items()
        }
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise OutputError(f"cannot read the saved offset in {path}: {error.strerror}") from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        fix = "run `cardgen calibrate --forget`, then save the offset again"
        raise OutputError(f"the saved offset in {path} is damaged; {fix}") from error


def write_offsets(offsets: SavedOffsets) -> None:
    """Saves the printer's offsets. With no offsets, the file is removed."""
    path = offsets_path()
    nested: dict[str, dict[str, str]] = {}
    for (orientation, flip), offset in sorted(offsets.items()):
        nested.setdefault(orientation, {})[flip] = str(offset)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        if not offsets:
            path.unlink(missing_ok=True)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(json.dumps({"format": FORMAT, "offsets": nested}, indent=2) + "\n", encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        fix = "set CARDGEN_CONFIG_DIR to a folder that you can write to"
        raise OutputError(f"cannot write {path}: {error.strerror}; {fix}") from error
