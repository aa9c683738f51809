"""Run the fault simulation for any number of seeds, or replay one."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.simulation.simulation import Failed, simulate


def outcome_of(seed, knockout):
    try:
        return simulate(seed, knockout)
    except Failed as failure:
        print(failure, file=sys.stderr, flush=True)
        return Counter(failed=1)


def main():
    parser = argparse.ArgumentParser(prog="scripts/simulate", description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=200, help="how many seeds (default 200)")
    parser.add_argument("--first", type=int, default=0, help="the first seed (default 0)")
    parser.add_argument("--jobs", type=int, help="how many processes (default: one for each core)")
    parser.add_argument("--knockout", action="store_true", help="hold a knock-out in every seed")
    parser.add_argument("--seed", type=int, help="run only this seed, and show a failure's traceback")
    options = parser.parse_args()
    if options.seed is not None:
        count, seen = 1, simulate(options.seed, options.knockout)
    else:
        seeds = range(options.first, options.first + options.count)
        with ProcessPoolExecutor(options.jobs) as pool:
            count, seen = (
                len(seeds),
                sum(pool.map(partial(outcome_of, knockout=options.knockout), seeds, chunksize=10), Counter()),
            )
    failed = seen.pop("failed", 0)
    for name, times in sorted(seen.items()):
        print(f"{times:>12,}  {name}")
    print(f"{count - failed:,} of {count:,} seeds passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
