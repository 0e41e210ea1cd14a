import io
import random

import pytest
from PIL import Image

from cardgen.support.png import png


@pytest.mark.parametrize(
    ("mode", "size"), [("RGB", (1, 1)), ("RGB", (751, 1050)), ("RGBA", (333, 1300)), ("RGB", (400_001, 2))]
)
def test_every_pixel_comes_back(mode, size):
    picture = Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))
    data = png(picture, 300, {"Note": "63x88"})
    Image.open(io.BytesIO(data)).verify()
    read = Image.open(io.BytesIO(data))
    assert (read.mode, read.size, read.tobytes()) == (mode, size, picture.tobytes())
    assert (round(read.info["dpi"][0]), read.info["Note"], read.info["srgb"]) == (300, "63x88", 0)
