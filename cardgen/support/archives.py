"""Writes a zip file that has the same bytes whenever and wherever it is made."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Mapping

_PACKED_ALREADY = (".png", ".jpg", ".webp", ".woff2")


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # which is dated 1980
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            how = zipfile.ZIP_STORED if name.endswith(_PACKED_ALREADY) else zipfile.ZIP_DEFLATED
            archive.writestr(entry, data, how, 3)
    return output.getvalue()
