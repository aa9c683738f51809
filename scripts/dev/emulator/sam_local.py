"""scripts/sam-local: build the stack, start the backing services, and run `sam local start-api`."""

import argparse
import os
import platform
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

from croupier.server.template import template_path
from croupier.styles_file import read_styles
from gamecore.errors import CroupierError

from .credentials import hide_aws_account
from .lambda_python import PYTHON, find_lambda_python, path_with
from .services import CONTAINER_ENVIRONMENT, backing_services

PORT = urlsplit(CONTAINER_ENVIRONMENT["CROUPIER_ENDPOINT"]).port
_HELP = f"""\
Other options, such as --port, go to `sam local start-api`. The functions run from the build,
so start again after you change code. Ctrl-C stops everything, and the data is lost.

The table and the timer are on port {PORT}, of loopback and of Docker's bridge, with no password.
A firewall on the bridge, or rootless Docker, may keep the containers from them.
Registration is open, and waits are short, as a warm container serves one request at a time.

After --services-only, from the top of the checkout, with .venv/bin and {PYTHON} on PATH:

  sam build
  sam local start-api
  sam local invoke RegisterBot --event events/RegisterBot.json

On an Arm machine, add --parameter-overrides Architecture=arm64. In the sample events,
replace the YOUR-... values and the game ids with ones that the arena gave you.
"""


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        "scripts/sam-local", allow_abbrev=False, epilog=_HELP, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--styles", type=Path, metavar="FILE", help="styles to add to the default ones")
    parser.add_argument("--services-only", action="store_true", help="leave `sam build` and `sam local` to you")
    options, for_sam = parser.parse_known_args(arguments)
    if options.services_only and for_sam:
        parser.error(f"--services-only does not run sam, so it can't take {for_sam[0]}")
    styles = read_styles(options.styles) if options.styles else []
    hide_aws_account()  # sam hands whatever credentials it finds to every container.
    with ExitStack() as running:
        listeners = [running.enter_context(listener) for listener in _listen()]
        if not options.services_only and (failure := _build()):
            return failure
        services = running.enter_context(backing_services(listeners))
        if styles:
            services.arena.host.load_styles(styles)
        print(f"The table and the timer are at {services.environment['CROUPIER_ENDPOINT']}.", flush=True)
        if options.services_only:
            signal.pause()
        architecture = "arm64" if platform.machine() in ("arm64", "aarch64") else "x86_64"
        return _sam("local", "start-api", "--parameter-overrides", f"Architecture={architecture}", *for_sam)


def _listen() -> list[socket.socket]:
    """Where containers reach this machine, and nowhere else: moto asks for no password."""
    try:
        listeners = [socket.create_server(("127.0.0.1", PORT))]
    except OSError as error:
        raise CroupierError(f"Can't listen on port {PORT}: {os.strerror(error.errno or 0)}.") from None
    inspect = ["docker", "network", "inspect", "bridge", "--format", "{{(index .IPAM.Config 0).Gateway}}"]
    # On Linux, containers come in over the bridge. Docker Desktop keeps that in a VM, and passes them to loopback.
    if gateway := subprocess.run(inspect, capture_output=True, text=True).stdout.strip():
        with suppress(OSError):
            listeners.append(socket.create_server((gateway, listeners[0].getsockname()[1])))
    return listeners


def _build() -> int:
    python = find_lambda_python()
    if python is None:
        raise CroupierError(f"`sam build` needs {PYTHON}, the version that Lambda runs. Install it and put it on PATH.")
    return _sam("build", PATH=path_with(python))


def _sam(*arguments: str, **variables: str) -> int:
    environment = {**os.environ, **variables}
    program = shutil.which("sam") or "sam"  # From this PATH, not the one that the build is given.
    # In a session of its own, sam gets exactly one interrupt, and so has time to remove its containers.
    sam = subprocess.Popen([program, *arguments], cwd=template_path().parent, env=environment, start_new_session=True)
    try:
        return sam.wait()
    except KeyboardInterrupt:
        os.killpg(sam.pid, signal.SIGINT)
        sam.wait()
        raise


if __name__ == "__main__":
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    try:
        sys.exit(main(sys.argv[1:]))
    except CroupierError as error:
        sys.exit(f"croupier: {error}")
    except KeyboardInterrupt:
        sys.exit(0)
