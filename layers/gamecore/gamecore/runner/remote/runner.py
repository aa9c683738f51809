"""The bot's side of the calls. It holds one bot, for one game."""

import stat
from base64 import b64decode
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from gamecore.errors import CroupierError

from ..archives import UnzipLimits, unzip
from ..faults import Fault
from ..forms import MOST_BYTES, MOST_FILES
from ..limits import Limits
from ..players import Player, player_for
from ..programs import read_folder
from .limited import launch_limited

_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


class Runner:
    def __init__(self, scratch: Path) -> None:
        self._scratch, self._zip, self._unpacked = scratch, scratch / ".bot.zip", scratch / ".bot"
        self._step = 0
        self._player: Player | None = None

    def answer(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """Steps count from 0, so a machine that is new to this game knows that it has missed some."""
        if request["Step"] != self._step:
            return {"Lost": True}
        self._step += 1
        try:
            return self._carry_out(request)
        except Fault as fault:
            return {"Fault": fault.kind, "Reason": str(fault), "Output": self.release()}

    def release(self) -> str:
        """Ends the bot, and returns what it printed."""
        player, self._player = self._player, None
        if player is None:
            return ""
        output = player.release()
        player.stop()
        return output

    def _carry_out(self, request: Mapping[str, Any]) -> dict[str, Any]:
        match request, self._player:
            case {"Piece": piece}, _:
                with self._zip.open("ab" if request["Step"] else "wb") as file:
                    file.write(b64decode(piece))
            case {"Unpack": name, "Limits": limits, "LoadSeconds": load_time_s}, _:
                self._unpack(name, Limits(**limits), load_time_s)
            case {"Begin": luck}, Player() as player:
                return {"Game": player.begin(luck), "Earlier": player.reads_earlier}
            case {"Ask": line, "Seconds": seconds}, Player() as player:
                return {"Move": player.ask(line.encode(), seconds)}
            case {"Finish": line, "Seconds": seconds}, Player() as player:
                player.finish(line.encode(), seconds)
                return {"Output": self.release()}
            case {"Again": requests}, _:
                for earlier in requests:
                    self._carry_out(earlier)
            case {"Release": _}, _:
                return {"Output": self.release()}
        return {}

    def _unpack(self, name: str, limits: Limits, load_time_s: float) -> None:
        try:
            # The arena held the zip to the host's limits when it was handed in.
            unzip(self._zip, self._unpacked, UnzipLimits(MOST_BYTES, MOST_FILES), "The zip")
            program = read_folder(self._unpacked, name)
        except CroupierError as error:
            raise Fault("crash", str(error)) from None
        self._zip.unlink()
        for path in self._unpacked, *self._unpacked.rglob("*"):  # As on a laptop.
            path.chmod(path.stat().st_mode & ~_WRITABLE)
        launch = partial(launch_limited, limits=limits, scratch=self._scratch, unpacked=self._unpacked)
        self._player = player_for(program, launch, load_time_s)
