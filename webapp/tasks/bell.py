"""How one process wakes another on the same computer: an empty datagram on the loopback address.

The queue holds all that matters. So a ring that is lost costs a second, and nothing else.
"""

import socket
from contextlib import suppress

_LOOPBACK = "127.0.0.1"
_LONGEST_WAIT_SECONDS = 1


class Bell:
    def __init__(self) -> None:
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.bind((_LOOPBACK, 0))
        self._socket.settimeout(_LONGEST_WAIT_SECONDS)
        self.port: int = self._socket.getsockname()[1]

    def wait(self) -> None:
        with suppress(OSError):
            self._socket.recv(1)

    def close(self) -> None:
        self._socket.close()


def ring(port: int) -> None:
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.sendto(b"", (_LOOPBACK, port))
