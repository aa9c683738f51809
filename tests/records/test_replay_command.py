import json
import re
import subprocess
import sys

import pytest

from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from tests.support.client import starter_path, write_bot
from tests.support.records import NAMES, after, croupier, new_game, played_on, record_json, save
from tests.support.world import event, play_out, simple_move

HOLDEM = after(
    new_game("holdem", deals=3),
    (False, 50),
    (False, 40),
    (False, 0),
    (False, 30),
    (True,),
    (False, 5000),
    (False, 5000),
)


def replay(tmp_path, game, *options):
    return croupier("replay", save(tmp_path, record_json(game)), *options).stdout


def test_holdem(tmp_path):
    assert replay(tmp_path, HOLDEM) == (
        """\
Game 100, Texas Hold'em: ann (seat 0), bob (seat 1)

Deal 1 of 3
       [QS 6D] ann, dealer, stack 1,000
       [JS KC] bob, big blind, stack 1,000
    1  ann raises to 60
    2  bob calls 40
       Flop [2H 8H 6C], pot 120
    3  bob checks
    4  ann bets 30
    5  bob folds
       ann wins 60

Deal 2 of 3
       [4H 4S] bob, dealer, stack 940
       [8H 6H] ann, big blind, stack 1,060
    6  bob raises to 940, all-in
    7  ann calls 920
       Showdown [6S 2H 2S JD 8C]: ann [8H 6H], bob [4H 4S]
       ann wins 940

Stacks: ann 2,000, bob 0

ann wins.
"""
    )


def test_blackjack(tmp_path):
    game = after(new_game("blackjack", 3), (10,), (None, "STAND"), (20,), (None, "DOUBLE")).after_timeout(0)
    assert replay(tmp_path, game).endswith(
        """
Deal 1, 208 cards left: ann 1,000, bob 1,000
    1  ann bets 10: [4H 8H] 12 against 5D
    2  ann stands: [4H 8H] 12 against 5D
         The dealer has [5D 9D 4D] 18: ann loses 10
    3  bob bets 20: [4H 8H] 12 against 5D
    4  bob doubles to 40: [4H 8H 4D] 16 against 5D
         The dealer has [5D 9D 2H TH] 26: bob wins 40

Deal 2, 201 cards left: ann 990, bob 1,040
       ann: out of time
       bob: out of time

Stacks: ann 990, bob 1,040

The game is a draw.
"""
    )


def test_four_in_a_row(tmp_path):
    game = after(new_game("four_in_a_row"), *((column,) for column in (0, 0, 1, 1, 2, 6, 3)))
    assert replay(tmp_path, game).endswith(
        """
        O  O  .  .  .  .  .
       (X)(X)(X)(X) .  .  O
        0  1  2  3  4  5  6

ann wins.
"""
    )


def test_liars_dice(tmp_path):
    game = new_game("liars_dice", names=NAMES[:3], dice_per_player=1, ones_wild=True).after_timeout(0)
    assert replay(tmp_path, after(game, (1, 4), (2, 4), (None, None, True))).endswith(
        """
       ann: out of time

Round 2, ones wild
       [6] bob
       [4] cy
    1  bob bids 1 x 4's
    2  cy bids 2 x 4's
    3  bob challenges
       The dice show 1 x 4's: cy drops a die

Places: 1st bob, 2nd cy, 3rd ann.
"""
    )


@pytest.mark.parametrize(("name", "rules"), [*((name, {}) for name in GAMES), ("holdem", {"stack": 25})])
def test_every_move_and_deal_is_shown_once_and_in_order(tmp_path, name, rules):
    for number in range(4):
        game = played_on(new_game(name, number, **rules))
        text, deals = replay(tmp_path, game), len(record_json(game)["Deals"])
        assert re.findall(r"(?m)^ *(\d+)  [ab]", text) == [str(n + 1) for n in range(len(game.recent_moves))]
        assert re.findall(r"(?m)^(?:Deal|Round) (\d+)", text) == [str(n + 1) for n in range(deals)]


def test_names_stay_text_and_tell_the_seats_apart(tmp_path):
    text = replay(tmp_path, played_on(new_game("liars_dice", names=("[red]\x1b[2J\n", "ann", "ann"))))
    assert "[red]\\x1b[2J\\n bids" in text
    assert "ann/2 " in text


def test_a_sealed_game_is_not_replayed(tmp_path):
    with pytest.raises(CroupierError, match="is sealed"):
        croupier("replay", save(tmp_path, record_json(HOLDEM, sealed=True)))


@pytest.mark.parametrize(
    ("name", "style"), [("holdem", 9), ("blackjack", 30), ("four_in_a_row", 40), ("liars_dice", 50)]
)
def test_a_bot_gets_the_view_that_the_server_sent(tmp_path, sqlite_world, name, style):
    players, sent = sqlite_world.match(style), []
    play_out(players, lambda state: sent.append(state) or simple_move(state))
    game_id = str(sent[0]["GameId"])
    path = save(tmp_path, sqlite_world.invoke("public.game", event(method="GET", path_parameters={"id": game_id})))
    clocks = {"ResponseDeadline": None, "TimeLeftMs": None}
    for number in 1, len(sent) // 2, len(sent):
        state = sent[number - 1]
        mover = {"ann": "BOB", "bob": "Ann"}[state["OpponentId"]]
        for options in ["--move", number], ["--move", state["MoveNumber"], "--seat", mover]:
            lines = croupier("replay", path, "--bot", starter_path(name), *options).stdout.splitlines()
            assert json.loads(lines[1].removeprefix("View: ")) | clocks == state | clocks


