import errno
import itertools
import json
import os
import threading

import pytest
from build_tools import contents

from cardgen.output import folder as output_folder
from cardgen.output import lock
from cardgen.output.folder import digest, opened, write_files
from cardgen.problems import OutputError

OLD = {"cards.pdf": b"old cards", "same.txt": b"same", "assets/old.png": b"old art"}
NEW = {"cards.pdf": b"new cards", "same.txt": b"same", "more/new.png": b"new art"}


@pytest.fixture
def folder(tmp_path):
    write_files(tmp_path / "out", OLD)
    return tmp_path / "out"


def visible(folder):
    return {name: data for name, data in contents(folder).items() if not name.startswith(".cardgen/")}


def test_the_new_set_replaces_the_old_and_spares_the_users_files(folder):
    (folder / "notes.txt").write_bytes(b"mine")
    assert write_files(folder, iter(NEW.items())) == [folder / name for name in NEW]
    assert visible(folder) == NEW | {"notes.txt": b"mine"}
    assert not (folder / "assets").exists()


def test_an_equal_file_is_not_rewritten(folder):
    os.utime(folder / "same.txt", (1000, 1000))
    write_files(folder, NEW)
    assert (folder / "same.txt").stat().st_mtime == 1000


def test_a_users_file_is_never_overwritten(folder):
    (folder / "index.html").write_bytes(b"mine")
    before = contents(folder)
    with pytest.raises(OutputError, match=r"index\.html was not written by cardgen"):
        write_files(folder, NEW | {"index.html": b"ours"})
    assert contents(folder) == before


def test_a_file_edited_since_is_not_deleted(folder):
    (folder / "assets/old.png").write_bytes(b"retouched")
    write_files(folder, NEW)
    assert visible(folder) == NEW | {"assets/old.png": b"retouched"}


def test_kept_files_stay_cardgens_own(folder):
    with opened(folder) as output:
        output.replace({"cards.pdf": b"new"}, keep=["same.txt"])
    assert visible(folder) == {"cards.pdf": b"new", "same.txt": b"same"}
    write_files(folder, {})
    assert visible(folder) == {}


def test_a_doctored_ledger_reaches_nothing_outside(folder, tmp_path):
    precious = tmp_path / "precious.txt"
    precious.write_bytes(b"precious")
    (folder / "link").symlink_to(tmp_path, target_is_directory=True)
    names = [
        "../precious.txt",
        str(precious),
        "link/precious.txt",
        "..\\precious.txt",
        "a/../../precious.txt",
        "\0",
    ]
    (folder / ".cardgen/files.json").write_text(
        json.dumps({"files": dict.fromkeys(names, digest(b"precious"))})
    )
    write_files(folder, {"fresh.pdf": b"fresh"})
    assert precious.read_bytes() == b"precious"


@pytest.mark.parametrize("ledger", [b"", b"[]", b'{"files": 3}', b"\xff\xfe\x00", b"[" * 100_000])
def test_a_damaged_ledger_makes_every_file_the_users(folder, ledger):
    (folder / ".cardgen/files.json").write_bytes(ledger)
    with pytest.raises(OutputError, match="was not written by cardgen"):
        write_files(folder, NEW)
    assert visible(folder) == OLD


def test_nothing_is_written_through_a_link(folder, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    (folder / "more").symlink_to(elsewhere, target_is_directory=True)
    with pytest.raises(OutputError, match="leads out of"):
        write_files(folder, NEW)
    assert not list(elsewhere.iterdir())


FAULTS = [
    (OSError(errno.ENOSPC, "No space left on device"), OutputError, "the disk is full.*unchanged"),
    (OSError(errno.EACCES, "Permission denied"), OutputError, "read-only.*unchanged"),
    (KeyboardInterrupt(), KeyboardInterrupt, None),
]


@pytest.mark.parametrize("links", [True, False])
@pytest.mark.parametrize(("fault", "raised", "message"), FAULTS)
def test_a_fault_at_any_step_leaves_the_earlier_output_whole(
    folder, monkeypatch, fault, raised, message, links
):
    before, left = contents(folder), [0]

    def failing(function):
        def step(*arguments):
            left[0] -= 1
            if left[0] == -1:
                raise fault
            return function(*arguments)

        return step

    def no_link(*arguments, **keywords):
        raise OSError(errno.EPERM, "this drive has no links")

    monkeypatch.setattr(output_folder, "_stage", failing(output_folder._stage))
    monkeypatch.setattr(os, "replace", failing(os.replace))
    if not links:
        monkeypatch.setattr(os, "link", no_link)
    for steps in range(10):
        left[0] = steps
        with pytest.raises(raised, match=message):
            write_files(folder, NEW)
        assert contents(folder) == before
    left[0] = 10
    write_files(folder, NEW)
    assert visible(folder) == NEW


def test_a_file_in_the_folders_place_is_explained(tmp_path):
    (tmp_path / "out").write_bytes(b"mine")
    with pytest.raises(OutputError, match="a file stands where a folder is needed"):
        write_files(tmp_path / "out" / "game", NEW)


def test_a_second_writer_gives_up_with_a_message(folder, monkeypatch):
    monkeypatch.setattr(lock, "PATIENCE", 0)
    with opened(folder), pytest.raises(OutputError, match="another cardgen is writing"):
        write_files(folder, NEW)
    assert visible(folder) == OLD


def test_writers_at_once_never_mix_their_files(folder):
    sets = [{f"{letter}{n}": b"x" for n in range(20)} | {"cards.pdf": letter.encode()} for letter in "abcd"]
    done = []
    threads = [
        threading.Thread(target=lambda files=files: done.append(write_files(folder, files)))
        for files in itertools.chain(sets, sets)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(done) == len(threads)
    assert visible(folder) in sets
