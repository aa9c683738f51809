"""Games on a real server for the web page to show, and ways to read the page."""

import re
from contextlib import closing, contextmanager

from playwright.sync_api import expect

from croupier.server.data_folder import open_store
from gamecore.arena.arena import Arena
from gamecore.arena.settings import Settings
from gamecore.clock import SystemClock
from tests.support.world import NotedTimers, Player, TestedBot, play_out, simple_move

PHONE, PROJECTOR = (360, 740), (1920, 1080)
STYLE_IDS = {"holdem": 22, "blackjack": 32, "four_in_a_row": 42, "liars_dice": 52}
LONG_HOLDEM, DUPLICATE_HOLDEM = 60, 23

# The styles for people, cut short, on a clock that a busy machine can't run out.
STYLES = "".join(
    f'[[style]]\nid = {style_id}\ngame = "{game}"\nstake = 0\nprize = 0\nmove_time_ms = 600000\nrules = {{ {rules} }}\n'
    for style_id, game, rules in [
        (22, "holdem", 'stack = 2000, deals = 3, betting = "standard"'),
        (32, "blackjack", "packs = 1"),
        (42, "four_in_a_row", ""),
        (52, "liars_dice", "dice_per_player = 2"),
        (LONG_HOLDEM, "holdem", 'stack = 2000, deals = 14, betting = "standard"'),
        (DUPLICATE_HOLDEM, "holdem", 'stack = 2000, deals = 3, betting = "standard", reset_stacks = true'),
    ]
)


def table_style(style_id, game, seats, rules="", move_time_ms=600_000):
    terms = f"seats = {seats}\nstake = 0\nprize = 0\nmove_time_ms = {move_time_ms}"
    return f'[[style]]\nid = {style_id}\ngame = "{game}"\nname = "Table {style_id}"\n{terms}\nrules = {{ {rules} }}\n'


class Bot(TestedBot):
    """A new bot that plays over HTTP."""

    def __init__(self, server, bot_id, **fields):
        reply = server.call("RegisterBot", BotId=bot_id, **fields)
        super().__init__(server, bot_id, reply["BotPassword"], reply["UserKey"])


def start_game(bots, style_id, **fields) -> tuple[int, list[Player]]:
    players = [bot.offer(style_id, **fields) for bot in bots]
    return players[0].state["GameId"], players


def table_of(bots, style_id):
    """The game's id, and its players by seat."""
    game_id, players = start_game(bots, style_id)
    return game_id, sorted(players, key=lambda player: player.state["Seat"])


def play(players, *moves):
    """Each is a seat, and its move or the chips that it adds."""
    for seat, move in moves:
        reply = players[seat].move({"BetSize": move} if isinstance(move, int) else move)
        assert reply["Result"] == "SUCCESS", reply


def reckless(luck):
    """A way to choose Hold'em moves that makes many side pots."""

    def choose(state):
        roll = luck.random()
        if roll < 0.15 and state["CallSize"]:
            return {"Fold": True}
        if roll > 0.75 and state["MinRaiseSize"]:
            return {"BetSize": luck.choice([state["MinRaiseSize"]] * 3 + [state["MaxBetSize"]])}
        return {"BetSize": state["CallSize"]}

    return choose


def finished_game(bots, style_id, choose=simple_move, **fields):
    game_id, players = start_game(bots, style_id, **fields)
    play_out(players, choose)
    return game_id


def dice_table(server, names):
    """A running game of guests, one round in. They have a secret, so their names are public. Returns its id."""

    def call(name, **fields):
        return server.http.post(f"/play/{name}", json=fields | {"secret": "plum"}).raise_for_status().json()

    seats = {f"player{number}_name": name for number, name in enumerate(names, 1)}
    game_id = call("create", player_count=len(names), move_time_ms=600_000, **seats)["game_id"]
    for name in names[1:]:
        call("join_game", game_id=game_id, player_name=name)
    call("start_game", game_id=game_id)
    call("bid", game_id=game_id, player_name=names[0], round_number=1, bid_count=5 * len(names), bid_die=6)
    call("challenge", game_id=game_id, player_name=names[1], round_number=1)
    return game_id


@contextmanager
def hosting(server):
    """The server's arena, for what only its host may do."""
    with closing(open_store(server.data)) as store:
        yield Arena(store, NotedTimers(), SystemClock(), Settings())


def make_tournament(server, tournament_id, style_id, **terms):
    with hosting(server) as arena:
        arena.director.create(tournament_id, arena.styles.get(style_id), SystemClock().now() + 3_600_000, **terms)


def record(server, game_id):
    return server.http.get(f"/arena/games/{game_id}").json()


