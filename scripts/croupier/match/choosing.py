"""Which style a match is played in."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from croupier.styles_file import read_styles
from gamecore.catalog import GAMES, default_style, default_styles
from gamecore.errors import CroupierError
from gamecore.kit.style import Style


class KnownStyles(Mapping[int, Style]):
    """A file's, over the default ones. Asking for one loads no other game's rules."""

    def __init__(self, file: Path | None) -> None:
        self._own = {style.id: style for style in (read_styles(file) if file else ())}

    def __getitem__(self, style_id: int) -> Style:
        if style := self._own.get(style_id) or default_style(style_id):
            return style
        raise KeyError(style_id)

    def __iter__(self) -> Iterator[int]:
        return iter(default_styles() | self._own)

    def __len__(self) -> int:
        return len(default_styles() | self._own)


def choose_style(
    styles: Mapping[int, Style], style_id: int | None, named_games: Mapping[str, str], seats: int | None = None
) -> Style:
    """`named_games` has the game that `--game` and each bot's file name, under the name of each."""
    claims = dict(named_games)
    if style_id is not None:
        if style_id not in styles:
            fitting = [str(id) for id in sorted(styles) if set(claims.values()) <= {styles[id].game}]
            choices = ", ".join(fitting or map(str, sorted(styles)))
            raise CroupierError(f"There is no style {style_id}. Choose one of {choices}, or add it with --styles FILE.")
        claims[f"style {style_id}"] = styles[style_id].game
    if not claims:
        raise CroupierError(f"Say which game to play: add --game with one of {', '.join(GAMES)}.")
    (source, game), *others = claims.items()
    for other_source, other_game in others:
        if other_game != game:
            raise CroupierError(f"{source} is for {game}, but {other_source} is for {other_game}. Change one of them.")
    spec = GAMES[game]
    if style_id is None:
        style_id = spec.free_style_for(seats).id if seats else spec.free_style
    style = styles[style_id]
    if style.game != game:
        raise CroupierError(
            f"The styles file makes style {style.id} one for {style.game}. Choose another with --style."
        )
    if seats is None:
        return style
    try:
        spec.require_seats(spec.rules_of(style.rules), seats)
    except ValueError as error:
        raise CroupierError(f"Style {style.id} can't be played with --seats {seats}: {error}.") from None
    return replace(style, seats=seats)
