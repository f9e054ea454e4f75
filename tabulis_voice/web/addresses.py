"""This computer's addresses, and which of them a phone is likeliest to reach."""

import re
import socket
from ipaddress import IPv4Address

# The adapters of containers, virtual machines and VPNs, as Linux, macOS and Windows name them.
_VIRTUAL_NAME = re.compile(
    r"^(docker|br-|bridge\d|virbr|veth|lx[cd]|podman|cni|vnic|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|vmnet|vbox|vpn|tailscale|zerotier|wireguard",
    re.IGNORECASE,
)
# Windows may call one "Ethernet 2", but its hardware address gives the maker away.
_VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0", "00:15:5d", "00:1c:42")
_USUAL_AT_HOME = {192: 0, 10: 1, 172: 2}


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses on its networks, the likeliest home network first."""
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    ranks = {}
    for name, entries in psutil.net_if_addrs().items():
        hardware = (e.address.lower().replace("-", ":") for e in entries if e.family == psutil.AF_LINK)
        is_virtual = bool(_VIRTUAL_NAME.search(name)) or any(
            h.startswith(_VIRTUAL_HARDWARE) for h in hardware
        )
        for address in (IPv4Address(entry.address) for entry in entries if entry.family == socket.AF_INET):
            if name in up and not address.is_loopback and not address.is_link_local:
                # At home the router is number 1. A laptop is that only on a network of its own making.
                first, *_, last = address.packed
                ranks[str(address)] = (is_virtual, last == 1, _USUAL_AT_HOME.get(first, 3), address)
    return sorted(ranks, key=lambda address: ranks[address])


def host_headers(port: int, addresses: list[str]) -> set[str]:
    """What a browser may call this server."""
    names = ("127.0.0.1", "localhost", *addresses)
    return {f"{name}:{port}" for name in names}.union(names if port == 80 else ())
