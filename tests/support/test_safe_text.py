import pytest

from cardgen.support.safe_text import width


@pytest.mark.parametrize(
    ("text", "columns"),
    [("", 0), ("Ogre", 4), ("e\u0301", 1), ("日本", 4), ("❤\ufe0f", 2), ("👩\u200d🚀", 2)],
)
def test_width_is_what_a_terminal_shows(text, columns):
    assert width(text) == columns
