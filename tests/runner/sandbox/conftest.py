import os
import shutil
import sys
import tempfile
from pathlib import Path
from textwrap import dedent

import pytest

from tests.support.hand_in_games import STACKER, Referee
from tests.support.outside import missing, program


@pytest.fixture(scope="session", autouse=True)
def _bubblewrap():
    if sys.platform != "linux":
        missing("The sandbox needs Linux")
    program("bwrap")


@pytest.fixture(scope="session")
def new_folder():
    """Open to all, unlike pytest's, so that nothing but the sandbox keeps a probe out."""
    made = []

    def new_folder(files=(), inside=None):
        made.append(folder := Path(tempfile.mkdtemp(prefix=".dummy-", dir=inside)))
        folder.chmod(0o777)
        for name, text in dict(files).items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(dedent(text))
        return folder

    yield new_folder
    for folder in made:
        shutil.rmtree(folder)


@pytest.fixture(scope="session")
def new_bot(new_folder):
    """One that wins from the first seat. `code` may define `first_move` and `each_move`."""
    return lambda code="", files=(): new_folder({"bot.py": STACKER + dedent(code), **dict(files)})


@pytest.fixture(scope="session", params=[pytest.param("root", marks=pytest.mark.slow), "ordinary user"])
def referee(request, new_folder, new_bot):
    is_root = not os.geteuid()
    if request.param == "root" and not is_root:
        pytest.skip("The tests are not run by root")
    as_nobody = is_root and request.param != "root"
    if as_nobody:
        program("setpriv")
    home = new_folder({"secret": "dummy"})
    referee = Referee(as_nobody, {"DUMMY_SECRET": "dummy", "HOME": str(home), "TMPDIR": str(new_folder())})
    referee.home = home
    uid = referee.play(*[new_bot("import os; print(os.geteuid())")] * 2, sandboxed=False)[0].output
    assert (uid == "0\n") == (request.param == "root")
    yield referee
    referee.close()
