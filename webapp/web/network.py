"""The address at which other devices can reach this server."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

from webapp.settings import Settings

# Bridges, containers and VPNs have private addresses too, which no phone can reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "wg")


def pupils_url(settings: Settings) -> str | None:
    """None if no other device can join. A laptop may change networks, so this is not kept."""
    if settings.public_url:
        return settings.public_url.rstrip("/")
    address = lan_address() if settings.lan_port else None
    return f"http://{address}:{settings.lan_port}" if address else None


def lan_address() -> str | None:
    """Found by listing the interfaces, so it needs no internet and sends nothing."""
    return best_address(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )


def best_address(interfaces: Iterable[tuple[str, str]]) -> str | None:
    found = [(name, IPv4Address(text)) for name, text in interfaces]
    ranked = [
        (name.lower().startswith(_VIRTUAL), address.is_link_local, not address.is_private, place)
        for place, (name, address) in enumerate(found)
        if not address.is_loopback
    ]
    return str(found[min(ranked)[-1]][1]) if ranked else None
