"""Finding the version of Python that the stack runs, which `sam build` needs."""

import os
import shutil
import subprocess
from pathlib import Path

from croupier.server.template import load_template

PYTHON: str = load_template()["Globals"]["Function"]["Runtime"]  # Like python3.13.


def find_lambda_python() -> Path | None:
    """On PATH, or among pyenv's versions. A name alone proves nothing: pyenv's shim for an inactive version fails."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    for python in filter(None, [shutil.which(PYTHON), *pyenv.glob(f"versions/*/bin/{PYTHON}")]):
        if subprocess.run([python, "-c", "import pip"], capture_output=True).returncode == 0:
            return Path(python)
    return None


def path_with(python: Path) -> str:
    return f"{python.parent}{os.pathsep}{os.environ['PATH']}"
