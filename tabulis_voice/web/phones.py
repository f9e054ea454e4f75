"""Joining from other devices: this computer's addresses, and each player's token."""

import ipaddress
import secrets
import socket
from collections.abc import Collection

from tabulis_voice.web.memory import Memory

TABLE = "table"
"""The holder of the token for a TV."""


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses on its networks, the likeliest home network first."""
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    addresses = {
        ipaddress.IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    }
    usable = (address for address in addresses if not address.is_loopback and not address.is_link_local)
    # 172.16/12 comes last because container and virtual-machine bridges use it.
    order = {192: 0, 10: 1, 172: 3}
    return [str(address) for address in sorted(usable, key=lambda a: (order.get(a.packed[0], 2), a))]


def qr_code(link: str) -> str:
    import segno

    return segno.make(link, error="m").svg_data_uri(scale=4, border=3, light="#fff")


class Tokens:
    """They are remembered, so that phones find their way back after a restart."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.renewals = 0

    def of(self, holder: str) -> str:
        if holder not in self._memory.kept.tokens:
            self.renew(holder)
        return self._memory.kept.tokens[holder]

    def renew(self, holder: str) -> None:
        self._memory.kept.tokens[holder] = secrets.token_urlsafe(18)
        self.renewals += 1
        self._memory.save()

    def holder_of(self, token: str) -> str | None:
        offered = token.encode(errors="replace")
        tokens = self._memory.kept.tokens.items()
        return next(
            (holder for holder, real in tokens if secrets.compare_digest(real.encode(), offered)), None
        )

    def keep(self, players: Collection[str]) -> None:
        kept = self._memory.kept
        kept.tokens = {holder: token for holder, token in kept.tokens.items() if holder in (TABLE, *players)}
        self._memory.save()
