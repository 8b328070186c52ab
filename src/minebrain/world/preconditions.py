"""What must hold before a primitive can work, in either world. Each check raises Failure with the reason."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from minebrain.rules import Block, BlockState, Cutting, Item, Recipe, Rules
from minebrain.rules.knowledge import BLOCKS, ITEMS, MOBS, SHIELD, STATIONS
from minebrain.world.chests import lids
from minebrain.world.collision import StateAt, has_airspace
from minebrain.world.geometry import REACH, Pos, Vec, reach_to
from minebrain.world.observation import Entity, Stack
from minebrain.world.primitives import Cause, Craft, Cut, Failure, PickCreative, Place, Toss
from minebrain.world.sightlines import Aim, Point, aim_at, aim_at_mob, aim_to_place

FULL_FOOD = 20


def check_reach(feet: Vec, at: Pos, slack: float = 0) -> None:
    if (distance := reach_to(feet, at)) > REACH + slack:
        raise Failure(Cause.OUT_OF_REACH, f"{at} is {distance:.1f} blocks away, and the reach is {REACH}")


def check_sight(state_at: StateAt, feet: Vec, at: Pos) -> Aim:
    if (aim := aim_at(state_at, feet, at)) is None:
        name = state_at(*at).block.name
        raise Failure(Cause.BLOCKED, f"a block hides the {name} at {at}", name)
    return aim


def check_sight_to_place(state_at: StateAt, feet: Vec, place: Place) -> Point:
    if (point := aim_to_place(state_at, feet, place.at, place.against)) is None:
        raise Failure(Cause.BLOCKED, f"a block hides the spot at {place.at}")
    return point


def check_sight_of_mob(state_at: StateAt, feet: Vec, kind: str, mob: Vec) -> Point:
    if (point := aim_at_mob(state_at, feet, mob, MOBS.habits_of(kind).height)) is None:
        raise Failure(Cause.BLOCKED, f"a block is in the way of the {kind}", kind)
    return point


def check_has(carried: Mapping[str, int], item: str, count: int) -> None:
    if (held := carried.get(item, 0)) < count:
        raise Failure(Cause.MISSING_ITEM, f"that takes {count} {item}, and the inventory has {held}", item)


def copy_to_toss(stacks: Iterable[Stack], toss: Toss) -> Stack | None:
    """None where any will do."""
    if toss.enchantments is None and toss.potion is None:
        return None
    copies = (each for each in stacks if each.item == toss.item and toss.potion in (None, each.components.potion))
    if (
        copy := next((each for each in copies if toss.enchantments in (None, each.components.enchantments)), None)
    ) is None:
        raise Failure(Cause.MISSING_ITEM, f"the inventory has no such {toss.item}", toss.item)
    return copy


def check_station(block: Block, at: Pos, kinds: Sequence[str]) -> None:
    if block.name not in kinds:
        raise Failure(Cause.MISSING_STATION, f"there is {block.name} at {at}, and no {kinds[0]}", kinds[0])


def check_lid(state_at: StateAt, at: Pos, sitting: Iterable[Entity] = ()) -> None:
    """On a server a cat may be only passing, so there it is blamed once the chest has not opened."""
    name = state_at(*at).block.name
    for lid in lids(state_at, at):
        sitters = (mob.kind for mob in sitting if mob.kind in MOBS.chest_sitters and mob.position.cell == lid)
        if weight := state_at(*lid).block.name if state_at(*lid).conducts else next(sitters, None):
            raise Failure(Cause.BLOCKED, f"the {weight} on the {name} at {lid.offset(y=-1)} keeps it shut", weight)


def check_dig(block: Block, at: Pos, creative: bool = False) -> None:
    if block.name in BLOCKS.airs:
        raise Failure(Cause.NOT_FOUND, f"there is nothing to dig at {at}")
    if block.name in BLOCKS.liquids or (block.hardness is None and not creative):
        raise Failure(Cause.REFUSED, f"{block.name} cannot be broken", block.name)


def block_to_place(rules: Rules, held: str | None) -> Block:
    item = rules.items.get(held or "")
    if item is None or (block := rules.blocks.get(item.places or "")) is None:
        raise Failure(Cause.MISSING_ITEM, f"the hand holds {held or 'nothing'}, which is no block", held)
    return block


def check_against(place: Place, block: Block, clicked: Block) -> None:
    if place.against not in place.at.neighbours():
        raise Failure(Cause.REFUSED, f"{place.against} is not beside {place.at}", block.name)
    if clicked.replaceable:
        raise Failure(Cause.REFUSED, f"there is no block at {place.against} to place against", block.name)


def sneaks_to_place(block: Block, clicked: Block) -> bool:
    """Sneaking keeps the click from opening what is clicked. It also keeps a chest from joining its neighbour."""
    return block.name not in STATIONS.lidded or clicked.name in BLOCKS.clickable


def check_free(there: BlockState, at: Pos) -> None:
    if not there.replaceable:
        raise Failure(Cause.BLOCKED, f"there is {there.block.name} at {at}", there.block.name)


def recipe_for(rules: Rules, craft: Craft, carried: Mapping[str, int]) -> Recipe:
    """What the grid makes. The caller has checked the table, if there is one."""
    if craft.table is None and (len(craft.rows) > 2 or any(len(row) > 2 for row in craft.rows)):
        raise Failure(Cause.MISSING_STATION, "that grid needs a crafting table", STATIONS.crafting)
    if (recipe := rules.match(craft.rows)) is None:
        raise Failure(Cause.REFUSED, "that grid makes nothing")
    for item, count in Counter(cell for row in craft.rows for cell in row if cell).items():
        check_has(carried, item, count * craft.times)
    return recipe


def cutting_for(rules: Rules, cut: Cut, carried: Mapping[str, int]) -> Cutting:
    if (cutting := next((each for each in rules.cuttings_to(cut.output) if each.input == cut.input), None)) is None:
        raise Failure(Cause.REFUSED, f"a stonecutter makes no {cut.output} of {cut.input}", cut.output)
    check_has(carried, cut.input, cut.times)
    return cutting


def check_wearable(item: Item, slot: str) -> None:
    if slot not in ("hand", "off_hand") and (item.armor is None or item.armor.slot != slot):
        raise Failure(Cause.REFUSED, f"{item.name} cannot be worn on the {slot}", item.name)


def item_to_eat(rules: Rules, held: str | None, food: int) -> Item:
    if held is None:
        raise Failure(Cause.MISSING_ITEM, "the hand is empty")
    item = rules.items.get(held)
    if item is None or (item.food is None and held not in ITEMS.drinks):
        raise Failure(Cause.REFUSED, f"{held} is not food", held)
    if item.food and food >= FULL_FOOD and held not in ITEMS.always_edible:
        raise Failure(Cause.REFUSED, "the bot is not hungry", held)
    return item


def check_creative(creative: bool) -> None:
    if not creative:
        raise Failure(Cause.REFUSED, "that works only in creative mode")


def check_pick(rules: Rules, pick: PickCreative) -> None:
    if pick.item and (pick.item not in rules.items or not 1 <= pick.count <= rules.items[pick.item].stack_size):
        raise Failure(Cause.REFUSED, f"the creative inventory has no stack of {pick.count} {pick.item}", pick.item)


def check_flight(state_at: StateAt, start: Pos, to: Pos) -> None:
    if to not in (start, *start.neighbours()) or not has_airspace(state_at, *to):
        raise Failure(Cause.BLOCKED, f"there is no room to fly from {start} to {to}")


def check_shield(worn: Mapping[str, str]) -> None:
    if worn.get("off_hand") != SHIELD.item:
        raise Failure(Cause.MISSING_ITEM, f"there is no {SHIELD.item} in the off hand", SHIELD.item)
