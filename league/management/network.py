"""Where the server listens, and the address by which other devices reach it."""

import errno
import socket
from ipaddress import ip_address

import ifaddr

from league.rules.refusal import Refused

EVERYWHERE = "0.0.0.0"
HTTPS_ABOVE = 443  # so port 8000 goes with 8443


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Refused(f"There is no port {port}. Ports run from 1 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(f"Port {port} is in use. Is Scoresheet already running? If not, choose another.") from None
        raise Refused(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a small response waits 40 ms
    return listener


def listen_beside(listener: socket.socket, port: int | None) -> socket.socket:
    """A second socket, for https. Another program on its usual port must not stop the lanes, so then any will do."""
    host, own_port = listener.getsockname()[:2]
    if port is not None:
        return listen(host, port)
    try:
        return listen(host, own_port + HTTPS_ABOVE)
    except Refused:
        return listen(host, 0)


def urls_of(listener: socket.socket) -> tuple[str, list[str]]:
    """Its address on this machine, and its addresses for other devices, the likeliest first."""
    host, port = listener.getsockname()[:2]
    if host == EVERYWHERE:
        return f"http://127.0.0.1:{port}", [f"http://{each}:{port}" for each in network_addresses()]
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    if ip_address(host).is_loopback:
        return url, []
    return url, [url]


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that another device could use, the likeliest first."""
    usable = []
    for adapter in ifaddr.get_adapters():
        for found in adapter.ips:
            if not isinstance(found.ip, str):  # IPv6
                continue
            address = ip_address(found.ip)
            if not address.is_loopback and not address.is_link_local:
                usable.append(found.ip)
    return sorted(usable, key=_rank)


def _rank(address: str) -> int:
    """Routers mostly hand out 192.168 or 10. The rest are more often a container's bridge."""
    if address.startswith("192.168."):
        return 0
    return 1 if address.startswith("10.") else 2
