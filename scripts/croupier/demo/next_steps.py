"""What to try after the demo, in commands that work as they are shown."""

from croupier.invocation import own_command
from gamecore.catalog import GAMES


def next_steps(game: str) -> list[tuple[str, str]]:
    """What each does, and its command."""
    command, others = own_command(), [other for other in GAMES if other != game]
    return [
        ("Write a bot of your own, starting from north's code", f"{command} new {game}"),
        ("Measure it against a house bot", f"{command} match {game}_bot.py housebot-practise"),
        ("Run an arena that bots in any language can join", f"{command} serve"),
        (f"Watch another game ({', '.join(others)})", f"{command} demo --game {others[0]}"),
    ]
