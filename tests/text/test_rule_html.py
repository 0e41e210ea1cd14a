import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rules_kit import game, sample, web_of

from cardgen.assets.icons import Icons
from cardgen.problems import Position
from cardgen.source.values import Scalar
from cardgen.text.rule_html import RuleHtml
from cardgen.text.summaries import summaries

TABLES = {"sets": {"columns": ["cards", "points"], "rows": [[2, 11]]}}
SAMPLE = sample()


def html_of(text):
    return str(RuleHtml(SAMPLE, Icons(SAMPLE)).blocks(Scalar(text, Position("rules.md"))))


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("<b>raw</b> & </script>", "<p>&lt;b&gt;raw&lt;/b&gt; &amp; &lt;/script&gt;</p>"),
        ("2*3*4 is *not* 234", "<p>2*3*4 is <em>not</em> 234</p>"),
        ("[T]: tap", "<p>[T]: tap</p>"),
        ("    indented", "<p>indented</p>"),
        (
            "[[ambush]], [[hull-plating]], [[#goal|**aim**]]",
            "<p>ambush, Hull Plating, <strong>aim</strong></p>",
        ),
        ("![[Ambush]]", "<p>Ambush</p>"),
        ("`[[a|b]]`", "<p><code>[[a|b]]</code></p>"),
        (
            "> [!NOTE] Mind.",
            '<aside class="callout note"><p class="callout-title">Note</p><p>Mind.</p></aside>',
        ),
        ("> [!ODD]", "<blockquote><p>[!ODD]</p></blockquote>"),
        ("0. Go", '<ol start="0" style="counter-reset: step -1"><li><p>Go</p></li></ol>'),
        ("3. Go", '<ol start="3" style="counter-reset: step 2"><li><p>Go</p></li></ol>'),
    ],
)
def test_markdown(text, html):
    assert html_of(text) == html


PIECES = ["**", "*", "`", "\n", "\n\n", "> ", "> [!NOTE]", "- ", "1. ", "# ", "|", "|-|-|", "[", "](#goal)"]
PIECES += ["[[Ambush]]", "![[Ambush]]", "[[Ambush|", "]]", "{sword}", "<script>", " word ", ". ", "~~", "  "]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_balanced_html_of_known_tags(text):
    opened = []
    for closing, tag in re.findall(r"<(/?)(\w+)", html_of(text)):
        assert tag != "script"
        if closing:
            assert opened.pop() == tag
        elif tag not in ("br", "hr", "path"):
            opened.append(tag)
    assert not opened


def test_a_table_stands_between_the_parts_of_its_paragraph(deck_of):
    deck = deck_of(
        game(tables=TABLES, rules=[{"title": "Score", "text": "Before {{ table('sets') }} after"}])
    )
    assert re.fullmatch(
        "<p>Before</p><table.*<td>11</td>.*</table><p>after</p>", summaries(deck, Icons(deck))[0][1]
    )


def test_summaries_are_those_of_the_sections_that_have_one():
    found = dict(summaries(SAMPLE, Icons(SAMPLE)))
    assert list(found) == ["Goal", "Setup", "Taking a turn", "Attacks", "Scoring"]
    assert found["Setup"] == "<p>Share out the goods. Deal 5 cards each.</p>"


@pytest.mark.parametrize(
    "address", ["javascript:alert(1)", "JaVa&#115;cript:x", "data:text/html,x", "other.md"]
)
def test_only_web_and_mail_addresses_become_links(deck_of, address):
    html, problems = web_of(
        deck_of(game(rules=[{"title": "A", "text": f"[go]({address}) https://example.org."}]))
    )
    assert re.findall('href="([^#][^"]*)"', html) == ["https://example.org"]
    assert [(problem.rule, problem.level) for problem in problems] == [("reference", "warning")]


@pytest.mark.parametrize(
    ("source", "rule"),
    [
        ("gone.png", "missing-file"),
        ("../up.png", "outside-root"),
        ("https://example.org/a.png", "outside-root"),
    ],
)
def test_an_image_that_cannot_be_used_is_an_error(deck_of, source, rule):
    html, problems = web_of(
        deck_of(f"cards: [{{name: A}}]\nrules:\n- title: A\n  text: |\n    Hi\n\n    ![x]({source})")
    )
    assert [(problem.rule, problem.level, problem.line) for problem in problems] == [(rule, "error", 7)]
    assert "<img" not in html


def test_icons_and_the_decks_own_tokens_are_drawn_and_an_unknown_one_is_reported(deck_of):
    deck = deck_of(game(icons={"[T]": "sword"}, rules=[{"title": "A", "text": "[T] {shield} {hand_size}"}]))
    html, problems = web_of(deck)
    assert 'data-icon="[T]"' in html and 'data-icon="shield"' in html and "{hand_size}" in html
    assert [problem.rule for problem in problems] == ["unknown-icon"]


def test_a_cell_that_markdown_would_drop_is_an_error(deck_of):
    rows = ["| a | |", "|---|---|", "| [[A|b]] | c \\| d |", "| 1 | 2 | lost |"]
    deck = deck_of("cards: [{name: A}]\nrules:\n- title: T\n  text: |\n    " + "\n    ".join(rows))
    assert [(problem.rule, problem.line) for problem in web_of(deck)[1]] == [("table", 8)]


def test_a_misspelt_label_is_reported(deck_of):
    (problem,) = web_of(deck_of(game(labels={"content": "Inside"}, rules=[{"title": "A", "text": "B"}])))[1]
    assert (problem.level, problem.hint) == ("warning", "did you mean contents?")
