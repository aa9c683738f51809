"""`croupier review`: say where a bot loses."""

import re
import shlex
from collections import Counter, defaultdict
from pathlib import PurePath
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.admin.output import note, print_rows, say
from croupier.server_url import DEFAULT_SERVER, ServerOption
from croupier.text import counted, ordinal
from gamecore.errors import CroupierError

if TYPE_CHECKING:
    from croupier.records.reviewing import Loss, Review

app = typer.Typer()


@app.command()
def review(
    bot: Annotated[str, typer.Option("--bot", metavar="NAME", help="As the records name it.")],
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="[GAME]...", help="Ids, URLs, saved files or folders. By default, all of the bot's."),
    ] = None,
    server: ServerOption = DEFAULT_SERVER,
    top: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="How many of the costliest to list.")] = 10,
) -> None:
    """Say where a bot loses, and how to replay its costliest deals."""
    from croupier.records.replaying import SeedKeptBack, with_seed
    from croupier.records.reviewing import Review
    from croupier.records.sources import locate_records
    from gamecore.catalog import GAMES

    exact, guessed = dict[str, Review](), dict[str, Review]()  # By game. The guesses count only without the others.
    left_out, others, seen = Counter[str](), set[str](), set[tuple[object, ...]]()
    meant: defaultdict[PurePath, set[str]] = defaultdict(set)  # By folder, as each match gives its own letters.
    for record, replay in locate_records(games or (), server, None if games else bot):
        seats = _seats_of(bot, record.players)
        names = {record.players[seat] for seat in seats}
        is_exact = bot.strip().lower() in map(str.lower, names)
        reviews = exact if is_exact else guessed
        meant[PurePath(replay[0]).parent] |= names
        try:
            ended, seed = with_seed(record)
        except SeedKeptBack:
            left_out["running or sealed"] += 1
            continue
        if not seats or ended.voided:
            left_out["voided" if seats else "of other bots"] += 1
            others.update(() if seats else record.players)
        elif (key := (ended.game_id, seed, ended.moves_hash, *ended.players)) not in seen:  # Sources may overlap.
            seen.add(key)
            if ended.game not in reviews:
                reviews[ended.game] = Review(GAMES[ended.game], top)
            for seat in seats:
                reviews[ended.game].add(ended, seat, replay)
    reviews = exact or guessed
    for names in () if exact else meant.values():
        if len(names) > 1:  # Over all the games, since in a gauntlet the versions of one file never meet.
            raise CroupierError(f"{bot!r} could mean {' or '.join(map(repr, sorted(names)))}. Give --bot one of those.")
    skipped = "".join(f" Left out {counted(count, 'game')}: {cause}." for cause, count in left_out.items())
    if not reviews:
        players = f" The players are {', '.join(map(repr, sorted(others)[:10]))}." if others else skipped
        raise CroupierError(f"There is no game of {bot!r} to review.{players}")
    for number, each in enumerate(reviews.values()):
        if number:
            say("")
        _print_review(bot.strip(), each)
    if skipped:
        note(skipped.strip())


def _seats_of(bot: str, players: list[str]) -> list[int]:
    """A match calls my_bot.py "A-my_bot", so its file or its letter will do, if no player has the very name."""
    from croupier.match.entrants import short_name

    typed, names = bot.strip().lower(), [name.lower() for name in players]
    file = re.escape(short_name(bot.strip()).lower())
    guesses = [f"[a-z]-{re.escape(typed)}", f"[a-z]-{file}"]
    if typed.endswith((".py", ".zip")) or "/" in typed:
        guesses.append(file)
    if len(typed) == 1:
        guesses.append(f"{re.escape(typed)}-.+")
    pattern = re.escape(typed) if typed in names else "|".join(guesses)
    return [seat for seat, name in enumerate(names) if re.fullmatch(pattern, name)]


def _print_review(bot: str, review: "Review") -> None:
    part, total = review.part, review.total
    games = counted(review.games, "game")
    gain = f", and {total.net:+,.1f} {part.UNIT} in {counted(total.deals, part.DEAL)}" if part else ""
    say(f"{bot} at {review.spec.title}: {games}{gain}.")
    if review.places:
        places = ", ".join(f"{ordinal(rank)} in {count:,}" for rank, count in sorted(review.places.items()))
        say(f"At larger tables it came {places}. Each seat that it finished ahead of counts as a win.")
    say("")
    results = [(name, each["won"], each["drawn"], each["lost"]) for name, each in review.results.items()]
    print_rows(("Opponent", "Won", "Drawn", "Lost"), sorted(results, key=lambda row: row[1] - row[3]))
    for heading, table in review.tables.items():
        assert part
        rows = [(row, each.deals, round(each.net, 1), round(each.net / each.deals, 2)) for row, each in table.items()]
        say("")
        print_rows((heading, f"{part.DEAL.title()}s", f"Net {part.UNIT}", "Each"), sorted(rows, key=lambda row: row[2]))
    _print_losses(f"It forfeited {counted(review.forfeit_count, 'game')}:", review.forfeits, "")
    _print_losses(
        f"Its costliest {part.DEAL}s:" if part else "Its quickest losses:", review.losses, part.UNIT if part else ""
    )


def _print_losses(title: str, losses: "list[Loss]", unit: str) -> None:
    from croupier.invocation import own_command

    if losses:
        say("")
        say(title)
    for loss in losses:
        cost = f" ({loss.net:+,g} {unit})" if unit else ""
        say(f"{loss.place}{cost}: {loss.story}")
        say(f"    {own_command()} replay {shlex.join(loss.replay)}")
