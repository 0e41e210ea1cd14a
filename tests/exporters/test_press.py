"""Reads DriveThruCards' PDF back: its boxes, its colour spaces and its ink."""

import io
import random

import pikepdf
import pypdfium2 as pdfium
import pytest
from export_tools import FLAT, encoded, export, picture, rows, run, spot
from PIL import Image, ImageChops, ImageCms, ImageStat

from cardgen.exporters import profiles
from cardgen.exporters.inks import Inks
from cardgen.problems import Mistake

WORDS = """
    <div class="cg-bleed" style="background: #fc6"></div>
    <div style="position: absolute; left: 6mm; top: 6mm; font: 700 20pt/12mm Fira Sans">
      <div style="color: #1c1917">Black {{ "sword"|icon }}</div>
      <div style="color: #666">Grey</div>
      <div style="color: #c00">Red</div>
      <div style="color: #000">Covered</div>
      <div style="color: #010101; opacity: 0.4">Faint</div>
    </div>
    <div style="position: absolute; left: 22mm; top: 42mm; width: 30mm; height: 12mm; background: #6cf"></div>
"""


@pytest.fixture(scope="module")
def profile():
    for path in profiles._installed():
        try:
            return profiles.read_profile(path)
        except Mistake:
            continue
    pytest.skip("no CMYK profile is installed (on Debian: libgs-common)")


def opened(folder, size="poker"):
    return pikepdf.open(io.BytesIO((folder / f"cards-{size}.pdf").read_bytes()))


def layers(page):
    """Each picture that the page draws, with the ink that is set for it."""
    ink, found = None, []
    for operands, operator in pikepdf.parse_content_stream(page):
        assert str(operator) in ("q", "Q", "cm", "k", "Do")
        if str(operator) == "k":
            ink = tuple(map(float, operands))
        elif str(operator) == "Do":
            found.append((page.Resources.XObject[operands[0]], ink))
    return found


def art(page):
    image = layers(page)[0][0]
    return Image.frombytes("CMYK", (int(image.Width), int(image.Height)), image.read_bytes())


def most_ink(image):
    data = image.tobytes()
    return max(map(sum, zip(*(data[band::4] for band in range(4)), strict=True))) * 100 / 255


def seen(folder, page, dpi=50):
    document = pdfium.PdfDocument((folder / "cards-poker.pdf").read_bytes())
    return document[page].render(scale=dpi / 72).to_pil().convert("RGB")


def test_pages_order_boxes_and_metadata(write, profile):
    write(FLAT, "flat.html")
    deck = write("""
        title: 月 Market
        template: flat.html
        back: {template: flat.html, color: blue}
        cards:
          - {name: A, color: red, count: 2}
          - {name: B, color: lime, landscape: true, back: none}
          - {name: C, color: red, size: 3.5x2.5in}
          - {name: D, size: tarot}
    """)
    folder = export(deck, "drivethru", "--icc", profile.path)
    pdf, pages = opened(folder), [seen(folder, page) for page in range(8)]
    middles = [page.getpixel((68, 94)) for page in pages]
    hues = "".join("w" if min(color) > 250 else "rgb"[color.index(max(color))] for color in middles)
    assert (len(pdf.pages), hues) == (8, "brbrwgbr")
    assert [spot(pages[n]) for n in (0, 1, 5, 6, 7)] == [
        *["top left"] * 2,
        "bottom left",
        "top right",
        "bottom left",
    ]
    assert [
        (row["file"], row["first_page"], row["last_page"]) for row in rows(folder / "quantities.csv")
    ] == [
        ("cards-poker.pdf", "1", "4"),
        ("cards-poker.pdf", "5", "6"),
        ("cards-poker.pdf", "7", "8"),
        ("cards-tarot.pdf", "1", "2"),
    ]
    tarot = opened(folder, "tarot")
    assert list(tarot.pages[0].MediaBox) == [0, 0, 216, 360]
    for page in pdf.pages:
        assert list(page.MediaBox) == list(page.BleedBox) == [0, 0, 198, 270]
        assert list(page.TrimBox) == [9, 9, 189, 261] and "/ArtBox" not in page

    assert (pdf.pdf_version, pdf.is_encrypted, pdf.check_pdf_syntax()) == ("1.4", False, [])
    info = {key: str(value) for key, value in pdf.docinfo.items()}
    assert (info["/GTS_PDFXVersion"], info["/GTS_PDFXConformance"]) == ("PDF/X-1a:2003", "PDF/X-1a:2003")
    assert (info["/Title"], info["/Trapped"]) == ("月 Market", "/False")
    assert {"/CreationDate", "/ModDate"} <= info.keys() and "/ID" in pdf.trailer
    (intent,) = pdf.Root.OutputIntents
    assert (intent.S, intent.DestOutputProfile.N) == ("/GTS_PDFX", 4)
    assert intent.DestOutputProfile.read_bytes() == profile.data
    images = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Image"]
    assert len(images) == 6  # the second copy adds none


