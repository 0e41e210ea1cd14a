"""What makes faces fast must not change them."""

import io
import os
import subprocess
import sys
import time
from collections import Counter
from functools import partial

import jinja2
import pikepdf
import psutil
import pytest
from drawn import draw, picture

from cardgen.faces.compiled_templates import COMPILED_TEMPLATES
from cardgen.faces.face import FaceOptions
from cardgen.faces.placeholders import Placeholders, with_faces
from cardgen.faces.render import face_keys
from cardgen.problems import OutputError
from cardgen.support import workers
from cardgen.support.cache import Cache
from cardgen.support.page_templates import COMPILED_PAGES
from cardgen.support.pauses import at_each_pause
from cardgen.support.workers import in_parallel
from cardgen.weasy.library import weasyprint


def many(number, first=0):
    cards = (
        f"  - {{name: Card {n}, type: t{n % 3}, text: '*Take* {n} {{star}}'}}\n" for n in range(first, number)
    )
    return "types: {t0: {icon: sword}, t1: {}, t2: {value: 2}}\ncards:\n" + "".join(cards)


def test_a_font_that_fonttools_saves_does_not_carry_the_time(deck_of, monkeypatch):
    weasyprint()
    monkeypatch.setattr("weasyprint.pdf.fonts.harfbuzz_subset", None)
    deck = deck_of("theme: prototype\ncards: [{name: A}]")

    def drawn_at(seconds):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", seconds)  # the clock, to fontTools
        return draw(deck, cache=False).fronts["a"].pdf

    assert drawn_at("1700000000") == drawn_at("1800000000")


