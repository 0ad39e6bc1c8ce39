"""Letting a phone in: this machine's address on the local network, and a code to scan."""

import io
from ipaddress import IPv4Address, IPv4Network

import ifaddr
import segno

from blokus.solver import BlokusError

# Home routers hand out the first, and containers mostly use the last.
_LOCAL = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = "docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "bridge", "tun", "utun", "wg"


def local_addresses() -> list[str]:
    """This machine's private IPv4 addresses, the likeliest for a phone to reach first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), rank, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        for rank, network in enumerate(_LOCAL)
        if isinstance(each.ip, str) and IPv4Address(each.ip) in network
    ]
    if not found:
        raise BlokusError(
            "this machine is on no local network: join the phone's, or give --address"
        )
    return [address for *_, address in sorted(found)]


def checked(address: str) -> str:
    """An address to listen on. It must be a single one, and not on the internet."""
    try:
        parsed = IPv4Address(address)
    except ValueError:
        raise BlokusError(f"--address takes one such as 192.168.1.20, not {address!r}") from None
    if parsed.is_global or parsed.is_unspecified or parsed.is_multicast:
        raise BlokusError(f"--address must be this machine's on a local network, not {address}")
    return str(parsed)


def qr_code(url: str) -> str:
    """The address in block characters, for light text on a dark ground."""
    text = io.StringIO()
    segno.make_qr(url).terminal(text, compact=True)
    return text.getvalue().rstrip("\n")
