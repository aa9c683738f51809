"""How much slower each call is with a hundred times as many finished games stored."""

import shutil
import time
from collections import defaultdict
from contextlib import ExitStack, closing, suppress
from random import Random
from statistics import median

from pydantic_core import from_json

from croupier.server.routes import routes_of
from croupier.server.template import load_template
from dev.benchmark.connections import Http
from dev.benchmark.progress import say
from dev.benchmark.servers import croupier_server, scratch_folder
from dev.benchmark.tables import run
from gamecore.errors import CroupierError

from .history import History
from .tour import Tour, tour

FEW, MANY = 1000, 100_000
TOURS = 150
TIMEOUT_S = 120
MEASURED_PATHS = ("/Api/", "/api", "/play/", "/arena/")
# Each needs a hand-in that has run in the sandbox.
UNMEASURED = (
    "POST /Api/StartSubmission",
    "POST /Api/FinishSubmission",
    "POST /Api/GetGameLog",
    "GET /arena/ladders/{id}",
)

Times = defaultdict[str, list[float]]  # By route.


def measure(tiny: bool) -> dict[str, float]:
    few, many, tours = (100, 200, 2) if tiny else (FEW, MANY, TOURS)
    say(
        f"Two servers start with {few:,} and {many:,} finished games of all four kinds: real ones, and copies of them"
        f" with their moves, tickets, listings and ratings. Each request goes to both in turn, {tours} times or more."
        f" Left out: {', '.join(UNMEASURED)}."
    )
    with scratch_folder() as folder:
        history = History(folder / "many")
        few_ids = history.grow_to(few)
        shutil.copytree(folder / "many", folder / "few")
        many_ids = history.grow_to(many)
        with croupier_server(folder / "few") as small, croupier_server(folder / "many") as large:
            visits = {
                server.port: tour(history.veterans, game_ids, tours)
                for server, game_ids in ((small, few_ids), (large, many_ids))
            }
            with_few, with_many = run(_time_in_step(visits), TIMEOUT_S)
    require_every_route(set(with_few))
    growth = {route: median(with_many[route]) / median(times) for route, times in with_few.items()}
    for route in sorted(growth, key=growth.__getitem__)[-3:]:
        say(f"{route}: {1000 * median(with_few[route]):.3f} ms, then {1000 * median(with_many[route]):.3f} ms.")
    say(f"Those grew most, of {len(growth)} routes. The median route's growth is {median(growth.values()):.2f}.")
    return {"growth_at_100x": max(growth.values())}


def require_every_route(timed: set[str]) -> None:
    routes = {route.key for route in routes_of(load_template()) if not route.key.startswith("HEAD ")}  # As GET.
    wanted = {route for route in routes if route.partition(" ")[2].startswith(MEASURED_PATHS)}
    if missing := wanted.difference(timed, UNMEASURED):
        raise CroupierError(f"The benchmark's tour leaves out {', '.join(sorted(missing))}.")


async def _time_in_step(tours: dict[int, Tour]) -> list[Times]:
    """Each port has its own tour. They take each step together, in random order, so that noise falls on all alike."""
    times: dict[int, Times] = {port: defaultdict(list) for port in tours}
    steps = {port: next(tour) for port, tour in tours.items()}
    random = Random(0)
    with ExitStack() as stack:
        connections = {port: stack.enter_context(closing(await Http.open(port))) for port in tours}
        while steps:
            for port in random.sample(list(steps), len(steps)):
                step = steps.pop(port)
                began = time.perf_counter()
                reply = await connections[port].request(step.method, step.path, step.body)
                times[port][step.route].append(time.perf_counter() - began)
                with suppress(StopIteration):
                    steps[port] = tours[port].send(from_json(reply))
    return list(times.values())
