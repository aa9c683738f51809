"""Lambda's tenants, for a referee on this machine. Bots run in real processes, but nothing isolates them."""

import json
from pathlib import Path

from functions.hand_ins import runner
from gamecore.runner.remote.runner import Runner


class LocalTenants:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._machines: dict[str, Runner] = {}
        self.machines_made = 0

    def invoke(self, tenant: str, payload: str | bytes) -> bytes:
        if tenant not in self._machines:
            self.machines_made += 1
            scratch = self._folder / f"machine-{self.machines_made}"
            scratch.mkdir(parents=True)
            self._machines[tenant] = Runner(scratch)
        return json.dumps(runner.handler(json.loads(payload), None, self._machines[tenant])).encode()

    def lose(self, tenant: str) -> None:
        """Its next call gets a new machine."""
        if machine := self._machines.pop(tenant, None):
            machine.release()

    def close(self) -> None:
        for tenant in list(self._machines):
            self.lose(tenant)
