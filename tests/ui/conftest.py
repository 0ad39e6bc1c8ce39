import threading

import httpx
import pytest

from blokus.cli.ui import server
from blokus.cli.ui.board import Board
from blokus.cli.ui.screen import shown
from blokus.solver import Budget, Position


@pytest.fixture(scope="module")
def url():
    """The address of a real server in this process."""
    # The time is far more than any test waits, so a long solve ends only if it is cancelled.
    running = server.Server(shown(Board(Position())), Budget(seconds=3600, threads=1, memory=64))
    with server.listen(0) as listener:
        thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
        thread.start()
        yield server.address(listener)
        running.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def client(url):
    with httpx.Client(base_url=url, timeout=120, trust_env=False) as opened:
        yield opened


@pytest.fixture
def api(client):
    """`api("paint", state, cells="a1")` gives the reply. With `status` it gives the error."""

    def call(name, state=None, status=200, **fields):
        response = client.post(f"/api/{name}", json={"state": state, **fields})
        assert response.status_code == status, response.text
        return response.json() if status == 200 else response.json()["error"]

    return call
