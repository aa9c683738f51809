"""Each promise, broken by one small change to the game that `new-game` writes."""

import textwrap

import pytest
from typer.testing import CliRunner

from croupier.cli import app
from gamecore.catalog import GAMES
from gamecore.kit.conformance import PROMISES, Trial, imagining, keeping, parts, rules, secrecy, sending, try_promise
from tests.support.own_game import install_game

WORDS = {check: promise for promise, check in PROMISES.items()}
SHORT_GAMES = "checks.py", ", Rules(rounds=100))", ",)"
ODDS = "from gamecore.kit.odds import Odds\ndef odds(view, rules): return {}"
OTHERS_CARD = "self.card(1 - seat)"


def in_state(old, new):
    return "state.py", old, new


LEAKS = {
    "state.view(0).card is": [in_state("card=self.card(seat)", "card=self.card(1)")],
    ".previous.cards is": [
        in_state("self._next_round(None,", "self._next_round(None if seat else (0, self.card(0)),"),
        ("checks.py", "ended.cards is not None", "ended.cards is not None and ended.cards[0] > 0"),
    ],
    "state.spectator_view(revealed=False).cards is": [in_state(" if revealed else None", "")],
    "state.legal_moves(": [
        in_state("(SHOW, DARE)\n", f"(SHOW, DARE) if {OTHERS_CARD} > 5 else (DARE, SHOW)\n"),
        in_state("=self.legal_moves(seat),", "=tuple(sorted(self.legal_moves(seat))),"),
    ],
    "the answer of state.check(": [in_state('f"Action must be', f'f"Against {{{OTHERS_CARD}}}, Action must be')],
    "the text of draw_view is": [
        in_state(
            "    mover: int | None\n", "    mover: int | None\n    aside: int = field(compare=False, kw_only=True)\n"
        ),
        in_state("mover=min(", "aside=self.card(0), mover=min("),
        ("drawing.py", "    if view.mover is None:", "    lines.append(str(view.aside))\n    if view.mover is None:"),
    ],
    "the wire's state['Text'] is": [
        in_state("    card: int\n", "    card: int\n    aside: int = field(compare=False, kw_only=True)\n"),
        in_state("card=self.card(seat),", f"card=self.card(seat), aside={OTHERS_CARD},"),
        ("wire.py", "import computed_field", "import Field, computed_field"),
        ("wire.py", "    card: int\n", "    aside: int = Field(0, exclude=True)\n    card: int\n"),
        ("drawing.py", "Your card is", "{state.aside} Your card is"),
    ],
}

FAULTS = [
    (rules.games_end, "still running", in_state("self.rounds_played + 1,\n", "self.rounds_played,\n")),
    (rules.games_end, "at state.py line", in_state("stake = 2 if", "stake = 2 // 0 if")),
    (rules.outcomes_rank_every_seat, "not for 2 seats", in_state("by_payoff(self.scores)", "by_payoff((0, 0, 0))")),
    (rules.leavers_are_out, "winner", in_state("seat not in self.gone", "seat in self.gone")),
    (
        rules.check_agrees_with_after,
        "does not do the same",
        in_state("        move = self.check(seat, move)\n", ""),
    ),
    (rules.check_agrees_with_after, "not a sentence", in_state("not your turn.", "not your turn")),
    (rules.legal_moves_agree_with_check, "lacks", in_state("if move not in legal:", "if move not in (*legal, FOLD):")),
    (
        rules.own_assertions_hold,
        "AssertionError",
        ("checks.py", "    def may_know", "    def assert_conserved(s, a, b, c): assert not c.dared\n    def may_know"),
    ),
    (rules.deals_can_be_collected, "are equal", in_state("EndedRound(self.round_number,", "EndedRound(1,")),
    (keeping.games_replay, "another", in_state("Stream(self.seed,", "Stream(__import__('os').urandom(32).hex(),")),
    (keeping.games_replay, "Another process", in_state("/{seat}", "/{seat}/{hash('salted')}")),
    (
        keeping.states_survive_storage,
        "has become",
        in_state("    scores: tuple[int, ...] = (0, 0)", "    scores: list[int] | tuple[int, ...] = (0, 0)"),
    ),
    (
        keeping.states_are_small,
        "bytes",
        in_state("cls(rules, seed)", "cls(rules, seed + __import__('random').Random(1).randbytes(9000).hex())"),
    ),
    (sending.wire_round_trips, "became", ("wire.py", "cls(action=move.action)", "cls(action='SHOW')")),
    (secrecy.the_seed_is_never_printed, "repr(state)", in_state(" = field(repr=False)", "")),
    (parts.house_bots_move_legally, "house.competition gave", ("house.py", "return DARE if", "return FOLD if")),
    (parts.the_starter_plays, "The starter gave", ("starter.py", '"DARE"', '"FOLD"')),
    (parts.games_can_be_drawn, "IndexError", ("drawing.py", "view.cards[seat]", "view.cards[seat + 1]")),
    (parts.odds_are_chances, "for 2 seats", ("odds.py", "", ODDS.format("Odds('Luck', [0.5])"))),
    (parts.odds_are_chances, "[50, 50]", ("odds.py", "", ODDS.format("Odds('Luck', [50, 50])"))),
    (parts.odds_are_chances, "not Odds", ("odds.py", "", ODDS.format("[0.5, 0.5]"))),
    (imagining.imagined_states_agree, "sees card=", ("lab.py", "[view.card - 1]", "[]")),
    (imagining.imagined_states_agree, "from `luck`", ("lab.py", "imagined_seed(luck,", "imagined_seed(Random(),")),
    (imagining.actions_and_observations_fit, "values before", ("lab.py", "float(view.dared)", "*[1] * view.dared")),
    (imagining.actions_and_observations_fit, "not from 0 to 1", ("lab.py", "view.card / HIGHEST_CARD", "view.card")),
    (imagining.actions_and_observations_fit, "check refuses", ("lab.py", " if move in view.legal_moves else None", "")),
    (imagining.actions_and_observations_fit, "actions lacks", ("lab.py", "(SHOW, DARE, FOLD)", "(SHOW, DARE)")),
    (imagining.actions_and_observations_fit, "twice", ("lab.py", "(SHOW, DARE, FOLD)", "(SHOW, SHOW, DARE, FOLD)")),
    (imagining.actions_and_observations_fit, "is not sent", ("lab.py", "tuple(view.scores)", "(0, 0)")),
]


