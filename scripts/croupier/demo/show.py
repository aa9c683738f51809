"""The demo from start to end."""

import json
import os
import shutil
import signal
import textwrap

import typer

from croupier.records.drawing import draw_record
from croupier.records.sources import find_record
from croupier.records.verifying import verify_record
from croupier.server.child_server import throwaway_server
from gamecore.kit.spec import GameSpec
from gamecore.referee.record import EndedRecord

from .next_steps import next_steps
from .players import play_game, sign_up

_STYLE_ID, _STAKE = 900, 10
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_NARROWEST = 30  # A board still fits.
_WIDEST = 100


def run_demo(spec: GameSpec) -> None:
    for stop in _STOP_SIGNALS:
        signal.signal(stop, _stop)

    _say("Starting a throwaway arena on this machine.")
    with throwaway_server(styles=_style_file(spec)) as server:
        players = sign_up(server, spec)
        _say(f"Two bots, {' and '.join(player.name for player in players)}, have signed up at {server}.")
        _say(f"Each stakes {_STAKE} for a prize of {2 * _STAKE}. The arena matches them, and they play by HTTP.")
        record = verify_record(find_record(str(play_game(players, _STYLE_ID)), server, None))
        balances = [player.balance() for player in players]

    _say("\n" + "\n".join(_pieces(spec, record)))
    _say("\nThe arena has settled the stakes:")
    for player, balance in zip(players, balances, strict=True):
        _say(f"  {player.name} has a balance of {balance:,} ({balance - player.opening_balance:+})")
    _say("The game was checked by replaying it from its seed. The arena and its data are gone now.")
    _say("\nTo try next:")
    for purpose, command in next_steps(spec.name):
        _say(f"  {purpose}:")
        typer.echo(os.fsencode(f"    {command}"))  # On one line and in the path's own bytes, so that it can be pasted.


def _stop(number: int, frame: object) -> None:
    for stop in _STOP_SIGNALS:
        signal.signal(stop, signal.SIG_IGN)  # A second Ctrl-C would cut the clearing up short.
    raise KeyboardInterrupt


def _style_file(spec: GameSpec) -> str:
    rules = ", ".join(f"{rule} = {json.dumps(value)}" for rule, value in spec.demo_rules.items())
    return f'[[style]]\nid = {_STYLE_ID}\ngame = "{spec.name}"\nstake = {_STAKE}\nrules = {{ {rules} }}\n'


def _pieces(spec: GameSpec, record: EndedRecord) -> list[str]:
    heading, *steps, result = draw_record(record)
    if shortened := getattr(spec.part("drawing"), "shortened", None):
        steps = shortened(steps, [made.move.to_move() for made in record.moves])
    return [heading, *steps, result]


def _say(text: str) -> None:
    width = min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST)
    for line in text.split("\n"):
        indent = line[: len(line) - len(line.lstrip())]
        typer.echo(textwrap.fill(line, width, subsequent_indent=indent and f"{indent}  "))