def card_name(code):
    rank = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}.get(code[0], code[0])
    suit = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}[code[1]]
    return f"{rank} of {suit}"


def labels(page, selector):
    return page.locator(selector).evaluate_all("found => found.map((each) => each.ariaLabel)")


def plain(text):
    """Without the marks that keep a name's direction to itself."""
    return text.replace("\u2068", "").replace("\u2069", "")


def visit(page, address):
    page.goto(f"/#/{address}")
    # The page's own listener is the first, so the new view has begun by the time that this task runs.
    page.evaluate("new Promise((resolve) => setTimeout(resolve))")
    expect(page.locator("h1")).to_be_visible()
    expect(page.locator(".loading, .failure")).to_have_count(0)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shortcut(page, key):
    return page.locator(f'[aria-keyshortcuts="{key}"]:enabled')


def press(page, *keys):
    """Each once the show has drawn the step before."""
    for key in keys:
        page.keyboard.press(key)
        page.locator(".show:not([aria-busy])").wait_for()


def caption(page):
    return plain(page.locator(".caption").inner_text())


def garbled_frames(page, total):
    """Steps through a replay from its start, and returns the texts that show a value in place of words."""
    step_through = """async (total) => {
        const texts = [];
        for (let step = 1; step < total; step++) {
            document.querySelector('[aria-label="Forward"]').click();
            const giveUpAt = performance.now() + 30_000;
            while (!document.querySelector(`.move-link[href$="/${step}"]`)) {
                if (document.querySelector(".stale") || performance.now() > giveUpAt)
                    throw new Error(document.body.textContent);
                await new Promise((resolve) => setTimeout(resolve));
            }
            texts.push(document.querySelector(".stage").textContent);
        }
        return texts;
    }"""
    texts = page.evaluate(step_through, total)
    return [text for text in texts if re.search(r"undefined|null|NaN|false|\[object", text)]


def misplaced(page):
    """The parts of the table that overlap another, or stick out."""
    faults = """() => {
        const boxes = (selector) =>
            [...document.querySelectorAll(selector)].map((each) => [each, each.getBoundingClientRect()]);
        const [[, felt]] = boxes(".felt");
        const parts = boxes(".felt :is(.plate, .card, .die, .bet, .net, .hand-name, .pot, .turn)");
        const meet = (a, b) =>
            a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
        const isOver = ([one, a]) =>
            parts.some(([other, b]) => !one.contains(other) && !other.contains(one) && meet(a, b));
        const isOut = ([, box]) => box.left < felt.left || box.right > felt.right || box.bottom > felt.bottom;
        return parts.filter((part) => isOver(part) || isOut(part)).map(([each]) => each.outerHTML.slice(0, 80));
    }"""
    return page.evaluate(faults)


def log_in(page, bot):
    page.goto("/#/write")
    login = {"BotId": bot.id, "BotPassword": bot.password}
    page.evaluate("(login) => localStorage['croupier.login'] = JSON.stringify(login)", login)


def seated(page):
    """Returns the game's id."""
    expect(page).to_have_url(re.compile(r"#/play/\d+$"))
    return int(page.url.rpartition("/")[2])


def play_to_the_end(page, keys, press):
    """Presses the first of these keys' buttons that is there, again and again. Returns those that were pressed."""
    pressed = []
    find = """keys => document.querySelector(".final") ? "end"
        : [...keys].find((key) => document.querySelector(`[aria-keyshortcuts="${key}"]:enabled`))"""
    while (key := page.wait_for_function(find, arg=keys).json_value()) != "end":
        press(key)
        pressed.append(key)
    return pressed


def sit_down(page, game, opponent="housebot-practise", *, signed_up=False):
    page.goto(f"/#/play/{game}")
    button(page, f"Play {opponent}").click()
    if not signed_up:
        button(page, "Start").click()
    return seated(page)


def own_seat(page, ended):
    return ended["Players"].index(page.evaluate("JSON.parse(localStorage['croupier.login']).BotId"))


def own_moves(page, server, game_id):
    ended = record(server, game_id)
    return [each["Move"] for each in ended["Moves"] if each["Seat"] == own_seat(page, ended)]


def resign(page):
    button(page, "Resign").click()
    button(page, "Yes, resign").click()
    expect(page.locator(".final")).to_have_text("You lost by resignation.")


def against_a_bot(page, new_bot, game):
    """The test makes the other seat's moves."""
    bot = new_bot()
    rival = bot.offer(STYLE_IDS[game])
    return sit_down(page, game, bot.id), rival


def let_the_person_move(page, rival, choose=simple_move):
    if (state := rival.state)["IsMover"]:
        rival.move(choose(state))
    expect(page.locator(".caption")).to_contain_text("Your move")