def test_a_bot_gets_the_view_that_the_server_sent_at_a_larger_table(tmp_path, sqlite_world):
    players, sent = [sqlite_world.register(name).offer(54) for name in ("ann", "bob", "cyd", "dee")], []
    play_out(players, lambda state: sent.append(state) or simple_move(state))
    state, clocks = (
        next(state for state in reversed(sent) if state["Seat"] > 1),
        {"ResponseDeadline": 0, "TimeLeftMs": 0},
    )
    record = sqlite_world.invoke("public.game", event(method="GET", path_parameters={"id": str(state["GameId"])}))
    options = "--bot", starter_path("liars_dice"), "--move", state["MoveNumber"], "--seat", state["Seat"]
    lines = croupier("replay", save(tmp_path, record), *options).stdout.splitlines()
    assert json.loads(lines[1].removeprefix("View: ")) | clocks == state | clocks


def ask(tmp_path, source, *options, game=HOLDEM):
    bot = write_bot(tmp_path, f"from croupier import HoldemMove\nGAME = 'holdem'\n{source}")
    return replay(tmp_path, game, "--bot", bot, *options).replace(str(bot), "bot.py")


def test_the_bots_move_is_set_beside_the_one_that_was_played(tmp_path):
    source = "def move(view): return HoldemMove(bet_size=40)"
    assert ask(tmp_path, source, "--move", 2).endswith('bot.py: {"Fold":false,"BetSize":40} (the same)\n')
    assert ask(tmp_path, source, "--move", 7).endswith(
        'In the game: {"Fold":false,"BetSize":920}\n'
        'bot.py: {"Fold":false,"BetSize":40}, played as {"Fold":true} (different)\n'
    )
    timed_out = after(new_game("holdem", betting="standard"), (False, 500)).after_timeout(0)
    assert 'a forfeit\nbot.py: {"Fold":false,"BetSize":40}, which is illegal.' in ask(
        tmp_path, source, "--move", 2, game=timed_out
    )


def test_moves_keep_the_transcripts_numbers_after_a_seat_has_timed_out(tmp_path):
    game = after(new_game("holdem", names=NAMES[:3], betting="standard", deals=1), (False, 20)).after_timeout(0)
    game, source = after(game, (False, 40), (True,)), "def move(view): return HoldemMove(bet_size=40)"
    assert re.search(r"2  cy raises to 60\n", replay(tmp_path, game))
    asked = ask(tmp_path, source, "--move", 2, game=game)
    assert asked.startswith("Move 2 of game 100: move 1 of cy")
    assert asked.endswith("(the same)\n")
    assert "In the game: a forfeit" in ask(tmp_path, source, "--move", 1, "--seat", "bob", game=game)


def test_a_breakpoint_stops_once_after_the_bot_has_made_its_earlier_moves(tmp_path):
    source = """
        from croupier import HoldemMove
        GAME = "holdem"
        class Bot:
            nets = asked = ()
            def on_deal_end(self, deal):
                self.nets += (deal.net,)
            def move(self, view):
                self.asked += (view.move_number,)
                breakpoint()
                return HoldemMove(fold=True)
    """
    options = save(tmp_path, record_json(HOLDEM)), "--bot", write_bot(tmp_path, source), "--move", "6"
    typed = "p self.nets, self.asked, view.player_hand\ncontinue\n"
    shown = subprocess.check_output([sys.executable, "-m", "croupier", "replay", *options], input=typed, text=True)
    assert "(Pdb) ((-60,), (1, 2, 3, 4), ['4H', '4S'])\n(Pdb) In the game" in shown
    assert shown.count("(Pdb)") == 2
    assert "It differs from the game in 2 earlier moves, from move 2." in shown


def test_what_the_bot_raises_is_named_first_and_traced_from_its_own_code(tmp_path):
    with pytest.raises(CroupierError) as raised:
        ask(tmp_path, "def move(view): return 1 / 0", "--move", 1)
    reason, _, first_frame, *_ = str(raised.value).splitlines()
    assert reason.endswith("bot.py, line 3: ZeroDivisionError: division by zero")
    assert first_frame.endswith('bot.py", line 3, in move')


def test_a_bot_that_fails_at_an_earlier_move_is_still_asked(tmp_path):
    shown = ask(tmp_path, "def move(view): return HoldemMove(bet_size=920 // (view.deal_number - 1))", "--move", 7)
    assert "It failed at move 1, so it was started again" in shown
    assert shown.endswith("(the same)\n")


@pytest.mark.parametrize(
    ("options", "game", "cause"),
    [
        ([], HOLDEM, "both --bot FILE and --move N"),
        (["--move", 0], HOLDEM, "from 1 to 7 for this game"),
        (["--move", 4, "--seat", 0], HOLDEM, "from 1 to 3 for that seat"),
        (["--move", 1, "--seat", "cy"], HOLDEM, "0 for ann, or 1 for bob"),
        (["--move", 1], HOLDEM, "returned None, not a HoldemMove"),
        (["--move", 1], new_game("holdem", stack=5), "No move was asked"),
        (["--move", 1], new_game("blackjack").after_timeout(0), "plays holdem"),
    ],
)
def test_mistakes(tmp_path, options, game, cause):
    with pytest.raises(CroupierError, match=cause):
        ask(tmp_path, "def move(view): pass", *options, game=game)
