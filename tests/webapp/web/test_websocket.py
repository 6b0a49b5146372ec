"""A socket's upkeep. e2e/test_word_socket.py has the words that go by it."""

import socket
from contextlib import closing

import pytest
from websockets.protocol import Protocol, Side, State

from webapp.web import websocket


@pytest.fixture
def ends():
    ours, theirs = socket.socketpair()
    with closing(ours), closing(theirs):
        yield ours, theirs, Protocol(Side.CLIENT)


def test_a_quiet_socket_is_pinged_and_stays_open(ends, monkeypatch):
    ours, theirs, page = ends
    silences = [TimeoutError()]

    def wait_read(*_):
        if silences:
            raise silences.pop()
        page.receive_data(theirs.recv(100))
        page.send_text(b"leap")
        theirs.sendall(b"".join(page.data_to_send()))

    monkeypatch.setattr(websocket, "wait_read", wait_read)
    assert next(websocket._messages(ours, Protocol(Side.SERVER))) == "leap"
    assert [frame.opcode.name for frame in page.events_received()] == ["PING"]


def test_a_flood_of_pings_closes_it(ends):
    ours, theirs, page = ends
    for _ in range(50):
        page.send_ping(b"")
    theirs.sendall(b"".join(page.data_to_send()))
    theirs.shutdown(socket.SHUT_WR)
    assert list(websocket._messages(ours, server := Protocol(Side.SERVER))) == []
    assert server.state is State.CLOSING
