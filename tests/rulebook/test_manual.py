import re
from pathlib import Path

from PIL import Image
from rules_kit import faces_of, rules_of, squeezed

from cardgen.model.spec.figures import ItemSpec
from cardgen.model.spec.rulebook import PARTS, RulebookSpec
from cardgen.text.labels import KEYS

MANUAL = (Path(__file__).parents[2] / "docs" / "rulebooks.md").read_text(encoding="utf-8")


def test_the_manual_names_every_label_setting_and_part():
    assert [key for key in (*KEYS, *PARTS, *RulebookSpec.known_keys()) if f"`{key}`" not in MANUAL] == []


def test_its_examples_build_together(write, deck_of):
    Image.new("RGB", (40, 30)).save(write(b"", "art/cover.jpg"))
    write('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3"/>', "art/logo.svg")
    write("", "rules.css")
    write(re.search("```jinja\n(.*?)```", MANUAL, re.DOTALL)[1], "book.html")
    deck = deck_of("".join(re.findall("```yaml\n(.*?)```", MANUAL, re.DOTALL)) + "  template: book.html")
    made = rules_of(deck, "rulebook", "rulesheet", faces=faces_of(deck))
    assert made.problems == ()
    assert "Shuffle all 30 cards, and deal 4" in squeezed(made.files["rulebook.pdf"])


def test_the_example_of_figures_builds(deck_of):
    page = (Path(__file__).parents[2] / "docs" / "figures.md").read_text(encoding="utf-8")
    assert [key for key in ItemSpec.known_keys() if not re.search(f"[`{{]{key}[`:]", page)] == []
    deck = deck_of(re.search("```yaml\n(.*?)```", page, re.DOTALL)[1])
    made = rules_of(deck, faces=faces_of(deck))
    assert made.problems == ()
    assert "Cost. Pay this many coins" in squeezed(made.files["rulebook.pdf"])
