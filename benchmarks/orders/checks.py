"""What each kind of order must leave in the world. The patterns share only the items' names with the reader."""

import math
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.orders.scene import CARRIED, DOOR, HOME, OWNER_AT, RULES, STORED, TABLE, Yard, indoors
from minebrain import BadInput
from minebrain.rules.names import read_amounts, read_item


class Check(NamedTuple):
    holds: Callable[[Yard], object]
    needs: dict[str, int] = {}  # noqa: RUF012
    first: str = ""  # an order that is said before


TIMBER = {"oak_planks": 400, "cobblestone": 250, "dirt": 64}
_NAMES = {"iron": "raw_iron", "meat": "beef", "food": "#food", "everything": "#everything", "all": "#everything"}
PASSABLE = {"air", "torch", "wall_torch"}
_DROPS = {"stone": "cobblestone"}
_KINDS: list[tuple[str, Callable[..., Check]]] = []


def check_for(order: str) -> Check | None:
    words = re.sub(r"^can you | (?:pls|plz)$", "", order.lower()).replace("stoen", "stone")
    for pattern, make in _KINDS:
        if found := re.fullmatch(pattern, words):
            try:
                return make(*found.groups())
            except BadInput:
                continue
    return None


def kind(pattern: str) -> Callable[[Callable[..., Check]], None]:
    return lambda make: _KINDS.append((pattern, make))


def item(words: str) -> str:
    return _NAMES.get(words) or read_item(RULES, words)


def near(yard: Yard, at: tuple[int, ...], within: float = 6) -> bool:
    return math.dist(yard.scene.position, at) <= within


