"""What `minebrain doctor` asks about Node and a server."""

import contextlib

from minebrain.errors import Finding, Unavailable
from minebrain.node_bridge.address import locate
from minebrain.node_bridge.complaints import MODDED_MEND, ONLINE_MEND, Complaint, complaint
from minebrain.node_bridge.joining import ask_status, probe
from minebrain.node_bridge.link import FACADE, Link
from minebrain.node_bridge.packages import Notify, ensure_packages, find_node, node_version
from minebrain.node_bridge.versions import OLDEST_SUPPORTED, choose_version, numbers
from minebrain.world import ConnectionLost

# Not the bot's own name, whose login could throw a running bot out.
VISITOR = "minebrain_check"


def check_node() -> list[Finding]:
    try:
        node = find_node()
    except Unavailable as error:
        return [_failed("Node", error)]
    return [Finding("Node", True, f"{'.'.join(map(str, node_version(node)))} at {node}")]


def check_packages(notify: Notify = lambda message: None) -> list[Finding]:
    """Installs them if need be, and loads them."""
    try:
        directory = ensure_packages(FACADE, notify)
        Link(notify).close()
    except (Unavailable, ConnectionLost) as error:
        return [_failed("npm packages", error)]
    return [Finding("npm packages", True, f"in {directory}")]


def check_server(address: str, auth: str = "offline") -> list[Finding]:
    findings: list[Finding] = []
    step = "server"
    try:
        place = locate(address)
        with contextlib.closing(Link(lambda message: None)) as link:
            place, status = ask_status(link, place)
            findings.append(Finding(step, True, f"answers at {place}"))
            modded = status["modded"]
            findings.append(Finding("mods", not modded, "modded" if modded else "none announced", MODDED_MEND * modded))

            step = "version"
            version = choose_version(status["name"], status["protocol"], dict(link.call("versions")))
            caveat = ", which is older than 1.18 and may not work" if numbers(version) < OLDEST_SUPPORTED else ""
            findings.append(Finding(step, True, version + caveat))

            step = "online mode"
            login = probe(link, place, version=version, username=VISITOR)
            if "trouble" in login:
                raise complaint(login["trouble"], place, VISITOR, modded=modded)
            shut_out = login["online"] and auth == "offline"
            state = "on" if login["online"] else "open to LAN, so no account is needed" if login["lan"] else "off"
            findings.append(Finding(step, not shut_out, state, ONLINE_MEND * shut_out))
    except Complaint as error:
        findings.append(Finding(step, False, error.detail, error.mend))
    except (Unavailable, ConnectionLost) as error:
        findings.append(_failed(step, error))
    return findings


def _failed(name: str, error: Exception) -> Finding:
    """An error's first sentence is its cause, and the rest its mend."""
    detail, stop, mend = str(error).partition(". ")
    return Finding(name, False, detail + stop.strip(), mend)
