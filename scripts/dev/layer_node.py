"""For the runner's layer: puts conda-forge's Node, and the libraries that it loads, into the folder that is named."""

import asyncio
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rattler import BuildString, GenericVirtualPackage, PackageName, Subdir, Version, install, solve

NODE = "nodejs=24"
LAMBDA = {"__unix": "0", "__linux": "5.10", "__glibc": "2.34"}  # Amazon Linux 2023.
_LIBRARY = re.compile(rb"\0(lib[\w+-]+\.so\.\d+)(?=\0)")


async def fetch(prefix: Path) -> None:
    system = [GenericVirtualPackage(PackageName(name), Version(at), BuildString("0")) for name, at in LAMBDA.items()]
    packages = await solve(["conda-forge"], [NODE], platforms=["linux-64", "noarch"], virtual_packages=system)
    await install(packages, prefix, platform=Subdir("linux-64"), show_progress=False)


def needed(prefix: Path) -> list[Path]:
    """Each library has three names, and a zip would hold it under all three."""
    files = [Path("bin/node")]
    for file in files:
        named = {Path("lib", name.decode()) for name in _LIBRARY.findall((prefix / file).read_bytes())}
        files += (library for library in named - set(files) if (prefix / library).exists())
    return files


def main(layer: Path) -> None:
    with TemporaryDirectory() as folder:
        asyncio.run(fetch(Path(folder)))
        for file in reversed(needed(Path(folder))):
            (layer / file).parent.mkdir(exist_ok=True)
            shutil.copy(folder / file, layer / file)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