def ingredients(wanted: dict[str, int]) -> dict[str, int]:
    needs: Counter[str] = Counter()
    for name, count in wanted.items():
        for recipe in RULES.recipes.get(RULES.members(name)[0], ())[:1]:
            needs.update({part.options[0]: part.count * -(-count // recipe.count) for part in recipe.ingredients})
    return {name: count for name, count in needs.items() if name not in wanted}


_SOME = r"(?:(\d+)|the|all the|all your|your)"
for _pattern, _check in {
    "this is home|set home": Check(lambda y: y.reads(type="location", place="home", within=6)),
    "go home": Check(lambda y: near(y, HOME)),
    "go inside": Check(lambda y: indoors(y.scene.position)),
    "(?:come|get) (?:here|back)": Check(lambda y: near(y, OWNER_AT, 4), first="go to -9 64 9"),
    "sleep|go to bed": Check(
        lambda y: y.reads(type="state", time="day") and (y.standing("_bed") or y.broke("white_bed")), {"white_bed": 1}
    ),
    "light up the area|light it up|make light": Check(lambda y: len(y.standing("torch")) >= 3, {"torch": 32}),
    "(?:get|cook) food": Check(lambda y: max(y.gained("cooked_beef"), y.gained("cooked_porkchop")) >= 4),
    "eat(?: something)?": Check(lambda y: y.gained("#food") < 0, {"bread": 3}, "go to 0 64 300"),
    "wear it": Check(lambda y: y.reads(type="state", wearing="iron_boots"), first="make full iron armor"),
    "wear iron armor": Check(lambda y: all(y.reads(type="state", wearing=f"iron_{p}") for p in ("helmet", "boots"))),
    "equip shield": Check(lambda y: y.holds("shield")),
    "take off your helmet": Check(
        lambda y: not y.reads(type="state", wearing="iron_helmet"), first="wear an iron helmet"
    ),
    "drop everything": Check(lambda y: not y.scene.inventory()),
    "give me my stuff back": Check(lambda y: y.given("diamond") == CARRIED["diamond"]),
    "give me food": Check(lambda y: y.given("#food") > 1),
    "put everything in the chest|deposit all": Check(lambda y: not y.scene.inventory()),
    "empty the chest": Check(lambda y: y.stored("#everything") == -sum(STORED.values())),
    "break the door": Check(lambda y: y.scene.block(*DOOR) == "air" and y.holds("#doors") <= 1),
    "break the crafting table": Check(lambda y: y.scene.block(*TABLE) == "air"),
    "break the dirt hut": Check(lambda y: y.broke("dirt") > 100),
    "cut the grass": Check(lambda y: y.broke("short_grass") == 4),
    "open the gate": Check(lambda y: y.reads(type="switch", block="oak_fence_gate", on=True)),
    "close the gate": Check(lambda y: y.reads(type="switch", block="oak_fence_gate", on=False)),
    "shear the sheep": Check(lambda y: y.gained("#wool") and not y.killed("sheep"), {"shears": 1}),
    "kill that zombie|kill monsters": Check(lambda y: y.killed("zombie")),
    "find water": Check(lambda y: min(math.dist(y.scene.position, (12, 63, z)) for z in range(-8, -3)) <= 6),
    "dig down to y 11": Check(lambda y: abs(y.scene.position[1] - 11) <= 2),
    "dig a hole|dig 3x3": Check(lambda y: y.broke("grass_block") >= 9 and y.broke("dirt") >= 9),
    "dig a 5x5 hole": Check(lambda y: y.broke("grass_block") + y.broke("dirt") >= 50),
    "build a 5x5 floor": Check(lambda y: len(y.standing("_planks")) == 24, TIMBER),  # the chest keeps its ground
    "build a bridge over the river": Check(lambda y: {x for x, _, _ in y.standing()} >= set(range(20, 27)), TIMBER),
    "build a path from here to the house": Check(lambda y: any(z >= 7 for _, _, z in y.standing("cobblestone"))),
    "clear this area|flatten the ground": Check(lambda y: y.broke("short_grass") == 4),
    "dig a tunnel north 20 blocks": Check(lambda y: {y.scene.block(3, 64, z) for z in range(-16, 3)} <= PASSABLE),
    "dig a mine|strip mine for diamonds": Check(lambda y: y.broke("stone") + y.broke("deepslate") > 100),
    "get out of the water": Check(lambda y: y.scene.block(*y.scene.position) == "air"),
    "build a wall around the house": Check(lambda y: len(y.standing("cobblestone")) > 60, {"cobblestone": 192}),
    "make 8 planks from the logs": Check(lambda y: (y.gained("#planks"), y.gained("#logs")) == (8, -2)),
    "make glass from the sand": Check(lambda y: y.gained("glass") == CARRIED["sand"]),
    "craft 10 iron ingots into a block": Check(lambda y: y.gained("iron_block") == 1),
    "make an iron pickaxe using the iron in the chest": Check(
        lambda y: y.gained("iron_pickaxe") == 1 and y.stored("iron_ingot") == -3
    ),
    "build a house and a chest": Check(lambda y: len(y.standing()) > 40 and y.standing("chest"), TIMBER),
    "build 3 houses": Check(lambda y: len({(x, z) for x, _, z in y.standing("_door")}) == 3, TIMBER),
    "no, birch": Check(lambda y: y.gained("birch_log") >= 10, first="get 10 oak logs"),
    "actually get 20 birch logs instead": Check(lambda y: y.gained("birch_log") >= 20, first="get 20 oak logs"),
}.items():
    kind(_pattern)(lambda check=_check: check)


@kind(r"go to (-?\d+) (?:-?\d+ )?(-?\d+)")
def _go(x: str, z: str) -> Check:
    return Check(lambda y: math.dist(y.scene.position[::2], (int(x), int(z))) <= 6)


@kind(r"go (?=.*?(\d+) blocks)(?=.*(north|east)).*")
def _go_far(distance: str, way: str) -> Check:
    return Check(lambda y: near(y, (0, 64, -int(distance)) if way == "north" else (int(distance), 64, 0)))


@kind(rf"(?:put|store) {_SOME} (.+) in the (?:home )?chest")
def _put(count: str | None, words: str) -> Check:
    name = item(words)
    return Check(lambda y: y.stored(name) == int(count or y.had(name)))


@kind(rf"take {_SOME} (.+) from the chest")
def _take(count: str | None, words: str) -> Check:
    name = item(words)
    return Check(lambda y: y.gained(name) == -y.stored(name) == int(count or RULES.count(STORED, name)))


@kind(r"stock the chest with (\d+) (.+)")
def _stock(count: str, words: str) -> Check:
    name = item(words)
    return Check(lambda y: y.stored(name) + RULES.count(STORED, name) >= int(count))


@kind(rf"(?:give me|gimme|give alex) {_SOME} (.+)")
def _give(count: str | None, words: str) -> Check:
    name = item(words)
    return Check(lambda y: y.given(name) == int(count or y.had(name)))


@kind(r"drop (\d+) (.+)")
def _drop(count: str, words: str) -> Check:
    name = item(words)
    return Check(lambda y: y.gained(name) == -int(count))


@kind(rf"(?:smelt|cook) {_SOME} (.+)")
def _smelt(count: str | None, words: str) -> Check:
    name = item(words)
    way = RULES.smelted(name)
    return Check(lambda y: way and y.gained(way.output) == int(count or y.had(name)))


@kind(rf"kill (?:{_SOME}|(some)) (\w+)s")
def _kill(count: str | None, some: str | None, mob: str) -> Check:
    return Check(lambda y: y.killed(mob) >= 2 if some else y.killed(mob) == int(count or 3))


@kind(r"harvest the (wheat|carrots)")
def _harvest(crop: str) -> Check:
    return Check(lambda y: y.broke(crop) == 20)


@kind(r"make a (wheat) farm")
def _farm(crop: str) -> Check:
    return Check(lambda y: len(y.standing(crop)) >= 16, {"wheat_seeds": 24, "wooden_hoe": 1})


@kind(r"(breed|feed) the (cow)s")
def _tend(verb: str, mob: str) -> Check:
    return Check(lambda y: y.killed(mob) == -1 if verb == "breed" else y.gained("wheat") == -3, {"wheat": 8})


@kind(rf"plant (?:{_SOME} )?(wheat|carrots|sapling)s?")
def _plant(count: str | None, plant: str) -> Check:
    seeds = {"wheat_seeds": 8, "carrot": 8, "oak_sapling": 5, "wooden_hoe": 1, "water_bucket": 1}
    return Check(lambda y: len(y.standing(plant)) >= int(count or 8), seeds)


@kind(r"(?:build|make)(?: me)? a (?:\w+ )*?(house|hut|pen|coop|tower|bridge|wall)(?: here| at home)?")
def _build(building: str) -> Check:
    return Check(lambda y: len(y.standing()) >= 20 and not y.standing("_log")[40:], TIMBER)


@kind(r"build a house with (?:an? )?(crafting table|furnace|glass)(?: windows)?")
def _furnished(words: str) -> Check:
    def holds(yard: Yard) -> bool:
        walls, things = yard.standing("_planks"), yard.standing("glass_pane" if words == "glass" else item(words))
        spans = [(min(at[axis] for at in walls), max(at[axis] for at in walls)) for axis in (0, 2)] if walls else []
        within = [at for at in things if all(low <= n <= high for n, (low, high) in zip(at[::2], spans, strict=False))]
        return len(walls) >= 20 and 1 <= len(within) <= 8

    return Check(holds, TIMBER)


@kind(r"(?:place|put|build) (?:an?|the) (.+?)(?: and a (.+?))?( in the house)?")
def _place(first: str, second: str | None, inside: str | None) -> Check:
    names = [RULES.members(item(words))[0] for words in (first, second) if words]
    endings = [name.rpartition("_")[2] for name in names]
    return Check(
        lambda y: all(any(indoors(at) or not inside for at in y.standing(ending)) for ending in endings),
        dict.fromkeys(names, 1),
    )


@kind(r"(?:get|chop|gather|mine|find)(?: some)? (wood|stone|cobble|coal|diamonds)")
def _some(words: str) -> Check:
    name = _DROPS.get(words) or item(words)
    return Check(lambda y: y.gained(name) >= 3)


@kind(r"(get|collect|mine|farm|make|craft|chop down|cut down)(?: me)? (.+)")
def _gain(verb: str, words: str) -> Check:
    wanted = {amount.item: amount.count for amount in read_amounts(RULES, re.sub(r"iron$", "raw iron", words))}
    needs = ingredients(wanted) if verb in ("make", "craft") else {}
    needs |= {"white_wool": 3} if "#beds" in wanted else {"carrot": 4, "wheat_seeds": 8} if verb == "farm" else {}
    return Check(lambda y: all(y.gained(name) + y.given(name) >= count for name, count in wanted.items()), needs)
