"""Games between house bots."""

from dataclasses import asdict, replace

from croupier.match.judging import choose_method
from croupier.match.lineup import read_lineup
from croupier.match.results import Match, play_game
from croupier.match.summary import summarize
from croupier.match.tally import Tally
from gamecore.catalog import default_styles

PRACTISE, COMPETITION = "housebot-practise", "housebot-competition"


def house_match(a, b, style_id, rules=None, seed=1):
    style = default_styles()[style_id]
    style = replace(style, rules=asdict(rules)) if rules else style
    return Match(replace(read_lineup([a, b]), seats=style.seats), style, seed)


def summary_of(match, games):
    """As `croupier match` would give it, without starting any process."""
    tally = Tally(match)
    for game_id in range(1, games + 1):
        tally.add(play_game(match, False, game_id))
    return summarize(tally, choose_method(match.style))


def competition_score(style_id, games, rules=None):
    """Against the practice bot, with its 95% interval."""
    return summary_of(house_match(COMPETITION, PRACTISE, style_id, rules), games).score
