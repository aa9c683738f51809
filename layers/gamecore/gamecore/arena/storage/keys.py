"""Every key in the table. docs/developers/storage.md lists what each holds.

A key made with its last part left out is the start of a query.
"""

from gamecore.store.base import Key

CONTROLS = Key("controls", "controls")
HAND_IN_POLICY = Key("controls", "hand-ins")
RESTORING = Key("controls", "restoring")
HEARTBEAT = Key("heartbeat", "heartbeat")


def _time(ms: int) -> str:
    return f"{ms:014}"


def account(bot_id: str = "") -> Key:
    return Key("accounts", bot_id.lower())


def wallet(bot_id: str) -> Key:
    return Key(f"wallet#{bot_id.lower()}", "wallet")


def user(user_id: str) -> Key:
    return Key(f"user#{user_id}", "user")


def replaced_key(key_digest: str = "") -> Key:
    return Key("user-keys", key_digest)


def invite(code_digest: str) -> Key:
    return Key(f"invite#{code_digest}", "invite")


def sign_ups(hour: int) -> Key:
    return Key("sign-ups", str(hour))


def style(style_id: int | None = None) -> Key:
    return Key("styles", "" if style_id is None else str(style_id))


def ticket(key: str) -> Key:
    return Key(f"ticket#{key}", "ticket")


def queue(name: str | None = None) -> Key:
    return Key("queue", "" if name is None else f"{name}#")


def open_to_all(queue_name: str) -> Key:
    """A queue without the parts of it that wait for one opponent. A time starts with 0."""
    return Key("queue", f"{queue_name}#0")


def end_of_queue(queue_name: str) -> Key:
    """After its offers, and before the parts of it that wait for one opponent."""
    return Key("queue", f"{queue_name}#1")


def offer(queue_name: str, made_at: int, ticket_key: str) -> Key:
    return Key("queue", f"{queue_name}#{_time(made_at)}#{ticket_key}")


def open_offer(bot_id: str, ticket_key: str = "") -> Key:
    return Key(f"open#{bot_id.lower()}", f"offer#{ticket_key}")


def open_games(bot_id: str) -> Key:
    return Key(f"open#{bot_id.lower()}", "game#")


def open_game(bot_id: str, game_id: int, seat: int) -> Key:
    return Key(f"open#{bot_id.lower()}", f"game#{game_id}#{seat}")


def open_game_id(key: Key) -> int:
    return int(key.sort.split("#")[1])


def game(game_id: int) -> Key:
    return Key(f"game#{game_id}", "game")


def moves(game_id: int, first: int | None = None) -> Key:
    return Key(f"game#{game_id}", "moves#" if first is None else f"moves#{first:09}")


def moves_hash(game_id: int) -> Key:
    return Key(f"game#{game_id}", "hash")


def live_games(*, guests_only: bool = False) -> Key:
    return Key("live", "guest#" if guests_only else "")


def live_game(position: str = "", *, has_guests: bool) -> Key:
    return Key("live", f"{'guest' if has_guests else 'bot'}#{position}")


def live_position(started_at: int, game_id: int) -> str:
    return f"t{_time(started_at)}#{game_id}"


def ended_games(bot_id: str | None = None) -> Key:
    """One bot's, or everyone's."""
    return Key("ended" if bot_id is None else f"ended#{bot_id.lower()}", "")


def ended_game(bot_id: str | None, ended_at: int, game_id: int) -> Key:
    return Key(ended_games(bot_id).partition, f"{_time(ended_at)}#{game_id}")


def guest_game(game_id: int) -> Key:
    return Key(f"game#{game_id}", "table")


def unstarted_game(name_digest: str | None, expires_at: int, game_id: int) -> Key:
    """Among those that name one guest, or among all."""
    return Key("tables" if name_digest is None else f"tables#{name_digest}", f"{_time(expires_at)}#{game_id}")


def team(name_digest: str) -> Key:
    return Key(f"team#{name_digest}", "team")


def rating(bot_id: str, game_name: str = "") -> Key:
    return Key(f"ratings#{bot_id.lower()}", game_name)


def leaderboard(game_name: str) -> Key:
    return Key(f"leaderboard#{game_name}", "")


def leaderboard_place(game_name: str, score: float, bot_id: str) -> Key:
    # Counted down from a score that nobody reaches, so that the best sorts first.
    return Key(leaderboard(game_name).partition, f"{round((100_000 - score) * 1e6):012}#{bot_id.lower()}")


def tournament(tournament_id: str = "") -> Key:
    return Key("tournaments", tournament_id.lower())


def progress(tournament_id: str, team_index: int | None = None) -> Key:
    return Key(f"cards#{tournament_id.lower()}", "" if team_index is None else f"{team_index:03}")


def rating_changes(tournament_id: str, game_id: int | None = None) -> Key:
    return Key(f"rated#{tournament_id.lower()}", "" if game_id is None else f"{game_id:010}")


def master_seed(tournament_id: str) -> Key:
    return Key(f"master-seed#{tournament_id.lower()}", "seed")


def unended_contest(tournament_id: str = "") -> Key:
    return Key("unended-contests", tournament_id.lower())


def ladder_round(ladder_id: str, number: int | None = None) -> Key:
    return Key(f"ladder#{ladder_id.lower()}", "" if number is None else f"{number:06}")


def upload(user_id: str, upload_id: str = "") -> Key:
    return Key(f"hand-ins#{user_id}", f"upload#{upload_id}")


def version(user_id: str, number: int | None = None) -> Key:
    return Key(f"hand-ins#{user_id}", "version#" if number is None else f"version#{number:06}")


def check_output(user_id: str, number: int) -> Key:
    return Key(f"hand-ins#{user_id}", f"output#{number:06}")


def due_check(user_id: str | None = None, number: int = 0) -> Key:
    # By number first, so that one user's many versions don't hold up another's first.
    return Key("due-checks", "" if user_id is None else f"{number:06}#{user_id}")


def claim(job: str = "") -> Key:
    return Key("claims", job)


def entrant(game_name: str | None = None, user_id: str = "") -> Key:
    return Key("entrants", "" if game_name is None else f"{game_name}#{user_id}")


def log(game_id: int, seat: int) -> Key:
    return Key(f"game#{game_id}", f"log#{seat}")
