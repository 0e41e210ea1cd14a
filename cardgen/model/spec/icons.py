"""An entry under `icons`: the picture that a name stands for, and its colour."""

from __future__ import annotations

from typing import Annotated

from pydantic import PlainValidator, WithJsonSchema

from cardgen.model.spec.kinds import SCALAR, SPELLINGS, text_of
from cardgen.problems import Mistake, quoted

_EXAMPLE = "write it as {icon: circle-multiple, color: goldenrod}"


class OwnIcon(str):
    """The name of an icon or of a picture file, with the colour that it is always drawn in."""

    color: str | None = None


def _own_icon(value: object) -> OwnIcon:
    if not isinstance(value, dict):
        return OwnIcon(text_of(value))
    given = {SPELLINGS.get(key.lower(), key.lower()): item for key, item in value.items() if item is not None}
    if unknown := [key for key in given if key not in ("icon", "color")]:
        raise Mistake(f"an icon has `icon` and `color`, and no {quoted(unknown[0])}", _EXAMPLE)
    if "icon" not in given:
        raise Mistake("this names no icon", _EXAMPLE)
    icon = OwnIcon(text_of(given["icon"]))
    icon.color = text_of(given["color"]) if "color" in given else None
    return icon


_WITH_COLOR = {
    "type": "object",
    "properties": {"icon": SCALAR, "color": SCALAR, "colour": SCALAR},
    "required": ["icon"],
    "additionalProperties": False,
}
IconEntry = Annotated[OwnIcon, PlainValidator(_own_icon), WithJsonSchema({"anyOf": [SCALAR, _WITH_COLOR]})]
