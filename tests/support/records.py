"""Ended games and their records, made without a server."""

import json
from random import Random

from typer.testing import CliRunner

from croupier.cli import app
from gamecore.catalog import GAMES
from gamecore.referee.game import Game, Seat, Terms
from gamecore.referee.house import house_move
from gamecore.referee.record import record_of

NAMES = ("ann", "bob", "cy", "dee", "ed", "flo")


def new_game(game, number=0, names=NAMES[:2], **rules):
    kind = GAMES[game].state_type
    state = kind.start(kind.rules_type(**rules), Random(number).randbytes(32).hex(), len(names))
    return Game.start(100 + number, Terms(3000, 9), [Seat(name) for name in names], state, 0)


def after(game, *moves):
    """Each move is the fields of the rules' move, made by the first seat that may move."""
    for move in moves:
        game = game.after_move(min(game.state.movers), game.state.move_type(*move), 0, 0)
    return game


def played_on(game, count=None):
    """Random legal moves: so many, or to the end."""
    while not game.ending and count != 0:
        number = len(game.recent_moves)
        seat = Random(number).choice(sorted(game.state.movers))
        game = game.after_move(seat, house_move("housebot-practise", game.state, seat, number), 0, 0)
        count = count and count - 1
    return game


def record(game, **options):
    return record_of(game, game.recent_moves, **options)


def record_json(game, **options):
    return json.loads(record(game, **options).model_dump_json())


def save(folder, *records, name="games.jsonl"):
    path = folder / name
    path.write_text("".join(f"{json.dumps(fields)}\n" for fields in records), encoding="utf-8")
    return path


def croupier(*arguments):
    """Runs a command in this process. A CroupierError comes through."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
