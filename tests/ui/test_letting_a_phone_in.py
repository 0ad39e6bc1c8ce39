"""`ui --phone`. Every server and request here stays on a loopback address."""

import json
import subprocess
from types import SimpleNamespace
from urllib.parse import urlsplit

import cv2
import httpx
import numpy as np
import pytest
from browser import launched, watched

from blokus.cli.ui import phone
from blokus.solver import BlokusError
from support import COMMAND


@pytest.fixture(scope="module")
def secret_url():
    words = [
        *COMMAND,
        "ui",
        "--phone",
        "--address",
        "127.0.0.1",
        "--port",
        "0",
        "--no-browser",
        "--json",
    ]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        yield json.loads(process.stdout.readline())["url"]
        process.kill()


@pytest.fixture
def browser():
    yield from launched("chromium")


def test_without_the_secret_every_request_is_refused(secret_url):
    parts = urlsplit(secret_url)
    secret = parts.path.strip("/")
    assert len(secret) >= 32
    with httpx.Client(base_url=f"http://{parts.netloc}", trust_env=False) as client:
        for start in "", f"/{secret[:-1]}", f"/{secret}x", f"/x/{secret}", "/é":
            for response in (
                client.get(f"{start}/"),
                client.get(f"{start}/main.js"),
                client.post(f"{start}/api/start", json={}),
                client.get(f"{start}/nothing"),
            ):
                assert response.status_code == 403 and secret not in response.text
        assert client.post(f"/{secret}/api/start", json={}).status_code == 200
        for headers in {"Host": "example.invalid"}, {"Origin": "http://example.invalid"}:
            assert client.get(f"/{secret}/", headers=headers).status_code == 403
        assert client.get(f"/{secret}/").headers["Referrer-Policy"] == "same-origin"


@pytest.mark.slow
def test_the_page_works_behind_the_secret(secret_url, browser):
    with watched(browser) as page:
        page.goto(secret_url)
        page.get_by_role("button", name="Is it blocked?").click()
        page.wait_for_selector("#status:has-text('Proved')")
        assert all(address.startswith(secret_url) for address in page.requested)


def test_the_qr_code_holds_the_address():
    url = "http://192.168.1.20:8421/" + "aB3-_" * 7 + "/"
    rows = phone.qr_code(url).splitlines()
    light = np.array([[mark in half for mark in row] for row in rows for half in ("█▀", "█▄")])
    image = np.kron(light, np.full((6, 6), 255)).astype("u1")
    assert cv2.QRCodeDetector().detectAndDecode(image)[0] == url


def test_the_home_network_is_preferred(monkeypatch):
    def having(**adapters):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in adapters.items()
        ]
        monkeypatch.setattr(phone.ifaddr, "get_adapters", lambda: found)
        return phone.local_addresses()

    found = having(
        lo="127.0.0.1",
        virbr0="192.168.122.1",
        eth0="10.0.0.7",
        wlan0="192.168.1.20",
        six=("fe80::1", 0, 2),
    )
    assert found == ["192.168.1.20", "10.0.0.7", "192.168.122.1"]
    with pytest.raises(BlokusError, match="no local network"):
        having(lo="127.0.0.1")


@pytest.mark.parametrize("address", ["0.0.0.0", "1.2.3.4", "example.invalid", "224.0.0.1"])
def test_only_a_local_address_passes_the_check(address):
    with pytest.raises(BlokusError, match="--address"):
        phone.checked(address)


def test_an_address_needs_the_secret(cli):
    assert "is for --phone" in cli("ui", "--address", "127.0.0.1").err
