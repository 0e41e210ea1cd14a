import random
from xml.etree.ElementTree import tostring

import pytest
from tinyhtml5.parser import HTMLParser

from cardgen.faces.parsing import parse_face, parse_tidy

TAGS = ["div", "div", "span", "b", "b", "i", "p", "li", "ul", "h1", "h2", "small", "svg", "g", "path"] * 4
TAGS += ["br", "img", "a", "table", "style", "DIV", "pre"]
ATTRIBUTES = [' class="a b"', " data-fit", ' d="M0 0h1"', '\n style="top:1mm"', ' id="&lt;&#39;"'] * 5
ATTRIBUTES += [' viewBox="0 0 1 1"', ' viewbox="1"', " id=x", ' title="a>b"', ' href="?a&copy=1"', " /"]
TEXTS = ["", "", "word ", "\n", "a &amp; b", "1 > 0", "é\u00a0犬"] * 8
TEXTS += ["<", "&", "&copy;", "\r\n", "\0", "<!-- c -->", "</b>", "</>", "<br/>", "<div/>", "\f"]


def by_the_parser(markup):
    return tostring(HTMLParser(namespace_html_elements=False).parse_fragment(markup))


def random_markup(chance, depth):
    if not depth or chance.random() < 0.25:
        return chance.choice(TEXTS)
    tag = chance.choice(TAGS)
    attributes = "".join(chance.choices(ATTRIBUTES, k=chance.randint(0, 2)))
    within = "".join(random_markup(chance, depth - 1) for _ in range(chance.randint(0, 2)))
    return f"<{tag}{attributes}>{within}{f'</{tag}>' * (chance.random() < 0.97)}{chance.choice(TEXTS)}"


def test_tidy_markup_gives_the_tree_that_the_html_parser_does():
    chance, tidy = random.Random(1), 0
    for _ in range(6_000):
        markup = random_markup(chance, 5)
        if (tree := parse_tidy(markup)) is not None:
            tidy += len(list(tree.iter())) > 2
            assert tostring(tree) == by_the_parser(markup), markup
    assert tidy > 200


@pytest.mark.parametrize(
    "markup",
    [
        '<div class="a">x<br>y<svg viewBox="0 0 24 24"><path d="M0 0"/></svg> &amp; z</div>',
        "<b><b><b><b><b>deep</b>1</b>2</b>3</b>4</b>5",
        "<b>bold <div>block</div> on</b>",
    ],
)
def test_what_themes_write_is_tidy(markup):
    assert tostring(parse_tidy(markup)) == by_the_parser(markup)


@pytest.mark.parametrize("markup", ["<p>a<div>b</div></p>", "<b>open", "<b><i>x</b></i>", "<td>x</td>"])
def test_untidy_markup_is_mended_as_in_a_browser(markup):
    assert parse_tidy(markup) is None
    assert tostring(parse_face(markup)) == by_the_parser(markup)
