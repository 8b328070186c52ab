"""Which version of the game to speak to a server."""

import re
from collections.abc import Mapping

from minebrain.node_bridge.complaints import VERSION_MEND, Complaint
from minebrain.text import one_line

OLDEST_TRIED = (1, 13)
OLDEST_SUPPORTED = (1, 18)


def numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split("."))


def choose_version(name: str, protocol: int, known: Mapping[str, int]) -> str:
    """From what a server says of itself. `known` has the protocol of each version that can be spoken, oldest first.

    A proxy names a range, of which neither end need be right, and repeats our protocol if it can speak it. A server
    with a translating plugin repeats it too, but names the version that it really runs.
    """
    named = re.findall(r"\d+\.\d+(?:\.[\dx]+)?", name[:200])
    tried = [version for version in known if numbers(version) >= OLDEST_TRIED]
    if len(named) == 1 and named[0] in tried:
        return str(named[0])
    too_new = len(named) == 1 and _is_newer(named[0], tried[-1])
    if spoken := [version for version in known if known[version] == protocol]:
        # Through a translator, the least is lost in the nearest version.
        return tried[-1] if too_new else checked(spoken[-1], known)
    if len(named) > 1:
        newest = re.escape(named[-1]).replace(r"\.x", r"(\.\d+)?")
        if within := [version for version in tried if re.fullmatch(newest, version)]:
            return within[-1]
    other = f"Behind a proxy: {VERSION_MEND[0].lower()}{VERSION_MEND[1:]}"
    if protocol > max(known.values()):
        other = _too_new(tried[-1])
    raise Complaint(
        f"The server runs {one_line(name, 60) or 'an unknown version'} (protocol {protocol}), which is not supported.",
        f"The bot speaks 1.18 to {tried[-1]}. {other}",
        lasting=True,
    )


def _is_newer(version: str, than: str) -> bool:
    """A server's name may hold any number, such as a year."""
    return bool(re.fullmatch(r"\d\d?(\.\d{1,3})+", version)) and numbers(version) > numbers(than)


def _too_new(newest: str) -> str:
    return (
        "On Paper or Spigot, put the plugins ViaVersion and ViaBackwards into the server's plugins folder, restart it, "
        f"and try again. For a LAN world, make an installation of {newest} in the launcher, and a world in that."
    )


def checked(version: str, known: Mapping[str, int]) -> str:
    if version not in known or numbers(version) < OLDEST_TRIED:
        detail = f"Minecraft {one_line(version, 30)} is not supported."
        newest = list(known)[-1]
        newer = f" For a newer server, remove the `version` setting. {_too_new(newest)}" * _is_newer(version, newest)
        raise Complaint(detail, f"Use a version from 1.18 to {newest}.{newer}", lasting=True)
    return version
