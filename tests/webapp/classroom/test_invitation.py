"""Which address pupils are given, and who may choose it."""

import re
import socket
from dataclasses import replace

import pytest

from tests.webapp.conftest import Visitor, text_of
from webapp.web.network import likeliest_first

BUTTON = "Let pupils’ devices join"
# Loopback addresses stand in for the network's, so that they can be listened on.
ADAPTERS = {"127.0.0.2": "Wi-Fi", "127.0.0.3": "VirtualBox"}


@pytest.fixture
def database_url():
    """The kind of database plays no part."""


@pytest.fixture
def serve(app, services, monkeypatch):
    def serve(adapters=ADAPTERS, **settings):
        monkeypatch.setattr("webapp.web.network.addresses", lambda: adapters)
        changed = replace(services, settings=replace(services.settings, **settings))
        monkeypatch.setitem(app.extensions, "wordtrail", changed)

    return serve


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def console(teacher):
    return teacher.screen_of(teacher, "/host")


@pytest.mark.parametrize(
    "rival",
    [
        *("docker0", "utun3", "vmnet8", "tailscale0", "VirtualBox Host-Only Ethernet Adapter"),
        *("Hyper-V Virtual Ethernet Adapter #2", "VMware Virtual Ethernet Adapter for VMnet1"),
        *("TAP-Windows Adapter V9", "WireGuard Tunnel", "Fortinet SSL VPN Virtual Ethernet"),
        "Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter for Windows x64",
        "Microsoft Wi-Fi Direct Virtual Adapter",
    ],
)
@pytest.mark.parametrize("real", ["en0", "wlan0", "Realtek PCIe GbE Family Controller"])
def test_a_real_adapter_beats_a_virtual_one(rival, real):
    adapters = [("lo", "127.0.0.1"), (rival, "192.168.56.1"), (real, "10.2.0.9")]
    assert list(likeliest_first(adapters)) == ["10.2.0.9", "192.168.56.1"]


def test_wifi_beats_an_adapter_of_unknown_kind_unless_it_is_not_connected():
    wifi, unknown = "Intel(R) Wi-Fi 6 AX201 160MHz", ("Acme Secure Access", "10.0.0.1")
    assert next(iter(likeliest_first([unknown, (wifi, "10.2.0.9")]))) == "10.2.0.9"
    assert next(iter(likeliest_first([(wifi, "169.254.3.3"), unknown]))) == "10.0.0.1"


def test_the_flags_decide_the_join_address(teacher, serve):
    assert re.search("Only this computer can join.*--lan", console(teacher))
    serve(lan_port=8000)
    assert f"http://127.0.0.2:8000/join/{teacher.code}" in console(teacher)
    teacher.control("address", address="127.0.0.3")
    assert f"http://127.0.0.3:8000/join/{teacher.code}" in console(teacher)
    serve(lan_port=8000, public_url="https://games.school.test/")
    assert f"https://games.school.test/join/{teacher.code}" in console(teacher)
    assert "Only this computer" not in console(teacher)


def test_a_laptop_that_moves_to_another_network_is_closed_there(teacher, serve, port):
    serve(local_port=port)
    assert BUTTON in console(teacher)
    teacher.control("address")
    assert f"http://127.0.0.2:{port}/join/" in console(teacher)
    serve({"127.0.0.9": "Wi-Fi"}, local_port=port)
    assert BUTTON in console(teacher)


@pytest.mark.parametrize(
    ("flags", "environ"),
    [
        ({"behind_proxy": True}, {}),
        ({"public_url": "http://games.school.test"}, {}),
        ({}, {"REMOTE_ADDR": "192.0.2.8"}),
        ({}, {"HTTP_X_FORWARDED_FOR": "192.0.2.8"}),
        ({}, {"HTTP_ORIGIN": "http://elsewhere.test"}),
    ],
)
def test_only_a_browser_on_this_computer_may_open_it(teacher, serve, port, flags, environ):
    serve(local_port=port, **flags)
    teacher.client.environ_base |= environ
    assert BUTTON not in console(teacher)
    assert teacher.control("address").status_code == 403


def test_only_a_host_may_open_it(app, teacher, serve, port):
    serve(local_port=port)
    assert Visitor(app).post(f"{teacher.console}/address").status_code == 403
    assert BUTTON in console(teacher)


def test_an_address_that_cannot_be_used_is_explained(teacher, serve, port):
    serve({}, local_port=port)
    assert "on no network. Connect it" in text_of(teacher.control("address"))
    serve(local_port=port)
    assert "no longer on that network" in text_of(teacher.control("address", address="0.0.0.0"))
    with socket.create_server(("127.0.0.2", port)):
        assert "close any other program" in text_of(teacher.control("address"))
    assert BUTTON in console(teacher)
