import errno
import subprocess
import sys

import pytest

from cardgen.output import lock
from cardgen.output.folder import write_files
from cardgen.problems import OutputError

fcntl = pytest.importorskip("fcntl", reason="these tests use the locks and links of Unix")


@pytest.fixture
def lock_file(tmp_path):
    (tmp_path / "out" / ".cardgen").mkdir(parents=True)
    return tmp_path / "out" / ".cardgen" / "lock"


def test_a_writer_waits_for_another_process_and_goes_on_when_it_dies(lock_file, monkeypatch):
    hold = "import fcntl, sys; fcntl.flock(file := open(sys.argv[1], 'w'), fcntl.LOCK_EX); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", hold, lock_file], **pipes) as holder:
        holder.stdout.readline()
        with monkeypatch.context() as patch, pytest.raises(OutputError, match="another cardgen is writing"):
            patch.setattr(lock, "PATIENCE", 0.1)
            write_files(lock_file.parents[1], {"a": b"1"})
        holder.kill()
        (written,) = write_files(lock_file.parents[1], {"a": b"2"})
    assert written.read_bytes() == b"2"


@pytest.mark.parametrize("exists", [True, False])
def test_a_link_in_place_of_the_lock_is_refused(lock_file, tmp_path, exists):
    target = tmp_path / "mine.txt"
    if exists:
        target.write_text("mine")
    lock_file.symlink_to(target)
    with pytest.raises(OutputError, match="cannot write"):
        write_files(lock_file.parents[1], {"a": b"1"})
    assert target.read_text() == "mine" if exists else not target.exists()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("number", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, errno.EINVAL])
def test_a_drive_without_locks_takes_one_build_after_another(lock_file, monkeypatch, number):
    def refuse(*_):
        raise OSError(number, "no locks here")

    monkeypatch.setattr(fcntl, "flock", refuse)
    for data in (b"1", b"2"):
        (written,) = write_files(lock_file.parents[1], {"a": data})
        assert written.read_bytes() == data


def test_the_library_is_loaded_only_to_write(write, tmp_path):
    script = "import sys, cardgen; cardgen.build(*sys.argv[1:], jobs=1); print('filelock' in sys.modules)"
    command = [sys.executable, "-c", script, write("cards: [{name: A}]"), tmp_path / "out"]
    assert [subprocess.check_output(command, text=True).strip() for _ in range(2)] == ["True", "False"]
