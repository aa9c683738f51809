"""Measures Croupier beside its peers, on loopback. Figures go to standard output, and the method to standard error."""

import argparse
import json
import signal
import sys
import time
from contextlib import redirect_stdout
from importlib import import_module

from gamecore.errors import CroupierError

from .progress import say
from .targets import PARTS, TARGETS


def measure(parts: list[str], tiny: bool) -> dict[str, float]:
    """The figures that have a row in TARGETS. Any others that a part returns are said in passing."""
    figures: dict[str, float] = {}
    for part in parts:
        say(f"== {part}")
        began = time.monotonic()
        with redirect_stdout(sys.stderr):
            found = import_module(f"{__package__}.{part}").measure(tiny)
        figures |= {key: found.pop(key) for key, target in TARGETS.items() if target.part == part}
        for key, figure in found.items():
            say(f"{key}: {figure:,.6g}")
        say(f"({time.monotonic() - began:.0f} s)\n")
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part alone; may be repeated")
    parser.add_argument("--tiny", action="store_true", help="only check that it all runs: the figures mean nothing")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that servers are stopped and their data removed.
    try:
        figures = measure([part for part in PARTS if part in (options.only or PARTS)], options.tiny)
    except CroupierError as error:
        sys.exit(f"croupier: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    if options.json:
        print(json.dumps({key: round(figure, 3) for key, figure in figures.items()}))
        return
    for key, figure in figures.items():
        print(f"{key:38}{figure:10,.2f}  {'' if options.tiny else TARGETS[key].verdict(figure)}".rstrip())


if __name__ == "__main__":
    main()
