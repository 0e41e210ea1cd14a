import pytest

from cardgen.preview.state import deck_state


@pytest.mark.parametrize(("size", "inset"), [("20x20mm", 2), ("15x60mm", 1.5), ("poker", 3.175)])
def test_the_guide_lies_where_templates_and_checks_put_the_safe_zone(deck_of, size, inset):
    (frame,) = deck_state(deck_of(f"size: {size}\ncards: [{{name: Coin}}]"), 0)["frames"]
    assert frame["safe"][0] == pytest.approx((inset, inset), abs=0.01)
    assert frame["safe"][2] == pytest.approx((frame["width"] - inset, frame["height"] - inset), abs=0.01)
