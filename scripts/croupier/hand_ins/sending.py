"""Uploading a zip, and waiting for its check."""

import hashlib
from itertools import count
from typing import IO
from urllib.parse import urljoin

import httpx

from croupier.client.api import Api
from croupier.client.caller import Reply
from croupier.client.pacing import Urgency
from croupier.http_client import http_client
from gamecore.errors import CroupierError

_UPLOAD_TRIES = 4
# A copy of StartSubmission takes one of the hour's uploads, and one of FinishSubmission reads the zip again.
_UNHURRIED = Urgency(least_ms=10_000)
_FIRST_PAUSE_MS, _LONGEST_PAUSE_MS = 200, 3000


def hand_in(api: Api, game: str, archive: IO[bytes], invite_code: str | None) -> Reply:
    """The new Submission. Raises CroupierError."""
    size = archive.seek(0, 2)
    started = api.succeed("StartSubmission", {"Game": game, "Size": size, "InviteCode": invite_code}, _UNHURRIED)
    _upload(api, urljoin(f"{api.server}/", started["UploadUrl"]), started["UploadFields"], archive)
    submission: Reply = api.succeed("FinishSubmission", {"UploadId": started["UploadId"]}, _UNHURRIED)["Submission"]
    archive.seek(0)
    if submission["Sha256"] != hashlib.file_digest(archive, "sha256").hexdigest():  # type: ignore[call-overload]
        raise CroupierError(f"Version {submission['Version']} is not the zip that was sent. Hand it in again.")
    return submission


def wait_for_check(api: Api, version: int) -> tuple[Reply, str]:
    """The Submission once it is checked, and what the bot printed."""
    for polls in count(1):
        reply = api.succeed("GetSubmissions", {"Version": version})
        if reply["Submissions"][0]["Status"] != "CHECKING":
            break
        api.clock.sleep(min(polls * _FIRST_PAUSE_MS, _LONGEST_PAUSE_MS))
    return reply["Submissions"][0], reply["Output"]


def every_submission(api: Api) -> list[Reply]:
    """Latest first."""
    found: list[Reply] = api.succeed("GetSubmissions", {})["Submissions"]
    while found and found[-1]["Version"] > 1:
        found += api.succeed("GetSubmissions", {"Before": found[-1]["Version"]})["Submissions"]
    return found


def _upload(api: Api, url: str, fields: dict[str, str], archive: IO[bytes]) -> None:
    with http_client(url) as http:
        for tries in range(_UPLOAD_TRIES):
            api.clock.sleep(1000 * tries)
            try:
                response = http.post(url, data=fields, files={"file": ("bot.zip", archive, "application/zip")})
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                trouble = str(error) or type(error).__name__
                continue
            if response.is_success:
                return
            trouble = f"HTTP {response.status_code}"
            if not response.is_server_error:
                break
    raise CroupierError(f"The upload failed ({trouble.rstrip('.')}), and nothing was handed in. Try again.")
