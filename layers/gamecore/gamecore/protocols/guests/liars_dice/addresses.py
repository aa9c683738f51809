"""Where a call came from."""

from ipaddress import IPv6Address, ip_address

from gamecore.protocols.http import Event


def source_address(event: Event) -> str:
    """As the gateway saw it, in one spelling. Headers such as X-Forwarded-For are the caller's own word.

    An event that came through no gateway has "", which is an address apart from all others.
    """
    seen: str = event["requestContext"]["http"].get("sourceIp") or ""
    try:
        address = ip_address(seen)
    except ValueError:
        return seen
    return str((isinstance(address, IPv6Address) and address.ipv4_mapped) or address)
