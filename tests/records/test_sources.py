import json
import socket

import httpx
import pytest

from croupier.records import fetching, parsing, sources
from croupier.records.fetching import fetch_bot_records, fetch_record
from croupier.records.sources import find_record, find_records
from gamecore.arena.results import spectators
from gamecore.errors import CroupierError
from tests.support.records import croupier, new_game, played_on, record, record_json, save
from tests.support.server import shared_server  # noqa: F401
from tests.support.world import event, play_out

GAMES = [played_on(new_game("liars_dice", number, names=("Zoë", "bob"), dice_per_player=1)) for number in (1, 2)]
FIELDS = [record_json(game) for game in GAMES]
LINES = "".join(f"{json.dumps(fields, ensure_ascii=False)}\n" for fields in FIELDS)


def read(path):
    return list(find_records([str(path)], "unused"))


@pytest.mark.parametrize(
    "content",
    [
        LINES.encode(),
        LINES.strip().encode("utf-8-sig"),
        LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
        json.dumps(FIELDS).encode(),
        "\n".join(json.dumps(fields | {"Later": 1}, indent=2, sort_keys=True) for fields in FIELDS).encode(),
    ],
    ids=["lines", "byte-order mark", "PowerShell", "array", "indented"],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "games.json").write_bytes(content)
    assert read(tmp_path / "games.json") == read(tmp_path) == list(map(record, GAMES))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "is empty"),
        (LINES.encode("cp1252"), "not UTF-8"),
        (LINES[:-9].encode(), "not valid JSON.*line 2"),
        (b"[" * 100_000, "not valid JSON"),
        (b"1" * 5000, "not valid JSON"),
        (LINES.encode() + b'{"Result": "NOT_FOUND"}', "line 3, is not a game's record"),
        (b'{"Game": "holdem", "Games": 40, "Verdict": "A"}', "is not a game's record"),
        (b'{"GameId": 1, "Game": "chess"}', "'chess', a game that is not installed"),
        (LINES.replace('"Ms": 0', '"Ms": "x"').encode(), r"damaged record. Moves\[0\].Ms"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(tmp_path, content, cause):
    (tmp_path / "games.json").write_bytes(content)
    with pytest.raises(CroupierError, match=cause):
        read(tmp_path / "games.json")


def test_sources_that_hold_no_record(tmp_path, monkeypatch):
    for source, cause in (tmp_path, "has no .json"), (tmp_path / "x", "no file"), ("ftp://x/5", "not a record's URL"):
        with pytest.raises(CroupierError, match=cause):
            read(source)
    monkeypatch.setattr(parsing, "MAX_FILE_MB", 0)
    with pytest.raises(CroupierError, match="is over 0 MB"):
        read(save(tmp_path, *FIELDS))


def test_choosing_one_of_several(tmp_path):
    path = str(save(tmp_path, *FIELDS))
    assert find_record(path, "unused", 102) == record(GAMES[1])
    with pytest.raises(CroupierError, match=r"several games.*--id 101"):
        find_record(path, "unused")
    with pytest.raises(CroupierError, match="no game 7"):
        find_record(path, "unused", 7)


def http_to(world):
    def answer(request):
        _, _, kind, id, *_ = request.url.path.split("/")
        sent = event(method="GET", query=dict(request.url.params), path_parameters={"id": id})
        reply = world.invoke(
            {"games": "public.game", "bots": "public.bot_games", "tournaments": "public.tournament"}[kind], sent
        )
        return httpx.Response(reply.status, json=reply)

    return httpx.Client(transport=httpx.MockTransport(answer))


def test_every_page_of_games_and_of_moves_is_fetched(sqlite_world, monkeypatch):
    ann = sqlite_world.register("ann")
    for _ in range(51):
        ann.offer(40, OpponentId="housebot-practise").call("Resign")
    sqlite_world.clock.sleep(1)
    play_out([ann.offer(40, OpponentId="housebot-practise")])
    whole = list(fetch_bot_records(http_to(sqlite_world), "http://arena.test", "ann"))
    assert len({found.game_id for found in whole}) == 52
    monkeypatch.setattr(spectators, "MOVES_PER_REPLY", 3)
    assert whole[0].move_count > 6
    assert fetch_record(http_to(sqlite_world), "http://arena.test", whole[0].game_id) == whole[0]


def test_a_tournaments_export_leaves_out_its_running_and_voided_games(sqlite_world, monkeypatch):
    arena, bots = sqlite_world.arena, [sqlite_world.register(name) for name in ("ann", "bob")]
    arena.director.create("cup", arena.styles.get(42), sqlite_world.clock.now() + 10**9, open_places=2)
    ids = []
    for _ in range(3):
        players = [bot.offer(None, TournamentId="cup") for bot in bots]
        ids.append(players[1].state["GameId"])
        if len(ids) < 3:
            players[1].call("Resign")
        if len(ids) == 1:
            arena.director.void("cup", ids[0])
    monkeypatch.setattr(sources, "_http", lambda server: http_to(sqlite_world))
    assert json.loads(croupier("export", "--tournament", "cup").stdout)["GameId"] == ids[1]
    with pytest.raises(CroupierError, match="no tournament with that id"):
        croupier("export", "--tournament", "plate")


def test_a_busy_server_is_asked_again_and_another_kind_is_named(monkeypatch):
    monkeypatch.setattr(fetching.time, "sleep", lambda seconds: None)
    replies = iter([httpx.Response(503), httpx.Response(200, json=FIELDS[0]), httpx.Response(200, text="<html>")])
    http = httpx.Client(transport=httpx.MockTransport(lambda request: next(replies)))
    assert fetch_record(http, "http://arena.test", 101) == record(GAMES[0])
    with pytest.raises(CroupierError, match="did not answer as an arena does"):
        fetch_record(http, "http://arena.test", 101)


def test_a_server_that_is_not_there():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(CroupierError, match="Can't reach"):
            croupier("verify", 5, "--server", f"127.0.0.1:{unheard.getsockname()[1]}")


def test_the_commands_against_a_real_server(shared_server):  # noqa: F811
    url = shared_server.url
    login = {"BotId": "archivist", "BotPassword": shared_server.call("RegisterBot", BotId="archivist")["BotPassword"]}
    offer = shared_server.call("OfferGame", GameStyleId=22, OpponentId="housebot-practise", **login)
    game_id = offer["GameState"]["GameId"]
    assert "still running" in croupier("verify", game_id, "--server", url).stderr
    shared_server.call("Resign", PlayerKey=offer["PlayerKey"], **login)

    record_url = f"{url}/arena/games/{game_id}"
    assert croupier("verify", game_id, record_url, f"{record_url[7:]}/", "--server", url).stdout.count("verified") == 3
    assert "archivist: resigned" in croupier("replay", record_url).stdout
    exported = croupier("export", "--bot", "Archivist", "--server", url).stdout
    assert json.loads(exported) == shared_server.http.get(record_url).json()
    with pytest.raises(CroupierError, match="no game with that id"):
        croupier("replay", 0, "--server", url)
    with pytest.raises(CroupierError, match="no bot with that id"):
        croupier("export", "--bot", "nobody-at-all", "--server", url)


def test_a_folders_games_come_in_order_of_number(tmp_path):
    for name, fields in zip(("game-2.json", "game-10.json"), FIELDS, strict=True):
        (tmp_path / name).write_text(json.dumps(fields))
    assert read(tmp_path) == list(map(record, GAMES))


@pytest.mark.parametrize("ending", ["arena/games/12/", "#/games/12", "#/games/12/40"])
def test_a_games_address_on_the_web_page_names_it_too(monkeypatch, ending):
    monkeypatch.setattr(sources, "fetch_record", lambda http, server, game_id: (server, game_id))
    assert read(f"http://127.0.0.1:8000/{ending}") == [("http://127.0.0.1:8000", "12")]


def test_exporting_a_folder_into_itself_again_doubles_no_game(tmp_path):
    (tmp_path / "games.json").write_text(LINES, encoding="utf-8")
    for _ in range(2):
        croupier("export", tmp_path, "-o", tmp_path / "all.jsonl")
    assert read(tmp_path / "all.jsonl") == list(map(record, GAMES))
