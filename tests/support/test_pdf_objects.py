import io

import pikepdf
import pytest

from cardgen.support.pdf_objects import objects_of, packed, pdf_file, unpacked


def rewritten(pdf):
    data = pdf_file(unpacked(packed(objects_of(pdf, {}))))
    again = pikepdf.open(io.BytesIO(data), attempt_recovery=False)
    assert again.check_pdf_syntax() == []
    return again


@pytest.mark.parametrize("title", ["1 0 R", "a) 2 0 R (b", "back\\", "\0zero\0", "犬 (3 0 R)", "two\nlines"])
def test_text_that_looks_like_a_reference_stays_text(title):
    pdf = pikepdf.new()
    pdf.add_blank_page()
    pdf.docinfo["/Title"] = title
    with rewritten(pdf) as again:
        assert str(again.docinfo["/Title"]) == title


def test_a_long_document_keeps_its_pages_streams_and_values():
    pdf = pikepdf.new()
    pdf.docinfo["/Title"] = "Long"
    for number in range(450):
        page = pdf.add_blank_page(page_size=(100 + number, 72.5))
        page.Contents = pdf.make_stream(b"%% page %d" % number, Odd=True, Half=0.5, Whole=number)
    pdf.pages[0].Contents = pdf.make_stream(b"")
    pdf.make_stream(b"nothing leads here")
    again = rewritten(pdf)
    assert [int(page.MediaBox[2]) for page in again.pages] == list(range(100, 550))
    last = again.pages[-1].Contents
    assert (last.read_bytes(), last.Odd, float(last.Half), last.Whole) == (b"% page 449", True, 0.5, 449)
    streams = [each.read_bytes() for each in again.objects if isinstance(each, pikepdf.Stream)]
    assert b"" in streams
    assert b"nothing leads here" not in streams
