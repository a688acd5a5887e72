"""Where the server listens, and the address that phones can reach. No other host is asked."""

import errno
import re
import socket
import subprocess
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

import ifaddr

from sheetgen.errors import BadInput
from sheetgen.files.text import excerpt
from sheetgen.locales import msg

Address = IPv4Address | IPv6Address

EVERY_INTERFACE = IPv4Address("0.0.0.0")
LOOPBACK = IPv4Address("127.0.0.1")

# Containers, virtual machines and VPNs have private addresses too, but no phone is on them.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]|cni|podman|u?tun|tap|wg|zt|ppp|bridge)"
    r"|virtual|vmware|hyper-v|vpn|tailscale|wireguard|wintun|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan", re.IGNORECASE)
_SHOW_ROUTES = {"win32": "route print -4", "darwin": "netstat -rnf inet"}


def interfaces() -> list[tuple[str, str]]:
    """This machine's interfaces, as pairs of a name and an IPv4 address."""
    return [
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def routing_table() -> str:
    command = _SHOW_ROUTES.get(sys.platform, "ip -4 route")
    try:
        shown = subprocess.run(command.split(), capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return shown.stdout.decode("latin-1")


def routing(table: str) -> set[str]:
    """All words in the lines of the default routes.

    They include the interface's name (Linux, macOS) or its address (Windows).
    """
    lines = (line.split() for line in table.splitlines() if "linkdown" not in line)
    return {word for words in lines if words[:1] in (["default"], ["0.0.0.0"]) for word in words}


def for_phones(found: Iterable[tuple[str, str]], routes: Collection[str] = ()) -> list[IPv4Address]:
    """The addresses of these interfaces that a phone may reach, the likeliest first."""

    def drawbacks(interface: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, address = interface
        at_home = address.packed[:2] == bytes([192, 168])
        return (
            bool(_VIRTUAL.search(name)),
            name not in routes and str(address) not in routes,  # unplugged, or leading nowhere
            not address.is_private,
            not _WIRELESS.search(name),
            not at_home,
        )

    ranked = sorted(((name, IPv4Address(text)) for name, text in found), key=drawbacks)
    usable = (a for _, a in ranked if not (a.is_loopback or a.is_link_local or a.is_unspecified))
    return list(dict.fromkeys(usable))


def parse_host(text: str | None) -> Address:
    """The address given as ``--host``. Names are refused, since looking one up asks DNS."""
    if text is None:
        return EVERY_INTERFACE
    try:
        return LOOPBACK if text.lower() == "localhost" else ip_address(text.strip("[]"))
    except ValueError:
        raise _not_ours(text) from None


def addresses(host: Address) -> list[Address]:
    """The addresses to give out for a server that listens on ``host``, the likeliest first."""
    if not host.is_unspecified:
        return [host]
    return [*for_phones(interfaces(), routing(routing_table()))] or [LOOPBACK]


def origin(address: Address, port: int) -> str:
    return f"http://[{address}]:{port}" if address.version == 6 else f"http://{address}:{port}"


def listen(host: Address, port: int, last_port: int | None = None) -> socket.socket:
    """Bind a socket. Port 0 means any free one, with ``last_port`` tried first to keep links."""
    if port == 0 and last_port:
        with suppress(OSError):
            return _bound(host, last_port)
    try:
        return _bound(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(msg("web.serve.port_busy", port=port)) from None
        if isinstance(error, PermissionError):
            raise BadInput(msg("web.serve.port_forbidden", port=port)) from None
        raise _not_ours(str(host)) from None


class _Listener(socket.socket):
    def accept(self) -> tuple[socket.socket, Any]:
        """Report a connection that was reset in the queue as ``ConnectionAbortedError``.

        asyncio ignores that error, but prints a traceback for the two that Windows also raises.
        """
        try:
            return super().accept()
        except OSError as error:
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from None
            raise


def _bound(host: Address, port: int) -> socket.socket:
    family = socket.AF_INET6 if host.version == 6 else socket.AF_INET
    # asyncio sets TCP_NODELAY only on sockets that name IPPROTO_TCP.
    listener = _Listener(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform != "win32":  # there it would let two servers share a port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if host.version == 6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.bind((str(host), port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def _not_ours(host: str) -> BadInput:
    own = [*for_phones(interfaces()), LOOPBACK]
    return BadInput(msg("web.serve.bad_host", host=excerpt(host), own=own))
