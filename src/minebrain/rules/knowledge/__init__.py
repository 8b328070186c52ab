"""What the game's generated data does not say, written by hand and the same in every version.

    name in BLOCKS.liquids, kind in MOBS.archers, FARMING.crops["carrot"].ripe, seen.time_of_day in HOURS.night

The brain, the simulator and the test server all read these. To add a fact, give it a line in the TOML file and a
field in the module of the same name.
"""

import tomllib
from pathlib import Path
from typing import Any

from minebrain.rules.knowledge.blocks import BlockKinds
from minebrain.rules.knowledge.brewing import BrewingFacts
from minebrain.rules.knowledge.combat import CombatFacts, Gear
from minebrain.rules.knowledge.dimensions import DimensionFacts, Hours, StructureFacts
from minebrain.rules.knowledge.enchanting import EnchantingFacts
from minebrain.rules.knowledge.farming import Crop, FarmingFacts
from minebrain.rules.knowledge.items import ItemKinds
from minebrain.rules.knowledge.landscape import Landscape
from minebrain.rules.knowledge.mobs import MobKinds
from minebrain.rules.knowledge.pattern import Pattern
from minebrain.rules.knowledge.portals import PortalFacts
from minebrain.rules.knowledge.reworking import ReworkingFacts
from minebrain.rules.knowledge.spawns import Spawn, SpawnFacts
from minebrain.rules.knowledge.spoils import SpoilFacts
from minebrain.rules.knowledge.trading import TradingFacts
from minebrain.rules.knowledge.wildlife import WildlifeFacts

__all__ = [
    "ARCHERY",
    "BARTERING",
    "BLOCKS",
    "BOW",
    "BREWING",
    "COMBAT",
    "DIMENSIONS",
    "ENCHANTING",
    "FARMING",
    "FISHING",
    "FUSE",
    "HIVES",
    "HOURS",
    "ITEMS",
    "LANDSCAPE",
    "LOOTED",
    "MOBS",
    "ORIGINS",
    "OVERWORLD",
    "PORTALS",
    "REWORKING",
    "SHIELD",
    "SMITHING",
    "SPAWNS",
    "STATIONS",
    "STRUCTURES",
    "TRADING",
    "WILDLIFE",
    "Crop",
    "DimensionFacts",
    "Gear",
    "Pattern",
    "Spawn",
    "facts_of",
]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


BLOCKS = BlockKinds(**_read("blocks"))
STATIONS = BLOCKS.stations
ITEMS = ItemKinds(**_read("items"))
MOBS = MobKinds(**_read("mobs"))
COMBAT = CombatFacts(**_read("combat"))
SHIELD, BOW, FUSE, ARCHERY = COMBAT.shield, COMBAT.bow, COMBAT.fuse, COMBAT.archery
WILDLIFE = WildlifeFacts(**_read("wildlife"))
HIVES, FISHING = WILDLIFE.hives, WILDLIFE.fishing
FARMING = FarmingFacts(**_read("farming"))
LANDSCAPE = Landscape(**_read("biomes"))
ENCHANTING = EnchantingFacts(**_read("enchanting"))
REWORKING = ReworkingFacts(**_read("reworking"))
TRADING = TradingFacts(**_read("trading"))
ORIGINS = {why: Pattern(items) for why, items in _read("origins").items()}
BREWING = BrewingFacts(**_read("brewing"))
_SPOILS = SpoilFacts(**_read("spoils"))
SMITHING, BARTERING, LOOTED = _SPOILS.smithing, _SPOILS.bartering, _SPOILS.looted
PORTALS = PortalFacts(**_read("portals"))
HOURS = Hours(**_read("hours"))
DIMENSIONS = {name: DimensionFacts(**facts) for name, facts in _read("dimensions").items()}
SPAWNS = {name: SpawnFacts(**facts) for name, facts in _read("spawns").items()}
STRUCTURES = {name: StructureFacts(**facts) for name, facts in _read("structures").items()}
OVERWORLD = DIMENSIONS["overworld"]


def facts_of(dimension: str) -> DimensionFacts:
    """One that the rules do not describe is taken to be like the overworld."""
    return DIMENSIONS.get(dimension, OVERWORLD)
