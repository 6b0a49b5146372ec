"""The real app, on a computer whose networks are loopback addresses."""

from e2e.clocked_app import create_app
from webapp.web import network

__all__ = ["create_app"]

network.addresses = lambda: {"127.0.0.2": "Wi-Fi", "127.0.0.3": "VirtualBox"}