def test_work_broken_off_at_any_pause_spoils_no_later_face(write, deck_of):
    write(
        ".cg-title { margin-top: var(--color) }", "card.css"
    )  # warned of only while its style is worked out
    deck = deck_of(f"css: card.css\n{many(3)}")
    pauses = []
    with at_each_pause(lambda: pauses.append(None)):
        whole = draw(deck, cache=False)
    assert [problem.rule for problem in whole.problems] == ["css"]
    assert len(pauses) > 9

    def stop_after(left):
        if next(left, None) is None:
            raise InterruptedError

    for last in (0, len(pauses) // 2, len(pauses) - 4, len(pauses) - 1):
        with at_each_pause(partial(stop_after, iter(range(last)))), pytest.raises(InterruptedError):
            draw(deck, cache=False)
        again = draw(deck, cache=False)
        assert (again.problems, again.fronts["card-0"].pdf) == (whole.problems, whole.fronts["card-0"].pdf)


def test_a_kept_template_follows_the_decks_icons(write, deck_of):
    write("{{ 'gem' | icon }} {{ '{gem}' | rich }} {{ ['gem'] | map('icon') | join }}", "front.html")
    for color in ("red", "blue"):
        write(picture(color, (300, 300)), "gem.png")
        faces = draw(deck_of("template: front.html\nicons: {gem: gem.png}\ncards: [{name: A}]"))
        assert faces.problems == ()
        [name] = [name for name in faces.assets if name.endswith(".png")]
        assert faces.fronts["a"].html.count(name) == 3


def test_an_insertion_leaves_most_batches_as_they_were(deck_of):
    before, after = (draw(deck_of("theme: prototype\n" + many(110, first))) for first in (1, 0))
    changed = [key for key, face in before.fronts.items() if after.fronts[key].pdf != face.pdf]
    assert 0 < len(changed) <= 32


def test_an_edit_paints_few_drawings_again(write, deck_of):
    for n in range(12):
        write(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="{n}"/></svg>', f"{n}.svg"
        )
    cards = "".join(f"  - {{name: Card {n}, image: {n}.svg}}\n" for n in range(12))
    faces = draw(deck_of(f"cards:\n{cards}"))
    assert sorted(Counter(face.pdf for face in faces.fronts.values()).values()) == [2, 5, 5]


def test_only_built_in_templates_are_kept_compiled_on_disk(write, deck_of, tmp_path, monkeypatch):
    (folder := tmp_path / "compiled").mkdir()
    monkeypatch.setattr(COMPILED_PAGES, "directory", str(folder))
    monkeypatch.setattr(sys, "dont_write_bytecode", False)

    def front(deck):
        monkeypatch.setattr(COMPILED_TEMPLATES, "_kept", {})  # as in a new process
        return face_keys(deck, deck.cards, FaceOptions())["one"][0]

    write("{{ card.name }}", "own.html")
    front(deck_of("template: own.html\ncards: [{name: One, back: none}]"))
    assert list(folder.iterdir()) == []
    themed = deck_of("cards: [{name: One}]")
    compiled = front(themed)
    monkeypatch.delattr(jinja2.Environment, "compile")
    assert front(themed) == compiled


def test_a_picture_is_stored_once_and_only_with_the_faces_that_show_it(write, deck_of):
    write(picture("red"), "red.png")
    write(picture("blue"), "blue.png")
    cards = "".join(f"  - {{name: Card {n}, image: red.png}}\n" for n in range(45))
    faces = draw(deck_of(f"theme: prototype\ncards:\n  - {{name: Blue, image: blue.png}}\n{cards}"))

    def pictures(chosen):
        placeholders = Placeholders(pdf := pikepdf.new())
        forms = {f"/F{n}": placeholders.for_face(n) for n in range(len(chosen))}
        pdf.add_blank_page().Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(forms))
        pdf.docinfo["/Title"] = "Pictures"
        saved = io.BytesIO(with_faces(placeholders.faceless(), chosen))
        with pikepdf.open(saved) as again:
            return sum(isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Image" for o in again.objects)

    assert len({face.pdf for face in faces.distinct()}) > 1
    assert pictures(faces.distinct()) == 2
    assert pictures([faces.fronts["blue"]]) == 1


def test_workers_keep_order_and_pass_errors_on():
    assert list(in_parallel(abs, range(-50, 0), 3)) == list(range(50, 0, -1))
    with pytest.raises(ValueError, match="invalid literal"):
        list(in_parallel(int, ["1", "x", "3"], 2))


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    # This process waits while its helper takes an item, which ends the helper.
    code = f"import os, time; time.sleep(0.1) if os.getpid() == {os.getpid()} else os._exit(9)"
    with pytest.raises(OutputError, match="died with status 9"):
        list(in_parallel(exec, [code] * 600, 2))


def test_the_cache_is_bounded_and_mends_itself(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDGEN_CACHE_DIR", str(tmp_path))
    cache = Cache(most_bytes=200_000)
    cache.put("first", b"data")
    (entry,) = cache.folder.iterdir()
    entry.write_bytes(entry.read_bytes()[:-1] + b"!")
    assert cache.get("first") is None
    (own := cache.folder / "notes.txt").write_text("not the cache's")
    for number in range(100):
        cache.put(str(number), bytes(10_000))
    assert sum(file.stat().st_size for file in cache.folder.iterdir()) < 230_000
    assert cache.get("99") == bytes(10_000)
    assert own.exists()


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path, monkeypatch, deck_of):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("CARDGEN_CACHE_DIR", str(tmp_path / "file" / "cache"))
    assert draw(deck_of("cards: [{name: A}]")).problems == ()


def test_a_large_deck_gives_the_same_bytes_with_a_head_start(write, tmp_path, cardgen_cli, monkeypatch):
    started = []
    start = workers.start_helpers
    monkeypatch.setattr(workers, "start_helpers", lambda *given: started.append(given) or start(*given))

    def build(deck, *options):
        assert cardgen_cli("build", deck, "-o", tmp_path / "out", *options).exit_code == 0
        return (tmp_path / "out" / "game" / "cards.pdf").read_bytes()

    alone = build(write(many(5)), "--no-cache", "--jobs", "2")
    assert started == [], "a small deck starts no other process"
    (tmp_path / "out" / "game" / "manifest.json").unlink()
    deck = write(many(5) + "#" * 50_000)
    assert build(deck, "--no-cache", "--jobs", "2") == alone
    assert len(started) == 1
    build(deck, "--jobs", "2")
    assert len(started) == 1, "nor does a deck that has not changed"


def test_what_the_quick_import_puts_off_still_works():
    script = """
import sys
from cardgen.support.own_process import claim_process
from cardgen.weasy.library import weasyprint
claim_process()
module = weasyprint()
assert "fontTools.subset" not in sys.modules
sys.modules["weasyprint.pdf.fonts"].harfbuzz_subset = None
assert module.HTML(string="Subset by fontTools").write_pdf().startswith(b"%PDF")
assert "fontTools.subset" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_workers_leave_no_temporary_files(deck_of, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(scratch := tmp_path / "scratch"))
    scratch.mkdir()
    with workers.head_start(None):
        assert draw(deck_of(many(3)), jobs=2, cache=False).problems == ()
    assert list(scratch.iterdir()) == []


def test_a_helper_that_is_only_getting_ready_is_not_waited_for(tmp_path):
    late = tmp_path / "late"
    with workers.head_start(None):
        assert list(in_parallel(abs, [-1], 2)) == [1]
        workers.prepare_helpers(exec, f"import os, time; time.sleep(20); os.mkdir({str(late)!r})")
    assert not late.exists()


def test_an_idle_helper_begins_before_the_last_item_is_made(tmp_path):
    first = tmp_path / "first"
    with workers.head_start(None), workers.Team(os.mkdir) as team:
        team.add(first)
        for _ in range(3_000):
            if not first.exists():
                time.sleep(0.01)
        team.add(first / "second")  # it fails unless the first is done
        assert first.exists()
        assert list(team.results(2)) == [None, None]


def test_a_drawing_in_the_cache_still_follows_its_picture_and_repeats_its_warning(write, deck_of):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">%s</svg>'
    write(svg % '<image href="inner.png" width="9" height="9"/>', "outer.svg")
    write(svg % "<foreignObject><p>Lost</p></foreignObject>", "odd.svg")
    deck = "cards: [{name: A, image: outer.svg}, {name: B, image: odd.svg}]"
    drawn = []
    for color in ("red", "blue"):
        write(picture(color, (20, 20)), "inner.png")
        drawn.append(draw(deck_of(deck)))
    assert drawn[0].fronts["a"].key != drawn[1].fronts["a"].key
    assert [[problem.rule for problem in faces.problems] for faces in drawn] == [["picture"]] * 2


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux does a helper have twins")
def test_twins_share_the_work_and_one_that_dies_is_an_error():
    pid = "__import__('os').getpid()"
    with workers.head_start(None, helpers=3):
        workers.prepare_helpers(abs, -1)  # its answer must not be taken for another's
        ids = list(in_parallel(eval, [pid] * 3, 3))
        assert len(set(ids) - {os.getpid()}) == 3
        with pytest.raises(OutputError, match="a worker process died"):
            list(in_parallel(eval, ["__import__('os')._exit(9)"] * 3, 3))
    assert not any(psutil.pid_exists(each) and psutil.Process(each).status() == "running" for each in ids)
