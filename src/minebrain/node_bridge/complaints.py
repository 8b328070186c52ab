"""Why a server would not have the bot, each reason with its mend."""

import re
from collections.abc import Mapping
from typing import Any

from minebrain.node_bridge.address import Address
from minebrain.text import one_line

ONLINE_MEND = 'Set online-mode=false in server.properties, if the server is private, or use auth = "microsoft".'
MODDED_MEND = "The bot is a vanilla client: use a server that does not need mods on the client."
VERSION_MEND = "Name the version that the server runs in the `version` setting."


class Complaint(Exception):
    """`lasting` says that trying again will not help."""

    def __init__(self, detail: str, mend: str, *, lasting: bool = False) -> None:
        super().__init__(f"{detail} {mend}".strip())
        self.detail = detail
        self.mend = mend
        self.lasting = lasting


# A pattern in a kick's words or translation key, the mend, and whether it lasts.
_KICKS = (
    (r"white-?list|allow-?list", "Run `whitelist add {name}` on the server.", True),
    (r"banned", "Ask an operator to run `pardon {name}`.", True),
    (r"unverified_username|authservers_down|verify username|not authenticated|invalid session", ONLINE_MEND, True),
    (r"public_key|secure.?profile", "Set enforce-secure-profile=false in server.properties.", True),
    (r"forge\b|\bfabric\b|\bfml\b|\bquilt\b|\bmods?\b", MODDED_MEND, True),
    (r"outdated|incompatible|unsupported (client|protocol)", VERSION_MEND, True),
    (r"duplicate_login|another location|already connected|name_taken", "Give each bot a name of its own.", False),
    (r"server_full|is full", "Wait for a free place, or raise max-players.", False),
    (r"throttled", "Wait a few seconds before joining again.", False),
    (r"spam", "Have the bot say less, or make it an operator.", False),
    (r"flying", "Set allow-flight=true in server.properties if this keeps happening.", False),
)


def complaint(trouble: Mapping[str, Any], address: Address, name: str, *, modded: bool = False) -> Complaint:
    """`trouble` is the facade's account: a `kind`, which may be a system error code, and its `text`.

    `online` in it says that the server had asked for an account, and has not let the bot in without one.
    """
    text = one_line(trouble["text"], 300).rstrip(".")
    match trouble["kind"]:
        case "ECONNREFUSED":
            mend = "Start the server and check the port. A world that is opened to LAN gets a new port each time."
            return Complaint(f"Nothing is listening at {address}.", mend)
        case "ENOTFOUND" | "EAI_AGAIN":
            return Complaint(f"No host is known as {address.host}.", "Check the spelling, and the network.")
        case "ETIMEDOUT" | "EHOSTUNREACH" | "ENETUNREACH":
            mend = "Check the address and the firewall, and that it is a Java Edition server."
            return Complaint(f"{address} does not answer.", mend)
        case "kicked":
            detail = f"The server kicked the bot: {text or 'no reason was given'}."
            for pattern, mend, lasting in _KICKS:
                if re.search(pattern, f"{text} {trouble.get('raw', '')[:1000]}", re.IGNORECASE):
                    return Complaint(detail, mend.format(name=name), lasting=lasting)
            if not trouble.get("online"):
                return Complaint(detail, MODDED_MEND if modded else "")
    if trouble.get("online"):
        return Complaint(f"{address} is in online mode, which needs an account.", ONLINE_MEND, lasting=True)
    if modded:
        return Complaint(f"{address} is a modded server, and it dropped the bot.", MODDED_MEND, lasting=True)
    mend = "Check that a Java Edition server runs there, and read its log."
    return Complaint(f"The connection to {address} ended: {text}.", mend)
