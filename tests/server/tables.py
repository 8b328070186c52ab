"""The game's rules and terrain, as JSON for the server."""

import base64
from dataclasses import asdict
from functools import cache

import numpy as np

from minebrain.rules import load_rules
from minebrain.rules.knowledge import (
    ARCHERY,
    BLOCKS,
    BOW,
    BREWING,
    FARMING,
    FISHING,
    HIVES,
    HOURS,
    ITEMS,
    MOBS,
    PORTALS,
    SHIELD,
    SMITHING,
    STATIONS,
    TRADING,
    WILDLIFE,
)
from minebrain.rules.reworking import clicks
from minebrain.sim.terrain import SavedTerrain

VERSION = "1.21.1"  # on 1.21.4 flying-squid cuts clients off


@cache
def rule_tables():
    rules = load_rules(VERSION)
    return {
        "items": {name: asdict(item) for name, item in rules.items.items()},
        "blocks": {
            name: asdict(block) | {"harvest_tools": sorted(block.harvest_tools)} for name, block in rules.blocks.items()
        },
        "mobs": {name: asdict(mob) for name, mob in rules.mobs.items()},
        "recipes": [
            {"output": recipe.output, "count": recipe.count, "shaped": recipe.shaped, "rows": recipe.rows}
            for found in rules.recipes.values()
            for recipe in found
        ],
        "smeltings": {
            kind: {
                name: {"output": way.output, "ticks": way.ticks}
                for name in rules.items
                if (way := rules.smelted(name, kind))
            }
            for kind in STATIONS.furnaces
        },
        "cuttings": [asdict(cutting) for cutting in rules.cuttings],
        "clicks": {block: [vars(click) for click in found] for block, found in clicks(rules).items()},
        "portals": {key: getattr(PORTALS, key) for key in ("block", "frame", "wait", "cooldown")}
        | {"largest": PORTALS.widths.stop, "links": {name: vars(link) for name, link in PORTALS.links.items()}},
        "brewing": vars(BREWING) | {"doses": {name: vars(dose) for name, dose in BREWING.doses.items()}},
        "smithing": vars(SMITHING),
        "dig_ticks": _dig_ticks(rules),
        "knowledge": _knowledge(rules),
    }


def _knowledge(rules):
    """From rules/knowledge, what the plugins read."""
    return {
        "always_edible": ITEMS.always_edible,
        "archery": vars(ARCHERY),
        "bedtime": [HOURS.bedtime.start, HOURS.bedtime.stop],
        "bow": vars(BOW),
        "compost": {
            "block": FARMING.compost.block,
            "layers": FARMING.compost.layers,
            "chances": {item: chance for item in rules.items if (chance := FARMING.compost.chance_of(item))},
        },
        "container_slots": STATIONS.container_slots,
        "containers": STATIONS.containers,
        "crops": {block: vars(crop) for block, crop in FARMING.crops_by_block.items()},
        "dirts": BLOCKS.support.dirts,
        "feeds": FARMING.feeds,
        "fishing": {"rod": FISHING.rod, "fish": FISHING.fish},
        "flow": {liquid: vars(flow) for liquid, flow in BLOCKS.flow.items()},
        "habits": {
            kind: {key: getattr(MOBS.habits_of(kind), key) for key in ("follow_range", "damage", "burns_by_day")}
            for kind in rules.mobs
        },
        "paces": {kind: STATIONS.pace(kind) for kind in STATIONS.furnaces},
        "handlings": [vars(handling) for handling in WILDLIFE.handlings],
        "hives": {"full": HIVES.full, "harvests": {item: vars(each) for item, each in HIVES.harvests.items()}},
        "lidded": STATIONS.lidded,
        "plants": [name for name in rules.blocks if name in BLOCKS.support.plants],
        "potions": ITEMS.potions,
        "professions": TRADING.numbered,
        "shield": vars(SHIELD),
        "tilled": FARMING.tilled,
        "watery": BLOCKS.watery,
    }


def _dig_ticks(rules):
    """By block and by what is held: the ticks on dry ground, under water or in the air, and both."""
    tools = [name for name, item in rules.items.items() if item.tool]

    def times(block, held):
        return [
            rules.dig_ticks(block, held, submerged=submerged, airborne=airborne)
            for submerged, airborne in ((False, False), (True, False), (True, True))
        ]

    def by_tool(block):
        hand = times(block, None)
        return {"hand": hand} | {tool: times(block, tool) for tool in tools if rules.dig_ticks(block, tool) != hand[0]}

    return {name: by_tool(name) for name, block in rules.blocks.items() if block.hardness is not None}


def _served(terrain, state):
    """A state's name and properties in the server's version."""
    rules, state = load_rules(VERSION), terrain.rules.states.by_id[state]
    if (name := rules.current_name(state.block.name)) not in rules.blocks:
        return "stone" if state.block.solid else "air", {}
    if name.endswith("_leaves") and not isinstance(terrain, SavedTerrain):
        return name, {"distance": "1"}  # with no distance to a log they would be about to decay
    return name, dict(state.properties)


def column(terrain, x, z):
    """A chunk column from the bottom up, less the air on top; its animals and chests; and a biome each 4 by 4."""
    rules, states = load_rules(VERSION), terrain.chunk(x, z)
    states = states[: np.flatnonzero(states.any(axis=(1, 2))).max(initial=0) + 1]
    palette = np.flatnonzero(np.bincount(states.ravel())).tolist()

    def is_here(at):
        return (at.x >> 4, at.z >> 4) == (x, z)

    return {
        "column": [x, z],
        "blocks": base64.b64encode(states.tobytes()).decode(),
        "palette": {state: _served(terrain, state) for state in palette},
        "animals": [each for each in terrain.animals(x >> 2, z >> 2) if is_here(each.at) and each.kind in rules.mobs],
        "containers": [
            (at, [stack for stack in stacks if stack.item in rules.items])
            for at, stacks in terrain.containers(x >> 2, z >> 2).items()
            if is_here(at)
        ],
        "biomes": [terrain.biome(x * 16 + dx, z * 16 + dz) for dz in range(2, 16, 4) for dx in range(2, 16, 4)],
    }
