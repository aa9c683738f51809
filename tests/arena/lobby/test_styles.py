import pytest

from gamecore.catalog import GAMES
from gamecore.kit.style_file import BadStyles, parse_styles

STYLE = '[[style]]\nid = 9\ngame = "holdem"\n'
DICE = STYLE.replace("holdem", "liars_dice")


def listed(bot, game_type):
    reply = bot.call("GetListOfGameStyles", GameTypeId=game_type)
    return {style["GameStyleId"]: style for style in reply["GameStyles"]}


def test_the_default_styles(world):
    bot = world.register("ann")
    summary = {
        game_type: [
            (number, style["Stake"], style["MoveTime"] // 1000, style["Parameter1"], style["Parameter2"])
            for number, style in listed(bot, game_type).items()
            if (style["Prize"], style["GameType"]) == (2 * style["Stake"], game_type)
        ]
        for game_type in (3, 6, 101, 102, 7)
    }

    def ours(first, *parameters):
        return [(first, 0, 10, *parameters), (first + 1, 10, 10, *parameters), (first + 2, 0, 60, *parameters)]

    classic = [(9, 0, 3, 10), (10, 1, 3, 10), (11, 10, 4, 20), (12, 100, 5, 50), (13, 1000, 6, 50), (14, 1, 30, 20)]
    classic += [(15, 1, 120, 20), (37, 0, 30, 10)]
    assert summary == {
        3: sorted([(*style[:3], 1000, style[3]) for style in classic] + ours(20, 2000, 100) + [(23, 0, 10, 2000, 200)]),
        6: ours(30, 1000, 4),
        101: ours(40, 7, 8),
        102: ours(50, 5, 2),
        7: [],
    }


def test_a_hosts_file_adds_and_replaces_by_id(world):
    world.load_styles(STYLE + 'name = "Mine"\nrules = { deals = 3 }\n[[style]]\nid = 100\ngame = "holdem"\nstake = 5')
    styles = listed(world.register("ann"), 3)
    assert list(styles) == [9, 10, 11, 12, 13, 14, 15, 20, 21, 22, 23, 37, 100]
    assert (styles[9]["Name"], styles[100]["Prize"]) == ("Mine", 10)
    assert styles[9]["Rules"] == {
        "stack": 1000,
        "deals": 3,
        "small_blind": 10,
        "big_blind": 20,
        "betting": "classic",
        "reset_stacks": False,
    }


def test_a_changed_style_refunds_its_offers_and_leaves_its_games_alone(world):
    playing, winner = world.match(11)
    waiting = playing.bot.offer(11)
    world.load_styles(STYLE.replace("9", "11") + "stake = 500\nrules = { deals = 1 }")
    assert (waiting.poll()["Result"], playing.state["DealCount"]) == ("INVALID_PLAYER_KEY", 20)
    playing.call("Resign")
    assert (playing.bot.balance, winner.bot.balance) == (19_990, 20_010)


def test_a_file_may_have_a_byte_order_mark_and_windows_line_ends():
    assert parse_styles(STYLE.replace("\n", "\r\n").encode("utf-8-sig"), GAMES) == parse_styles(STYLE.encode(), GAMES)


def test_a_game_and_a_rules_value_may_be_typed_in_any_case():
    typed = STYLE.replace("holdem", "Hold'em") + 'name = "A\u00a0b"\nrules = { betting = "Standard" }'
    [style] = parse_styles(typed.encode(), GAMES)
    assert (style.game, style.name, style.rules["betting"]) == ("holdem", "A b", "standard")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (STYLE + "stake = 10\nprize = 21", r"style 9: the prize \(21\) may be at most all 2 stakes together \(20\)"),
        (DICE + "seats = 5\nstake = 10\nprize = 51", r"the prize \(51\) may be at most all 5 stakes together \(50\)"),
        (DICE + "seats = 7", "Liar's Dice takes 2 to 6 seats, not 7"),
        (DICE + "seats = 1", "Liar's Dice takes 2 to 6 seats, not 1"),
        (DICE + "seats = true", "'seats' can't be true or false"),
        (STYLE.replace("holdem", "blackjack") + "seats = 3", "Blackjack takes 2 seats, not 3"),
        (STYLE + "seats = 3", 'classic betting takes 2 seats, not 3; betting = "standard" takes 2 to 6'),
        (STYLE + 'seats = 4\nrules = {betting = "standard", stack = 500000001}', "stack must be at most 500,000,000"),
        (STYLE + "stake = -1", "style 9: stake"),
        (STYLE + "stake = true", "'stake' can't be true or false"),
        (STYLE + "move_time = 5", "unknown key 'move_time'"),
        (STYLE + "rules = { deal = 3 }", "holdem has no rule 'deal'"),
        (STYLE + "rules = { deals = 0 }", "deals must be from 1"),
        (STYLE + "rules = { deals = true }", "'deals' can't be true or false"),
        (STYLE + 'rules = { betting = "wild" }', "betting"),
        (STYLE.replace("holdem", "chess"), "game must be one of holdem, blackjack"),
        (STYLE.replace("id = 9\n", ""), r"\[\[style\]\] number 1: id"),
        (STYLE + STYLE, "style 9 is there twice"),
        (STYLE.replace("[[style]]", "[style]"), "double brackets"),
        (STYLE + "name = Mine", "line 4"),
        (STYLE + "name = \u201cMine\u201d", "curly quotes"),
        (STYLE + 'name = "\\u001b[2J"', "can't be printed"),
        (STYLE + "deals = 3", r"rules = \{ deals"),
        ("", "no styles found"),
        ("#" * 100_001, "at most 100,000 bytes"),
    ],
    ids=range(25),
)
def test_a_bad_file_gets_one_line_that_names_the_cause(text, cause):
    with pytest.raises(BadStyles, match=cause) as error:
        parse_styles(text.encode(), GAMES)
    assert "\n" not in str(error.value)


def test_larger_tables_are_listed_under_their_own_types(world):
    world.load_styles(DICE + "seats = 3\nstake = 10")
    bot, fields = world.register("ann"), ("GameStyleId", "GameType", "Seats", "Prize", "Parameter1", "Parameter2")

    def listed(type_id):
        styles = bot.call("GetListOfGameStyles", GameTypeId=type_id)["GameStyles"]
        return [tuple(style[field] for field in fields) for style in styles]

    assert listed(103) == [(24, 103, 6, 0, 2000, 60), (25, 103, 6, 0, 2000, 60)]
    assert listed(104) == [(9, 104, 3, 30, 5, 3), (54, 104, 4, 0, 5, 4), (55, 104, 4, 0, 5, 4)]
    assert {style[2] for type_id in (3, 102) for style in listed(type_id)} == {2}
