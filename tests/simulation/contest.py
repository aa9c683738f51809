"""A tournament: its teams, its host and its audience. The host's commands meet the same faults as any call."""

from gamecore.store.base import Unavailable
from tests.simulation import bots
from tests.simulation.cloud import Call

CUP = "cup"
NEVER_COMES = "ghost"


def create(sim, arena):
    """Before any fault. Three users get a place, of which one may be open to whoever is first."""
    luck = sim.luck
    open_places = luck.choice((0, 0, 1))
    teams = luck.sample(sorted({account.team for account in sim.accounts}), 3 - open_places)
    if luck.random() < 0.6:
        teams.insert(luck.randrange(3), NEVER_COMES)
    return arena.director.create(
        CUP,
        luck.choice(sim.styles),
        sim.clock.now() + luck.choice((4000, 30_000, 90_000, 90_000)),
        teams=teams,
        open_places=open_places,
        games_per_pairing=luck.choice((1, 2, 2, 3)),
        time_bank_ms=luck.choice((0, 8000)),
    )


def create_knockout(sim, arena):
    """Three to five teams, of which one may never come. The bots may have to wait for the start."""
    luck, now = sim.luck, sim.clock.now()
    teams = luck.sample(sorted({account.team for account in sim.accounts}), luck.choice((3, 4, 4)))
    if luck.random() < 0.25:
        teams.insert(luck.randrange(4), NEVER_COMES)
    return arena.director.create(
        CUP,
        luck.choice(sim.styles),
        now + luck.choice((30_000, 120_000, 120_000)),
        starts_at=now + luck.choice((0, 0, 8000)),
        teams=teams,
        games_per_pairing=luck.choice((1, 1, 2)),
        format_name="knockout",
        third_place=len(teams) > 3 and luck.random() < 0.5,
    )


def teams(sim):
    """Every bot tries, also those with no place and a team's second. Some make several offers at once."""
    for account in sim.accounts:
        at = sim.some_time() + sim.luck.choice((0, 0, 0, 20_000))
        for _ in range(sim.luck.choice((1, 1, 2, 3))):
            sim.clock.spawn(_compete, sim, account, after_ms=at)


def outsider(sim):
    """An ordinary offer in the tournament's style."""
    sim.clock.spawn(bots.sit, sim, sim.luck.choice(sim.accounts), sim.cup.style.id, {}, after_ms=sim.some_time())


def host(sim):
    def act(command):
        if sim.luck.random() < 0.5:  # To race a match, or the end of a game.
            commits = sim.ledger.commits + sim.luck.randint(1, 30)
            for _ in range(200):
                if sim.ledger.commits < commits:
                    sim.clock.sleep(10)
        command(sim)

    for command in sim.luck.choices((_extend, _close, _void, _void, _disqualify), k=sim.luck.randint(0, 4)):
        sim.clock.spawn(act, command, after_ms=sim.luck.uniform(0, sim.luck.choice((2000, 5000, 100_000))))


def audience(sim):
    def follow():
        for _ in range(5):
            sim.cloud.pause((0, sim.luck.choice((3000, 30_000))))
            read_standings(sim)
            if games := sim.ledger.tournament_games():
                _get(sim, "game", id=str(sim.luck.choice(games).id))

    sim.clock.spawn(follow)


def read_standings(sim):
    _get(sim, "tournament", id=CUP)


def _get(sim, route, **path):
    sim.cloud.ask(f"public.{route}", None, method="GET", path_parameters=path)


def _compete(sim, account):
    cloud, luck = sim.cloud, sim.luck
    terms = {"TournamentId": CUP, "StartGraceMs": luck.choice((0, 10_000, 10_000))}
    while luck.random() > 0.05:
        reply = bots.offer(sim, account, None, terms, wait=luck.choice((0, 0, 500)))
        key = reply.get("PlayerKey")
        while reply["Result"] == "WAITING_FOR_GAME":
            whim = luck.random()
            if whim < 0.03:
                sim.seen["vanished"] += 1
                return
            away = luck.choice(((14_000, 30_000), (30_000, 50_000)))
            cloud.pause(away if whim < 0.15 else luck.choice(((100, 1000), (1000, 2500), (2500, 9000))))
            reply = account.ask(cloud, "PollForGameState", PlayerKey=key, MaximumWaitTime=0)
        sim.seen[reply["Result"]] += 1
        if reply.get("GameState") and luck.random() < 0.1:
            _resume(sim, account)
        elif reply.get("GameState"):
            bots.play(sim, account, key, reply["GameState"], dawdles=0.1)
        elif reply["Result"] == "NO_GAMES_LEFT" and luck.random() < 0.3:
            cloud.pause((0, 30_000))  # The host may have given it more to play by then.
        elif reply["Result"] in ("NO_GAMES_LEFT", "NOT_ENTERED"):
            return


def _resume(sim, account):
    """After a crash in which the bot lost its key."""
    sim.cloud.pause((0, 4000))
    for game in account.ask(sim.cloud, "GetMyGames")["Games"]:
        if game.get("TournamentId") and game.get("GameId"):
            sim.seen["resumed"] += 1
            reply = account.ask(sim.cloud, "PollForGameState", PlayerKey=game["PlayerKey"], MaximumWaitTime=0)
            bots.play(sim, account, game["PlayerKey"], reply["GameState"])


def _extend(sim):
    closes_at = max(sim.ledger.tournament["closes_at"], sim.clock.now()) + sim.luck.choice((5000, 40_000))
    _command(sim, "extended", lambda director: director.set_close(CUP, closes_at))


def _close(sim):
    _command(sim, "closed_early", lambda director: director.set_close(CUP, sim.clock.now()))


def _void(sim):
    if games := sim.ledger.tournament_games():
        game = sim.luck.choice((games[-1], sim.luck.choice(games)))
        _command(sim, "voided", lambda director: director.void(CUP, game.id))
        assert game.id in sim.ledger.tournament["voided"], "A void was acknowledged, and not stored."


def _disqualify(sim):
    team = sim.luck.randrange(len(sim.ledger.tournament["teams"]))
    name = sim.ledger.tournament["teams"][team]["name"]
    _command(sim, "disqualification", lambda director: director.set_disqualified(CUP, name, True), team=team)
    if sim.luck.random() < 0.4:
        sim.cloud.pause((0, 10_000))
        _command(sim, "reinstated", lambda director: director.set_disqualified(CUP, name, False))


def _command(sim, name, action, **sent):
    """The host gives a command again until it succeeds."""
    while True:
        call = Call(f"host.{name}", sent, sim.clock.now())

        def work(arena, call=call):
            try:
                action(arena.director)
                call.status = 200
            except Unavailable:
                call.status = 503

        sim.cloud.in_a_slot(call, work)
        if call.status == 200:
            sim.seen[name] += 1
            return sim.cloud.on_call(call)
        sim.cloud.pause((200, 3000))
