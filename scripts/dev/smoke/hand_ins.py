"""Checks of hand-ins. The two bots are retired afterwards, so no later tournament takes these versions."""

from collections.abc import Mapping
from io import BytesIO
from urllib.parse import urljoin
from zipfile import ZipFile

import httpx

from croupier.commands.new import javascript_starter
from gamecore.catalog import GAMES

from .bots import Bot, Pair
from .checks import Failed, Skipped, attempts
from .deployment import Deployment

PATIENCE_S = 300  # For a stack's probe, and then for the checks.
_GAME = "four_in_a_row"


def check(deployment: Deployment, pair: Pair) -> str:
    spec, bot = GAMES[_GAME], pair.bots[0]
    starters = {
        "Python": {"bot.py": spec.file("starter.py").read_text(encoding="utf-8") + "\nimport numpy\n"},
        "JavaScript": javascript_starter(spec),
    }
    versions = {language: _hand_in(deployment, bot, files) for language, files in starters.items()}
    for language, version in versions.items():
        for _ in attempts(PATIENCE_S):
            reply = bot.call("GetSubmissions", Version=version)
            if (submission := reply["Submissions"][0])["Status"] != "CHECKING":
                break
        else:
            raise Failed(f"The {language} starter was not checked within {PATIENCE_S} s.")
        if submission["Status"] != "GOOD":
            raise Failed(f"The {language} starter failed its check. {submission['Reason']} {reply['Output'][-300:]}")
    return "A Python bot with numpy and a JavaScript bot were uploaded, and passed their checks."


def _hand_in(deployment: Deployment, bot: Bot, files: Mapping[str, str]) -> int:
    archive = BytesIO()
    with ZipFile(archive, "w") as packed:
        for name, text in files.items():
            packed.writestr(name, text)
    for _ in attempts(PATIENCE_S):
        started = bot.call("StartSubmission", "SUCCESS", "HAND_INS_ARE_OFF", "NOT_INVITED", Game=_GAME)
        if "Try again" not in (refusal := started.get("ErrorMessage") or ""):  # A stack's probe is yet to pass.
            break
    if started["Result"] != "SUCCESS":
        raise (Failed if "its sandbox" in refusal or "does not hold" in refusal else Skipped)(refusal)
    url = urljoin(f"{deployment.url}/", started["UploadUrl"])
    try:
        response = deployment.http.post(url, data=started["UploadFields"], files={"file": archive.getvalue()})
    except httpx.HTTPError as error:
        raise Failed(f"The upload to {url} got no answer ({str(error) or type(error).__name__}).") from None
    if not response.is_success:
        raise Failed(f"The upload to {url} answered HTTP {response.status_code} with {response.text[:200]!r}.")
    version: int = bot.call("FinishSubmission", UploadId=started["UploadId"])["Submission"]["Version"]
    return version
