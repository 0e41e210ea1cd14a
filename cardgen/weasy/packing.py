"""Compresses the streams of a PDF before WeasyPrint does, which would take three times as long."""

from typing import Any

from zlib_ng import zlib_ng


def pack_streams(document: Any, pdf: Any) -> None:
    """A `finisher`, for `write_pdf`."""
    for each in pdf.objects:
        if getattr(each, "compress", False) and all(type(item) is bytes for item in each.stream):
            each.stream, each.compress = [zlib_ng.compress(b"\n".join(each.stream), 6)], False
            each.extra["Filter"] = "/FlateDecode"
