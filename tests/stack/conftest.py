import json
import os
import socket
import time

import pytest

from dev.emulator.credentials import dummy_credentials
from dev.emulator.services import backing_services


@pytest.fixture
def services():
    """What scripts/sam-local supplies, on a free port, with a timer that wakes at each deadline."""
    with (
        dummy_credentials(),
        socket.create_server(("127.0.0.1", 0)) as listener,
        backing_services([listener], CROUPIER_TIMER_MIN_SLEEP_SECONDS="0") as services,
    ):
        yield services


@pytest.fixture
def quiet_sam(tmp_path):
    """SAM CLI with settings of its own, which keep it from asking for a newer version or for a Docker engine."""
    (tmp_path / "metadata.json").write_text(json.dumps({"lastVersionCheck": time.time(), "telemetryEnabled": False}))
    with dummy_credentials():
        os.environ.update({"__SAM_CLI_APP_DIR": str(tmp_path), "DOCKER_HOST": f"unix://{tmp_path}/absent"})
        yield
