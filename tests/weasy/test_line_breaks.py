from cardgen.weasy.library import own_layout, weasyprint


def test_a_line_holds_all_the_words_that_fit_before_bold_text():
    """Some of these widths leave room for the words, but not for the space after them."""
    words = "Play any number of cards. Then"
    paragraphs = "".join(
        f'<p style="width: {width}px">{words} <b>draw</b> one.</p>' for width in range(90, 260)
    )
    html = f"<style>@page {{ size: 400px 30000px }} p {{ font-size: 11px }}</style>{paragraphs}"
    with own_layout():
        (page,) = weasyprint().HTML(string=html).render().pages
    firsts = []
    for paragraph in page._page_box.children[0].children[0].children:
        lines = [
            "".join(getattr(box, "text", "") for box in line.descendants()) for line in paragraph.children
        ]
        assert " ".join(line.strip() for line in lines) == f"{words} draw one."
        firsts.append(len(lines[0].split()))
    assert firsts == sorted(firsts)
    assert firsts[0] < len(words.split()) < firsts[-1]
