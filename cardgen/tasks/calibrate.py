"""Writes the calibration page, and saves or forgets what was read from it.

Each function gives the lines to tell the user.
"""

from __future__ import annotations

from pathlib import Path

from cardgen.model.spec.printing import Offset
from cardgen.output.folder import write_files
from cardgen.problems import UsageError
from cardgen.sheets.advice import calibrate_command
from cardgen.sheets.saved_offsets import offsets_path, read_offsets, write_offsets
from cardgen.sheets.settings import PrintSettings


def write_calibration_page(settings: PrintSettings, output: Path) -> list[str]:
    """Writes the page that measures a printer's drift."""
    from cardgen.sheets.calibration import calibration_pdf

    (path,) = write_files(output / "calibration", {"calibration.pdf": calibration_pdf(settings)})
    lines = [
        f"Wrote {path}",
        f"Print it on {settings.paper_name} at 100%, on both sides, flipping on the {settings.flip} edge.",
        "Hold page 2 against a light, read X and Y as it explains, then run:",
        f"  {calibrate_command(settings, settings.orientation)} --offset X,Y --save",
    ]
    if settings.offset and any(settings.offset):
        lines.append(
            f"The scales are centred on {settings.offset}: if that is right, the bold numbers line up."
        )
    return lines


def save_offset(settings: PrintSettings) -> list[str]:
    if settings.offset is None:
        raise UsageError("--save needs the offset that you read, as in --offset 1.5,-2 --save")
    offsets: dict[tuple[str, str], Offset] = {**read_offsets()}
    offsets[settings.orientation, settings.flip] = settings.offset
    write_offsets(offsets)
    return [
        f"Saved the offset {settings.offset} mm in {offsets_path()}",
        f"Builds with --layout duplex or backs use it for {settings.orientation} pages that flip on the "
        f"{settings.flip} edge.",
    ]


def saved_offsets() -> list[str]:
    lines = [f"{way}, {flip} edge: {offset} mm" for (way, flip), offset in read_offsets().items()]
    return [*lines, f"Kept in {offsets_path()}"] if lines else ["No offset is saved."]


def forget_offsets() -> list[str]:
    if not offsets_path().exists():
        return ["No offset is saved."]
    write_offsets({})
    return [f"Removed {offsets_path()}"]
