"""A job as the sweep sends it to the referee. The same text names its claim."""

import json

from gamecore.arena.hand_ins.jobs import ContestGame, Job
from gamecore.arena.hand_ins.versions import Check

PROBE = '["probe"]'


def message_of(job: Job) -> str:
    return json.dumps(["check" if isinstance(job, Check) else "game", *job], separators=(",", ":"))


def job_of(message: str) -> Job:
    match json.loads(message):
        case ["check", str(user_id), int(number)]:
            return Check(user_id, number)
        case ["game", str(tournament_id), int(number), list(teams)]:
            return ContestGame(tournament_id, number, tuple(teams))
    raise ValueError("The message is not a job.")