def fault_of(site, name, check, edits):
    install_game(site, name, [SHORT_GAMES, *edits])
    return try_promise(Trial(GAMES[name], range(12)), WORDS[check])


def test_every_promise_is_broken_here():
    assert {secrecy.secrets_stay_secret, *(check for check, _, _ in FAULTS)} == set(WORDS)


@pytest.mark.parametrize("where", LEAKS)
def test_a_leak_is_found_and_placed(site, name, where):
    fault = fault_of(site, name, secrecy.secrets_stay_secret, LEAKS[where])
    assert fault.startswith("A secret leaks to ")
    assert where in fault.splitlines()[0]


@pytest.mark.parametrize(("check", "words", "edit"), FAULTS, ids=[words for _, words, _ in FAULTS])
def test_a_fault_is_named(site, name, check, words, edit):
    assert words in fault_of(site, name, check, [edit]).partition("To get there:")[0]


@pytest.mark.parametrize(
    ("check", "file", "call", "line"),
    [
        (rules.games_end, "state.py", "after", "        move = self.check(seat, move)"),
        (parts.house_bots_move_legally, "house.py", "competition", "    if view.dared:"),
    ],
)
def test_an_endless_loop_is_ended_and_placed(site, name, monkeypatch, check, file, call, line):
    monkeypatch.setattr("gamecore.kit.conformance.watchdog.MOST_SECONDS", 0.5)
    indent = line.removesuffix(line.lstrip())
    loop = textwrap.indent("while True:\n try: sorted(range(99))\n except Exception: pass\n", indent)
    fault = fault_of(site, name, check, [(file, line, loop + line)])
    assert fault.startswith(f"Stuck: {call} has not returned after 0.5 s, at {file} line ")
    assert "To get there:" in fault


def in_checks(method):
    return "checks.py", "    def may_know", f"    {method}\n    def may_know"


@pytest.mark.parametrize("is_declared", [False, True])
def test_what_the_rules_tell_of_a_secret_is_a_leak_until_it_is_declared(site, name, is_declared):
    higher_wins_a_fold = in_state("-1 if seat == 0 else 1", "1 if self.card(0) > self.card(1) else -1")
    told = [in_checks("def told(self, state, viewer): return state.scores")] if is_declared else []
    fault = fault_of(site, name, secrecy.secrets_stay_secret, [higher_wins_a_fold, *told])
    assert fault is None if is_declared else fault.startswith("A secret leaks")


@pytest.mark.parametrize("shows", [False, True])
def test_a_secret_move_may_change_nothing_that_others_see(site, name, shows):
    secret_answer = in_checks("def may_see_move(self, state, viewer, seat, before): return not before.dared")
    alike = [] if shows else [in_state("if move == FOLD:", "if False:")]
    fault = fault_of(site, name, secrecy.secrets_stay_secret, [secret_answer, *alike])
    assert fault.startswith("A secret leaks") if shows else fault is None


def test_the_example_reaches_the_fault(site, name):
    fault = fault_of(site, name, secrecy.secrets_stay_secret, LEAKS[".previous.cards is"])
    reached = {}
    exec(textwrap.dedent(fault.partition("To get there:\n")[2]), reached)
    assert reached["state"].previous.cards[0] == 0


def test_a_fault_at_one_seat_count_is_found_however_few_games_are_asked_for(site, name):
    as_table = [("wire.py", "import GameState", "import TableState"), ("wire.py", "(GameState)", "(TableState)")]
    install_game(site, name, [SHORT_GAMES, *as_table, ("__init__.py", "package=", "seat_counts=range(2, 4), package=")])
    assert "not for 3 seats" in try_promise(Trial(GAMES[name], range(1)), WORDS[rules.outcomes_rank_every_seat])


def test_the_command_passes_the_game_as_it_is_written(site, name):
    install_game(site, name)
    done = CliRunner().invoke(app, ["check-game", name, "--games", "1"])
    assert (done.exit_code, done.stdout.splitlines()) == (
        0,
        [*(f"kept    {promise}" for promise in PROMISES), f"{name} kept every promise in 4 games."],
    )
