"""Asking the kernel how long a word has lain in its socket."""

import socket
import struct
import sys

import pytest

from tests.webapp.conftest import on_sqlite

pytestmark = [on_sqlite, pytest.mark.skipif(sys.platform != "linux", reason="Only Linux is asked")]
THREE_SECONDS_AGO = struct.pack("52xI", 3000)


def is_busy(visitor, connection):
    visitor.start()
    visitor.client.environ_base["gunicorn.socket"] = connection
    reply = visitor.post(f"{visitor.round}/guesses", word="leap")
    assert "accepted" in reply.text
    return "Wordtrail-Busy" in reply.headers


@pytest.mark.parametrize("length", [0, 52, 55, 56])
def test_only_a_whole_reply_shows_a_wait(visitor, length):
    class Connection(socket.socket):
        def getsockopt(self, *_):
            return THREE_SECONDS_AGO[:length]

    with Connection() as connection:
        assert is_busy(visitor, connection) == (length == 56)


@pytest.mark.parametrize(
    "kind", [{"type": socket.SOCK_DGRAM}, {"family": socket.AF_UNIX}], ids=["UDP", "Unix"]
)
def test_a_word_counts_where_the_kernel_refuses_to_say(visitor, kind):
    with socket.socket(**kind) as connection:
        assert not is_busy(visitor, connection)
