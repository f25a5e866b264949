"""The server URL that invitations give to players."""

import asyncio
import json
from urllib.request import Request, urlopen

import ifaddr
import pytest

from human_perceptron.net.server_address import ServerAddress
from tests.support.servers import run_in_process_server


def build_adapters(**ip_by_adapter):
    return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ip_by_adapter.items()]


async def fetch_invitation(url, **headers):
    def fetch_json():
        with urlopen(Request(f"{url}/invitation/bcd-fgh", headers=headers)) as response:
            return json.load(response)

    return await asyncio.to_thread(fetch_json)


@pytest.mark.parametrize(
    ("ip_by_adapter", "listen_host", "expected_url"),
    [
        (
            {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.3.0.7"},
            "0.0.0.0",
            "http://10.3.0.7:1958",
        ),
        ({"vboxnet0": "192.168.56.1", "en0": "172.20.10.2"}, "0.0.0.0", "http://172.20.10.2:1958"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.3"}, "0.0.0.0", None),
        ({"wlan0": "10.3.0.7"}, "127.0.0.1", None),
        ({}, "fd00::5", "http://[fd00::5]:1958"),
    ],
)
def test_player_url_uses_best_lan_address(monkeypatch, ip_by_adapter, listen_host, expected_url):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: build_adapters(**ip_by_adapter))
    assert ServerAddress(listen_host, 1958).find_player_url() == expected_url


async def test_invitation_reports_unreachable_on_loopback(server_url):
    assert (await fetch_invitation(server_url))["reachable"] is False
    invitation = await fetch_invitation(server_url, Host="laptop.example:1958")
    assert (invitation["link"], invitation["reachable"]) == ("http://laptop.example:1958/BCDFGH", True)


async def test_invitation_uses_public_url(tmp_path):
    async with run_in_process_server(tmp_path, public_url="https://museum.example/perceptron") as url:
        link = (await fetch_invitation(url, Host="inside:1958"))["link"]
        assert link == "https://museum.example/perceptron/BCDFGH"
