"""`on_deal_end` hears of every deal and round, once and in order."""

import json
import re
from random import Random

import pytest

from croupier.bots.driver import Driver
from croupier.client.transport import NoAnswer
from dev.local_bots import load_local
from tests.support.client import ClientRun, recording_bot, write_bot
from tests.support.outside import CHECKOUT

HOUSE = "housebot-practise"
# In the second, a short stack is often all-in with its blind.
STYLES = """
[[style]]
id = 60
game = "holdem"
move_time_ms = 60000
rules = { stack = 100000, deals = 40 }

[[style]]
id = 61
game = "holdem"
move_time_ms = 60000
rules = { stack = 25, deals = 40 }
"""


@pytest.fixture
def ann(sqlite_world):
    sqlite_world.load_styles(STYLES)
    return sqlite_world.register("ann")


def losing_replies(share):
    luck = Random(1)

    def lose(call, fields, deliver):
        if call in ("MakeMove", "PollForGameState") and luck.random() < share:
            deliver()
            raise NoAnswer("reset")

    return lose


@pytest.mark.parametrize("share", [0, 0.4])
@pytest.mark.parametrize(("style_id", "stack", "games"), [(60, 100_000, 2), (61, 25, 15)])
def test_a_holdem_bot_hears_of_every_deal(ann, tmp_path, share, style_id, stack, games):
    plan = {"games": games, "opponent_id": HOUSE, "style_id": style_id}
    client = ClientRun(ann, recording_bot(tmp_path, "holdem"), losing_replies(share), **plan).play()
    for bot, game in zip(client.file.new_bot.made, client.games, strict=True):
        assert [deal.deal_number for deal in bot.deals] == list(range(1, game.view.deal_number + 1))
        assert sum(deal.net for deal in bot.deals) == game.view.player_stack - stack


@pytest.mark.parametrize("game", ["blackjack", "liars_dice"])
def test_lost_replies_lose_no_blackjack_deal_or_dice_round(ann, tmp_path, game):
    client = ClientRun(ann, recording_bot(tmp_path, game), losing_replies(0.4), opponent_id=HOUSE).play()
    (bot,), view = client.file.new_bot.made, client.games[0].view
    assert view.end_reason == "FINISHED"
    if game == "blackjack":
        assert [deal.deal_number for deal in bot.deals] == list(range(1, view.deal_number))
    else:
        assert [len(deal.dice + deal.opponent_dice) for deal in bot.deals] == [10 - n for n in range(view.round_number)]


def test_a_resignation_straight_after_a_challenge_hides_no_round(sqlite_world, tmp_path):
    bidder, challenger = sqlite_world.match(50)
    bidder.move({"BidCount": 1, "BidDie": 2})
    challenger.move({"Challenge": True})
    challenger.call("Resign")
    file = load_local(recording_bot(tmp_path, "liars_dice"))
    Driver(file).answer(json.dumps(bidder.state | {"Earlier": []}).encode())
    assert [(deal.bid_count, deal.bid_die, len(deal.opponent_dice)) for deal in file.new_bot.made[0].deals] == [
        (1, 2, 5)
    ]


def test_the_manuals_example_prints_the_change_in_its_stack(ann, tmp_path, capsys):
    (source,) = re.findall(r"```python\n([^`]*class Bot[^`]*)```", (CHECKOUT / "docs/bots/client.md").read_text())
    client = ClientRun(ann, write_bot(tmp_path, source), games=2, opponent_id=HOUSE, style_id=60).play()
    expected = [f"{game.view.game_status} {game.view.player_stack - 100_000}" for game in client.games]
    assert capsys.readouterr().out.splitlines() == expected


def test_a_server_that_sends_no_ended_deals_or_end_reason_is_played(ann, tmp_path):
    def as_released(call, fields, deliver):
        reply = json.loads(deliver()[1])
        if state := reply.get("GameState"):
            del state["EndedDeals"], state["EndReason"]
        return 200, json.dumps(reply).encode()

    client = ClientRun(ann, recording_bot(tmp_path, "holdem"), as_released, opponent_id=HOUSE, style_id=9).play()
    assert client.file.new_bot.made[0].deals[-1] == client.games[0].view.previous_deal
    assert re.search(r": (won|lost|drawn), [\d,]+ chips", client.games[0].summary)


TABLES = """
[[style]]
id = 62
game = "holdem"
seats = 6
move_time_ms = 60000
rules = { stack = 150, deals = 12, betting = "standard" }
"""


@pytest.mark.parametrize(("game", "style_id"), [("holdem", 62), ("liars_dice", 54)])
def test_at_a_larger_table_a_bot_hears_of_all_that_ends_until_it_is_out(ann, tmp_path, game, style_id):
    ann.world.load_styles(TABLES)
    house = HOUSE if game == "holdem" else "housebot-competition"
    client = ClientRun(ann, recording_bot(tmp_path, game), games=5, opponent_id=house, style_id=style_id).play()
    for bot, finished in zip(client.file.new_bot.made, client.games, strict=True):
        view, own = finished.view, finished.view.seats[finished.view.seat]
        assert (bot.ends, finished.error) == ([view], None)
        assert re.match(rf"Game \d+ at a table of {len(view.seats)}: {view.rank}(st|nd|rd|th)", finished.summary)
        if game == "holdem":
            assert sum(deal.net for deal in bot.deals) == own.stack - 150
            assert {len(deal.player_hand) for deal in bot.deals} == {2}
        else:
            numbers = [each.round_number for each in bot.deals]
            assert numbers == list(range(1, len(numbers) + 1))
            assert all(each.dice for each in bot.deals)
            assert sum(each.player_lost for each in bot.deals) == 5 - own.dice_count
    assert any(game.view.rank > 2 for game in client.games)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "style_id"), [("holdem", 62), ("liars_dice", 54)])
def test_a_bot_that_is_out_is_not_sent_the_rest_of_the_game(ann, tmp_path, monkeypatch, game, style_id):
    """However long the others play, its last line must be read within one move time."""
    ann.world.load_styles(TABLES)
    monkeypatch.setattr("gamecore.referee.game.MOST_HOUSE_MOVES", 1)
    lines, answer = [], Driver.answer
    monkeypatch.setattr(Driver, "answer", lambda self, line: lines.append(json.loads(line)) or answer(self, line))
    reckless = {"holdem": "HoldemMove(bet_size=view.max_bet_size)", "liars_dice": "LiarsDiceMove(**boast(view))"}
    source = f"""
        from croupier import HoldemMove, LiarsDiceMove
        GAME = "{game}"
        def boast(view): return dict(challenge=True) if view.bids else dict(bid_count=4, bid_die=6)
        def move(view): return {reckless[game]}
    """
    ClientRun(ann, write_bot(tmp_path, source), games=2, opponent_id="housebot-competition", style_id=style_id).play()
    finals = (line for line in lines if line["GameStatus"] != "RUNNING")
    own = ([state["Seats"][state["Seat"]] for state in final["Earlier"]] for final in finals)
    assert max(sum(seat.get("Out") or seat.get("DiceCount") == 0 for seat in seen) for seen in own) == 1