@pytest.mark.parametrize("limit", [240, 180])
def test_all_is_opaque_cmyk_within_the_ink_limit(write, profile, limit):
    noise = Image.frombytes("RGBA", (60, 80), random.Random(2).randbytes(60 * 80 * 4))
    write(encoded(noise), "noise.png")
    write(
        '<div class="cg-bleed" style="background: linear-gradient(black, #300, navy)"></div>'
        '<img class="cg-bleed" style="height: 40mm" src="noise.png">'
        '<b style="position: absolute; left: 9mm; top: 50mm; color: #600">Deep</b>',
        "dark.html",
    )
    vendors = f"vendors: {{drivethru: {{ink_limit: {limit}%}}}}" if limit != 240 else ""
    pdf = opened(export(write(f"cards: [{{name: A, template: dark.html}}]\n{vendors}"), "drivethru"))
    assert limit - 2 < most_ink(art(pdf.pages[1])) <= limit
    for page in pdf.pages:
        assert "/Group" not in page and list(page.Resources.keys()) == ["/XObject"]
        (image, _), *stencils = layers(page)
        assert image.ColorSpace == "/DeviceCMYK" and not {"/SMask", "/Mask"} & image.keys()
        assert most_ink(art(page)) <= limit
        assert stencils and all(mask.ImageMask and sum(ink) <= limit / 100 for mask, ink in stencils)


def test_black_text_is_black_ink_alone_and_finer_than_the_art(write, profile):
    write(WORDS, "words.html")
    deck = write("cards: [{name: A, template: words.html}]")
    folder = export(deck, "drivethru")
    pdf = opened(folder)
    _, *stencils = layers(pdf.pages[1])
    black, grey, icon, red = (ink for _, ink in stencils)
    assert black == icon == (0, 0, 0, 1)
    assert grey[:3] == (0, 0, 0) and 0.5 < grey[3] < 0.85
    assert red[1] > 0.9
    # The word Black is about 17 mm wide.
    assert stencils[0][0].Width / 1200 * 25.4 == pytest.approx(17.5, abs=1.5)

    inks = art(pdf.pages[1])

    def line(number):
        top = round((3.175 + 6 + 12 * number) / 25.4 * 300)
        return {color for _, color in inks.crop((100, top + 20, 280, top + 130)).getcolors(9999)}

    ground = inks.getpixel((5, 5))
    assert line(0) == line(1) == line(2) == {ground}  # lifted off, with no four-colour ghost beneath
    assert (0, 0, 0, 255) in line(3)
    for color in line(3) | line(4):
        assert all(color[band] <= ground[band] for band in range(3))
    assert max(color[3] for color in line(4)) == pytest.approx(0.4 * 255, abs=4)

    # Put together again, it is the card: every word in its place, and nothing over the blue patch.
    screen = picture(export(deck, "png", "--bleed", "0.125in") / "fronts/a.png").convert("L")
    printed = seen(folder, 1, 300).convert("L").crop((0, 0, 825, 1125))
    difference = ImageChops.difference(screen.reduce(8), printed.reduce(8))
    assert difference.getextrema()[1] < 60


def test_colours_survive_the_profile_and_the_ink_limit(profile):
    inks = Inks(profile.data, 240)
    colors = Image.new("RGB", (5, 1))
    colors.putdata([(180, 83, 40), (30, 78, 140), (32, 32, 32), (60, 25, 25), (255, 255, 255)])
    printed = inks.limited(inks.separated(colors))
    press, screen = ImageCms.ImageCmsProfile(io.BytesIO(profile.data)), ImageCms.createProfile("sRGB")
    flags = ImageCms.Flags.BLACKPOINTCOMPENSATION
    back = ImageCms.profileToProfile(printed, press, screen, 1, "RGB", flags=flags)
    assert max(high for _, high in ImageStat.Stat(ImageChops.difference(colors, back)).extrema) <= 12
    assert printed.getpixel((4, 0)) == (0, 0, 0, 0)


@pytest.mark.parametrize("limit", [100, 240, 400])
def test_the_limit_holds_for_any_inks_and_spares_those_within_it(limit):
    before = Image.frombytes("CMYK", (100, 300), random.Random(3).randbytes(120_000))
    before.putpixel((0, 0), (255, 255, 255, 255))
    after = Inks(b"", limit).limited(before)
    assert most_ink(after) <= limit
    for x, y in ((x, y) for x in range(100) for y in range(0, 300, 7)):
        if sum(before.getpixel((x, y))) < limit * 255 // 100:
            assert after.getpixel((x, y)) == before.getpixel((x, y))


def test_a_wrong_or_absent_profile_is_explained(write, monkeypatch):
    deck = write("cards: [{name: A}]")
    screen = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    press = screen[:12] + b"prtrCMYK" + screen[20:]
    for data, said in [
        (b"words", "is not an ICC profile"),
        (screen, "is not the profile of a CMYK press"),
        (press[:8] + b"\4" + press[9:], "ICC version 4"),
        (press[:8] + b"\2" + press[9:], "is damaged"),
    ]:
        result = run(deck, "drivethru", "--icc", write(data, "bad.icc"))
        assert result.exit_code == 2 and said in result.stderr
    monkeypatch.setattr(profiles, "system_folders", lambda: [deck.parent])
    result = run(deck, "drivethru")
    assert result.exit_code == 1 and "--icc FILE" in result.stderr and not result.folder.exists()
    result = run(write("cards: [{name: A}]\nvendors: {drivethru: {icc: bad.icc}}"), "drivethru")
    assert "deck.yaml:2:28: error: 'bad.icc' is damaged" in result.stderr


def test_a_deck_can_carry_its_profile_and_the_bytes_repeat(write, profile, monkeypatch):
    monkeypatch.setattr(profiles, "system_folders", list)
    write(profile.data, "press.icc")
    deck = write("cards: [{name: A, text: One}, {name: B}]\nvendors: {drivethru: {icc: press.icc}}")
    export(deck, "drivethru", "--select", "name == 'B'")
    warm = (export(deck, "drivethru") / "cards-poker.pdf").read_bytes()
    assert warm == (export(deck, "drivethru", "--no-cache") / "cards-poker.pdf").read_bytes()
