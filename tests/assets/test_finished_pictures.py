"""A finished picture prints at its true size, with bleed, and with its own pixels."""

import io
import struct

import pikepdf
import pytest
from looks import color_at, faces_of, near
from PIL import Image, ImageChops, ImageCms, ImageDraw

import cardgen
from cardgen.faces.pictures import face_picture
from cardgen.model.picture_sizes import card_size, fit
from cardgen.source.pictures.header import Header

ORANGE, MAGENTA, WHITE = (204, 136, 68), (255, 0, 255), (255, 255, 255)


def saved(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def with_disc(size, ground=ORANGE):
    picture, (x, y) = Image.new("RGB", size, ground), (size[0] // 2, size[1] // 2)
    ImageDraw.Draw(picture).ellipse((x - 150, y - 150, x + 150, y + 150), "black")
    return picture


def disc_size(face):
    left, top, right, bottom = face_picture(face, 100).convert("L").point(lambda level: level < 30).getbbox()
    return right - left, bottom - top


@pytest.fixture
def card(write):
    def make(data, more="", name="face.png", deck=""):
        write(data, name)
        return write(f"{deck}back: none\ncards: [{{id: a, face: {name}, {more}}}]")

    return make


@pytest.mark.parametrize(
    ("pixels", "dpi", "size", "bleed"),
    [
        ((750, 1050), None, "63.5 x 88.9", 0),
        ((744, 1039), 300, "63 x 88", 0),
        ((822, 1122), 72, "63.5 x 88.9", 3048),
        ((816, 1110), None, "63 x 88", 3000),
        ((825, 1125), 300, "63.5 x 88.9", 3175),
        ((1632, 2220), 300, "63 x 88", 3000),
        ((3300, 4500), None, "63.5 x 88.9", 3175),
        ((815, 1110), 300, "63 x 88", 3000),
        ((672, 936), 96, "63.5 x 88.9", 0),
        ((733, 1000), None, "63.5 x 88.9", 3175),
        ((1125, 825), None, "63.5 x 88.9", 3175),
        ((900, 1500), None, "69.85 x 120.65", 3175),
        ((525, 750), 300, "44.45 x 63.5", 0),
        ((375, 525), None, "63.5 x 88.9", 0),
        ((591, 945), 300, "50 x 80", 0),
        ((900, 900), None, "76.2 x 76.2", 0),
        ((1024, 1536), 72, "59.3 x 88.9", 0),
    ],
)
def test_pixels_and_dpi_give_the_size_and_the_bleed(pixels, dpi, size, bleed):
    found = card_size(header := Header(*pixels, dpi), None)
    assert (str(found), fit(header, found, None).bleed) == (f"{size} mm", bleed)
    assert not fit(header, found, None).misfit


def test_a_pictures_own_bleed_lies_outside_the_cut_unless_face_bleed_denies_it(card):
    picture = Image.new("RGB", (825, 1125), MAGENTA)
    picture.paste(ORANGE, (37, 37, 788, 1088))
    face = faces_of(card(saved(picture))).fronts["a"]
    assert [color_at(face, x, 40) for x in (-2.8, -0.5, 0.5)] == [MAGENTA, MAGENTA, ORANGE]
    assert color_at(faces_of(card(saved(picture), "face_bleed: 0")).fronts["a"], 1.5, 40) == MAGENTA
    checked = cardgen.check(card(saved(picture), "face_bleed: some"))
    assert [p.message for p in checked.problems if p.level == "warning"] == [
        "`face_bleed` is passed over, since 'some' is not a length"
    ]
    assert checked.deck.cards[0].extras == ()


def test_the_flag_gives_a_folder_its_bleed(write):
    folder = write(saved(with_disc((709, 1063)), dpi=(300, 300)), "a.png").parent
    assert [str(cardgen.load(folder, face_bleed=bleed).cards[0].size) for bleed in (None, 5)] == [
        "60 x 90 mm",
        "50 x 80 mm",
    ]


def test_a_sideways_picture_makes_a_landscape_card_and_a_turned_back(write):
    picture = with_disc((1050, 750))
    picture.paste(MAGENTA, (0, 0, 1050, 100))
    write(saved(picture), "wide.png")
    faces = faces_of(write("cards: [{id: a, face: wide.png, back: {face: wide.png}}]"))
    front, back = faces.fronts["a"], faces.backs["a"]
    assert str(front.size) == "88.9 x 63.5 mm" and color_at(front, 40, 3) == MAGENTA
    assert color_at(back, 61, 40) == MAGENTA, "the two tops lie on one edge of the card"
    assert disc_size(front) == pytest.approx((100, 100), abs=2) == disc_size(back)


def test_another_shape_is_printed_whole_with_a_warning(card):
    deck = card(saved(with_disc((900, 900))))
    (problem,) = cardgen.check(deck).problems
    assert problem.level == "warning" and "size: 76.2x76.2mm" in problem.hint
    assert "900 x 900 px" in problem.message and "63.5 x 88.9 mm" in problem.message
    assert disc_size(faces_of(deck).fronts["a"]) == pytest.approx((83, 83), abs=2)
    assert cardgen.check(card(saved(with_disc((900, 900))), "size: 76.2x76.2mm")).problems == ()


@pytest.mark.parametrize("styled", [False, True])
@pytest.mark.parametrize(
    ("ground", "kind"), [("white", "PNG"), ("white", "JPEG"), ("black", "PNG"), (0, "PNG")]
)
def test_made_bleed_has_no_pale_line_and_no_specks(card, write, ground, kind, styled):
    picture = Image.new("RGB" if ground else "RGBA", (750, 1050), ground)
    ImageDraw.Draw(picture).rounded_rectangle((1, 1, 748, 1048), 36, ORANGE)
    write(".card { color: red }", "own.css")
    face = faces_of(card(saved(picture, kind, quality=95), deck="css: own.css\n" * styled)).fronts["a"]
    whole = face_picture(face, 200, 3000)
    difference = ImageChops.difference(whole, Image.new("RGB", whole.size, ORANGE))
    assert max(most for _, most in difference.getextrema()) < 14


def test_a_round_picture_gets_bleed_all_round(card):
    picture = Image.new("RGBA", (472, 472))
    ImageDraw.Draw(picture).ellipse((0, 0, 471, 471), ORANGE)
    face = faces_of(card(saved(picture), "size: 40x40mm, shape: round")).fronts["a"]
    assert all(near(color_at(face, *at), ORANGE) for at in ((4.5, 4.5), (5.9, 5.9), (-1, 20)))


def test_a_white_border_is_the_cards_own(card):
    picture = Image.new("RGB", (750, 1050), "white")
    picture.paste(ORANGE, (12, 12, 738, 1038))
    face = faces_of(card(saved(picture))).fronts["a"]
    assert near(color_at(face, -2, 40), WHITE) and color_at(face, 0.5, 40) == WHITE


def test_a_transparent_picture_is_drawn_once_on_white(card):
    picture = Image.new("RGBA", (750, 1050))
    picture.paste((255, 0, 0, 128), (60, 60, 200, 200))
    face = faces_of(card(saved(picture))).fronts["a"]
    assert near(color_at(face, 10, 10), (255, 127, 127), 2) and color_at(face, 4, 4) == WHITE


def photoshop(bits):
    head = b"8BPS" + struct.pack(">H6xHIIHH", 1, 3, 70, 50, bits, 3) + bytes(14)
    return head + b"".join(bytes([level]) * (3500 * bits // 8) for level in ORANGE)


@pytest.mark.parametrize(
    ("name", "data", "color"),
    [
        ("a.tif", saved(Image.new("I;16", (50, 70), 0x8080), "TIFF"), (128,) * 3),
        ("a.tif", saved(Image.new("I;16B", (50, 70), 0x4040), "TIFF"), (64,) * 3),
        ("a.tif", saved(Image.new("F", (50, 70), 0.5), "TIFF"), (128,) * 3),
        ("a.tif", saved(Image.new("F", (50, 70), 200.0), "TIFF"), (200,) * 3),
        ("a.png", saved(Image.new("I;16", (50, 70), 0x8080)), (128,) * 3),
        ("a.png", saved(Image.new("1", (50, 70))), (0,) * 3),
        ("a.jpg", saved(Image.new("CMYK", (50, 70), (255, 0, 0, 0)), "JPEG"), (0, 255, 255)),
        ("a.avif", saved(Image.new("RGB", (50, 70), ORANGE), "AVIF"), ORANGE),
        ("a.psd", photoshop(8), ORANGE),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_kind_of_file_keeps_its_colours(card, name, data, color):
    assert near(color_at(faces_of(card(data, name=name)).fronts["a"], 30, 40), color, 4)


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.heic", b"\0\0\0\x18ftypheic" + bytes(40), "is a HEIC photograph.*save it as JPEG"),
        ("a.psd", photoshop(16), "is a Photoshop file.*Export"),
        ("a.jpg", saved(Image.effect_noise((750, 1050), 60), "JPEG")[:9000], "'a.jpg' is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named_for_what_it_is(write, tmp_path, name, data, words):
    with pytest.raises(cardgen.DeckError, match=words):
        cardgen.build(write(data, name).parent, tmp_path / "out", jobs=1)


def test_a_jpeg_is_not_encoded_again_and_loses_its_notes(write, tmp_path):
    exif = Image.Exif()
    exif[0x013B] = "A private note"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = saved(with_disc((750, 1050)), "JPEG", exif=exif, icc_profile=profile)
    built = cardgen.build(write(data, "a x9.jpg").parent, tmp_path / "out", jobs=1)
    with pikepdf.open(built.folder / "cards.pdf") as pdf:
        (stored,) = (
            each.read_raw_bytes()
            for each in pdf.objects
            if isinstance(each, pikepdf.Stream) and each.get("/Width") == 750
        )
    assert stored.endswith(data[data.index(b"\xff\xdb") :]) and b"private" not in stored


def test_low_ink_fades_the_picture_and_leaves_out_the_bleed(card):
    face = faces_of(card(saved(Image.new("RGB", (825, 1125)))), low_ink=True).fronts["a"]
    assert near(color_at(face, 30, 40), (199,) * 3, 3) and color_at(face, -2, 40) == WHITE


def test_a_draft_goes_on_past_a_damaged_picture(write, tmp_path):
    data = saved(Image.effect_noise((750, 1050), 60).convert("CMYK"), "JPEG")[:9000]
    built = cardgen.build(write(data, "a.jpg").parent, tmp_path / "out", draft=True, jobs=1)
    assert ["'a.jpg' is damaged" in p.message for p in built.problems if p.level == "warning"] == [True]
