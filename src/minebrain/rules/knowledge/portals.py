"""The shape of portals.toml."""

from collections.abc import Mapping

from minebrain.rules.knowledge.table import Table


class PortalLink(Table):
    to: str
    scale: float
    search: int
    top: int


class PackEntry(Table):
    items: tuple[str, ...]
    instead: tuple[str, ...] = ()
    count: int = 1
    least: int = 1
    against: str = ""


class PortalFacts(Table):
    block: str
    frame: str
    hollow: tuple[str, ...]
    igniters: tuple[str, ...]
    fire: str
    widths: range
    heights: range
    wait: int
    cooldown: int
    spare_frames: int
    casting_kit: Mapping[str, int]
    mould: int
    links: Mapping[str, PortalLink]
    names: Mapping[str, str]
    pack: tuple[PackEntry, ...]

    def name_of(self, dimension: str) -> str:
        """As players say it. A server may have dimensions of its own."""
        return self.names.get(dimension, dimension)

    def dimension_called(self, words: str) -> str | None:
        plain = words.lower().replace("_", " ").removeprefix("the ")
        return next((name for name, said in self.names.items() if said.lower() == f"the {plain}"), None)
