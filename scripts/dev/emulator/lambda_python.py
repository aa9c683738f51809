"""Finding the version of Python that the stack runs, which `sam build` needs. Run as a module, it prints its path."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from croupier.server.template import load_template

PYTHON: str = load_template()["Globals"]["Function"]["Runtime"]  # Like python3.13.


def find_lambda_python() -> Path | None:
    """On PATH, or among pyenv's versions. A name alone proves nothing: pyenv's shim for an inactive version fails."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    on_path = (shutil.which(PYTHON, path=folder) for folder in os.get_exec_path())
    for python in filter(None, [*on_path, *pyenv.glob(f"versions/*/bin/{PYTHON}")]):
        if subprocess.run([python, "-c", "import pip"], capture_output=True).returncode == 0:
            return Path(python)
    return None


def path_with(python: Path) -> str:
    return f"{python.parent}{os.pathsep}{os.environ['PATH']}"


if __name__ == "__main__":
    print(find_lambda_python() or sys.exit(f"No {PYTHON} with pip is on PATH or in pyenv."))
