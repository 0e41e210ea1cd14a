"""A cache entry must not outlive any change to cardgen's code."""

import os
import shutil
import subprocess
import sys

import pytest

from cardgen.support.shipped_files import PACKAGE

SCRIPT = """
from cardgen.support.cache import Cache
print(Cache().get("key") is not None)
Cache().put("key", b"value")
"""


@pytest.mark.parametrize("changed", ["model/measures.py", "faces/deeper/new.py", "limits.py"])
def test_an_entry_is_not_found_after_any_source_file_changes(tmp_path, changed):
    shutil.copytree(PACKAGE, tmp_path / "cardgen", ignore=shutil.ignore_patterns("__pycache__"))

    def is_found():
        environment = os.environ | {"CARDGEN_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-c", SCRIPT]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip() == "True"

    assert [is_found(), is_found()] == [False, True]
    file = tmp_path / "cardgen" / changed
    file.parent.mkdir(exist_ok=True)
    with file.open("a") as source:
        source.write("CHANGED = 1\n")
    assert not is_found()
