import pytest
from drawn import draw
from PIL import Image, ImageChops

from cardgen.faces.pictures import face_picture


@pytest.mark.parametrize("tag", ["div", "img"])
@pytest.mark.parametrize(("margin", "left"), [("0 auto", 1), ("0 0 0 auto", 2), ("0 auto 0 0", 0), ("0", 2)])
def test_automatic_margins_place_a_box_in_right_to_left_text(write, deck_of, tmp_path, tag, margin, left):
    Image.new("L", (150, 300)).save(tmp_path / "dot.png")
    style = f"display:block;width:0.5in;height:1in;background:black;margin:{margin}"
    write(f'<div dir="rtl" style="direction:rtl"><{tag} src="dot.png" style="{style}"></div>', "card.html")
    (face,) = draw(deck_of("template: card.html\ncards: [{name: A}]")).fronts.values()
    box = ImageChops.invert(face_picture(face, 100)).getbbox()
    assert (box[0], box[2]) == pytest.approx((100 * left, 100 * left + 50), abs=1)
