from xml.etree.ElementTree import tostring

import pytest
from tinyhtml5.parser import HTMLParser

from cardgen.faces.elements import _parsed

LONG, OTHER = "M0 0" + "h1v1" * 12, "M1 1" + "v2h2" * 12


@pytest.mark.parametrize(
    "markup",
    [
        f'<svg><path d="{LONG}"/><path d="{OTHER}"/></svg>',
        f'<p>Text with d="{LONG}" in it</p><svg><path d="{OTHER}"/></svg>',
        f'<svg><path d="{LONG}" d="{OTHER}"/></svg>',
        f'<svg><path d="~outline 0"/><path d="{LONG}"/></svg>',
    ],
)
def test_outlines_that_go_round_the_parser_give_the_same_tree(markup):
    plain = HTMLParser(namespace_html_elements=False).parse_fragment(markup)
    assert tostring(_parsed(markup)) == tostring(plain)
