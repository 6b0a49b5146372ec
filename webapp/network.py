"""The address at which other devices can reach this server."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

# Bridges, containers and VPNs have private addresses too, which no phone can reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "wg")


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
