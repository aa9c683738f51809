"""Playing a stored game again."""

from collections.abc import Iterator, Sequence

from gamecore.kit.replay import Step, replay

from .game import Game, Played


def steps_of(game: Game, moves: Sequence[Played]) -> Iterator[Step]:
    state = game.state
    return replay(
        state.start(state.rules, state.seed, len(game.seats)),
        # A stored move comes back as a plain tuple.
        ((played.seat, state.move_type(*played.move)) for played in moves),
        ((forfeit.after_moves, forfeit.seats) for forfeit in game.forfeits),
    )
