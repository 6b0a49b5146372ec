"""The socket that a server listens on, and room for its connections."""

import errno
import socket
import sys
from contextlib import suppress

from webapp.settings import SetupError

# For each worker. A pupil has a stream and a WebSocket, and a few more as the page loads.
MAX_CONNECTIONS = 10_000
_OTHER_FILES = 240
_BACKLOG = 2048
# The more there are, the smaller the share that is left to the shared one.
_OWN_QUEUES = 4
_SEND_BUFFER_BYTES = 64 * 1024


def allow_many_sockets() -> None:
    """The usual limit is 1,024 open files, or 256 on macOS, but a process may raise its own."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MAX_CONNECTIONS + _OTHER_FILES
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def bound_buffers(listener: socket.socket) -> None:
    """Its connections inherit this. Linux would keep 4 MB of stale scenes for a stalled one."""
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)


def own_queues(listener: socket.socket) -> list[socket.socket]:
    """More listeners at the same address, for one worker. Linux deals connections out among all.

    From the shared listener alone, one worker of two took up to four connections in five.
    """
    queues = []
    if sys.platform == "linux" and listener.family != socket.AF_UNIX:
        with suppress(OSError):  # Such as on port 80, once gunicorn has given up being root.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            for _ in range(_OWN_QUEUES):
                address, family = listener.getsockname(), listener.family
                queues.append(socket.create_server(address, family=family, reuse_port=True))
                queues[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                queues[-1].listen(_BACKLOG)
    return queues


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as problem:
        code = getattr(problem, "errno", None)
    if code == errno.EADDRINUSE:
        raise SetupError(
            f"Port {port} is already in use. Stop the program that has it, "
            f"or choose another with --port {port + 1 if port < 65535 else 8000}."
        )
    if code == errno.EACCES:
        raise SetupError(f"You may not use port {port}. Choose one above 1023, as in --port 8000.")
    raise SetupError(
        f"Cannot listen on {host!r}. Give --host an address of this computer, such as 127.0.0.1."
    )


def url_of(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
