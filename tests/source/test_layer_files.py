"""A layer file that is named in place of a deck."""

import pytest
from list_files import error_of, names_of


@pytest.mark.parametrize(
    "text",
    [
        '# The front.\nlayers:\n  - {name: title, text: "{{ name }}", box: [5, 4, 44, 8]}',
        "layers:\n  - {shape: rectangle, box: bleed}",
        "format: 1\nlayers:\n  - {text: Hello}",
        "based_on: creature.yaml",
    ],
)
def test_a_layer_file_is_not_read_as_cards(write, text):
    problem = error_of(write(text, "front.yaml"))
    assert problem.message == "this file is a layer file, not a deck"
    assert "name the deck that has `template: front.yaml`" in problem.hint


def test_a_list_of_cards_may_be_called_layers(write):
    path = write("layers:\n  - {name: Crust, box: Core set}\n  - {name: Mantle, text: Hot}", "earth.yaml")
    assert names_of(path) == ["Crust", "Mantle"]
