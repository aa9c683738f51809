"""The checks, in order."""

from functools import partial

import httpx

from gamecore.catalog import GAMES
from gamecore.errors import CroupierError

from . import hand_ins, public
from .bot_api import BotApi
from .bots import Pair
from .checks import Report
from .deployment import Deployment
from .guests import Guests


def smoke(url: str, invite: str | None) -> bool:
    """Whether nothing failed."""
    try:
        deployment = Deployment(url)
    except httpx.InvalidURL as error:
        raise CroupierError(f"Can't use {url}, or the proxy that the environment names: {error}") from None
    report = Report()
    with deployment.http:
        if report.check("Arena", partial(public.arena_answers, deployment)):  # Before the invite is spent.
            _check_all(report, deployment, invite)
    print(report.summary(), flush=True)
    return not report.counts["FAILED"]


def _check_all(report: Report, deployment: Deployment, invite: str | None) -> None:
    pair = Pair(deployment)
    bot_api, guests = BotApi(pair), Guests(deployment, pair)
    report.check("OpenAPI", partial(public.openapi, deployment))
    report.check("Web page", partial(public.web_page, deployment))
    try:
        report.check("Sign-up", partial(pair.sign_up, invite))
        for game, spec in GAMES.items():
            report.check(f"{spec.title} at /Api", partial(bot_api.play, game))
        report.check("A larger table", bot_api.play_at_a_table)
        report.check("Cancelling", bot_api.cancel)
        report.check("Resigning", bot_api.resign)
        report.check("Records", partial(public.records, deployment, bot_api.ended))
        report.check("Liar's Dice at /play", guests.liars_dice)  # First, as it learns whether guests are off.
        report.check("Four in a Row at /api", guests.four_in_a_row)
        report.check("Deadline", bot_api.deadline)
        report.check("Hand-ins", partial(hand_ins.check, deployment, pair))
    finally:
        report.check("Retiring", pair.retire)
