import socket
from types import SimpleNamespace

import psutil
import pytest

from tabulis_voice.session.tokens import Tokens
from tabulis_voice.storage.settings import SettingsFile
from tabulis_voice.web.addresses import local_addresses


def test_the_home_network_is_offered_before_bridges_and_dead_interfaces_not_at_all(monkeypatch):
    addresses = {"lo": "127.0.0.1", "bridge": "172.17.0.1", "wifi": "192.168.1.9", "cable": "10.0.0.2"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=one)] for name, one in addresses.items()}
    stats = {name: SimpleNamespace(isup=name != "cable") for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    assert local_addresses() == ["192.168.1.9", "172.17.0.1"]


@pytest.mark.parametrize(
    ("name", "hardware", "address"),
    [
        ("vEthernet (WSL)", "", "192.168.80.5"),
        ("Ethernet 2", "0A-00-27-00-00-05", "192.168.56.2"),
        ("utun4", "", "10.0.0.3"),
        ("unheard of", "", "192.168.122.1"),
    ],
)
def test_a_virtual_adapter_comes_after_the_real_one(monkeypatch, name, hardware, address):
    entries = {
        each: [
            SimpleNamespace(family=socket.AF_INET, address=ip),
            SimpleNamespace(family=psutil.AF_LINK, address=mac),
        ]
        for each, mac, ip in [(name, hardware, address), ("Wi-Fi", "3c:22:fb:00:00:01", "172.20.10.4")]
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(entries, SimpleNamespace(isup=True)))
    assert local_addresses() == ["172.20.10.4", address]


def test_a_token_lasts_through_a_restart_but_not_past_its_player(tmp_path):
    token = Tokens(SettingsFile(tmp_path)).of("p1")
    tokens = Tokens(SettingsFile(tmp_path))
    assert tokens.holder_of(token) == "p1"
    tokens.keep({"p2"})
    assert tokens.holder_of(token) is None
