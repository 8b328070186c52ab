"""The trackers, and their JSON Schemas."""

from collections.abc import Iterable
from typing import Any

from minebrain.actions.registry import Json, Registry
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers.blocks import BlockAt
from minebrain.planning.trackers.changes import AreaState, Broken, Harvested, Placed
from minebrain.planning.trackers.compound import ANY_TRACKER, CONFIRMED, AllOf, AnyOf, Compound, Confirmed, InOrder
from minebrain.planning.trackers.crafts import Enchanted, Potions, Repaired, Traded
from minebrain.planning.trackers.deeds import Deed, Killed, Waited
from minebrain.planning.trackers.deliveries import Delivered, InChest
from minebrain.planning.trackers.earthworks import Earthwork, Enclosure
from minebrain.planning.trackers.farms import Fertilized, Penned, SownField, Tended
from minebrain.planning.trackers.home import Homework
from minebrain.planning.trackers.items import Collect, Inventory, Supply
from minebrain.planning.trackers.places import AtLocation, Lit, Saved, Switched
from minebrain.planning.trackers.portals import NetherPortal
from minebrain.planning.trackers.portions import Portion
from minebrain.planning.trackers.standing import Kept, Post
from minebrain.planning.trackers.state import BodyState
from minebrain.planning.trackers.structure import Structure
from minebrain.planning.trackers.using import Crafted, Used

__all__ = [
    "ASSIGNABLE",
    "BUILT_IN",
    "CONFIRMED",
    "AllOf",
    "AnyOf",
    "AreaState",
    "AtLocation",
    "BlockAt",
    "BodyState",
    "Broken",
    "Collect",
    "Confirmed",
    "Crafted",
    "Delivered",
    "Earthwork",
    "Enclosure",
    "Harvested",
    "Homework",
    "InChest",
    "InOrder",
    "Inventory",
    "Kept",
    "Killed",
    "Placed",
    "Portion",
    "Post",
    "Saved",
    "Supply",
    "Used",
    "tracker_registry",
    "with_trackers",
]  # fmt: skip

BUILT_IN: tuple[type[Tracker], ...] = (
    Inventory, Collect, Crafted, AtLocation, BlockAt, BodyState, Killed,
    Delivered, InChest, Lit, Switched, Deed, Waited, Saved,
    Structure, Homework, Broken, Placed, Harvested, AreaState, Earthwork, Enclosure, Used, Portion,
    SownField, Penned, Tended, Fertilized,
    NetherPortal, Potions, Enchanted, Repaired, Traded,
    AllOf, AnyOf, InOrder, Kept, Post, Confirmed,
)  # fmt: skip

# Those that one bot of a crew can do for another.
ASSIGNABLE = ("inventory", "collect", "craft", "kill", "broken", "delivered", "container", "block", "structure")


def tracker_registry(extra: Iterable[type[Tracker]] = ()) -> Registry[Tracker]:
    return Registry("type", (*BUILT_IN, *extra))


def with_trackers(schema: Json, trackers: Registry[Tracker], nested: bool = True) -> Json:
    """The schema with any tracker wherever it holds `ANY_TRACKER`.

    Some endpoints refuse recursion, so without `nested` a compound tracker holds only simple ones.
    """
    simple = [name for name, tracker in trackers.classes.items() if not issubclass(tracker, Compound | Portion)]
    part = "tracker" if nested else "simple_tracker"
    definitions = {name: _refer(own, part) for name, own in trackers.schemas.items()}
    definitions["tracker"] = {"oneOf": [_reference(name) for name in trackers.classes]}
    if not nested:
        definitions[part] = {"oneOf": [_reference(name) for name in simple]}
    return {**_refer(schema, "tracker"), "$defs": definitions}


def _reference(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


def _refer(node: Any, name: str) -> Any:
    if isinstance(node, list):
        return [_refer(entry, name) for entry in node]
    if not isinstance(node, dict):
        return node
    if ANY_TRACKER.items() <= node.items():
        return _reference(name)
    return {key: _refer(value, name) for key, value in node.items()}
