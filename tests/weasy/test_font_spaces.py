from drawn import draw, words


def test_spaced_capitals_read_as_one_word_though_no_face_has_a_space(write, deck_of):
    style = "font: 700 9pt 'Chakra Petch'; letter-spacing: 0.12em"
    write(f".spaced {{ {style} }}", "own.css")
    write('<div class="spaced">{{ card.name }}</div>', "front.html")
    faces = draw(deck_of("template: front.html\ncss: own.css\ncards: [{name: TOOL}, {name: CRYSTAL}]"))
    assert [words(face) for face in faces.fronts.values()] == ["TOOL", "CRYSTAL"]
