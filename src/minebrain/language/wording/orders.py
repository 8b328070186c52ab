"""An order read back from its condition, so that a player hears what will really be done."""

from dataclasses import replace

from minebrain.actions.where import STRUCTURES
from minebrain.body.home import noun_of
from minebrain.language.wording.causes import for_player
from minebrain.language.wording.crafts import craft_order
from minebrain.language.wording.earthworks import as_ordered
from minebrain.language.wording.farms import farm_order
from minebrain.language.wording.phrases import Phrase, joined, place_words, spot
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import (
    AllOf,
    AnyOf,
    AreaState,
    AtLocation,
    BlockAt,
    BodyState,
    Broken,
    Collect,
    Confirmed,
    Crafted,
    Delivered,
    Harvested,
    Homework,
    InChest,
    InOrder,
    Inventory,
    Kept,
    Killed,
    Placed,
    Portion,
    Post,
    Saved,
    Used,
)
from minebrain.planning.trackers.blocks import AIR
from minebrain.planning.trackers.deeds import Deed, Waited
from minebrain.planning.trackers.earthworks import Surveyed
from minebrain.planning.trackers.places import OTHER_SIDE, Lit, Switched
from minebrain.planning.trackers.portals import NetherPortal
from minebrain.planning.trackers.portions import Countable
from minebrain.planning.trackers.structure import DESIGN, Structure
from minebrain.rules import load_rules
from minebrain.rules.groups import EVERYTHING
from minebrain.rules.knowledge import BLOCKS, FARMING, PORTALS
from minebrain.rules.nouns import plural, singular, so_many
from minebrain.text import counted, listed, one_line

_USES = {"dropped": "drop", "eaten": "eat", "smelted": "smelt", "crafted": "craft"}


def read_back(condition: Tracker) -> str:
    """As in "put all the oak logs in the chest"."""
    match condition:
        case InOrder():
            return ", then ".join(map(read_back, condition.of))
        case AnyOf():
            return f"either {' or '.join(map(read_back, condition.of))}"
    return joined(phrases(condition))


def phrases(part: Tracker) -> list[Phrase]:
    match part:
        case InOrder() | AnyOf():
            return [Phrase(read_back(part))]
        case Kept():
            return [_kept(part)]
        case Post(player=player) if player:
            return [Phrase("guard" if part.guard else "follow", player)]
        case Post():
            where = place_words(part.where)
            return [Phrase("stand guard" if part.guard else "stay", where)]
        case AllOf():
            return [phrase for each in part.of for phrase in phrases(each)]
        case BodyState():
            return _states(part)
        case Portion():
            name, kept = getattr(part.part, part.part.subject), listed(map(plural, part.keep))
            things = "everything" if name == EVERYTHING else f"the {plural(name)}"
            if part.share == "one":
                things = "something" if name == EVERYTHING else f"the {singular(name)}"
            share = {"one": "", "all": "all " * (name != EVERYTHING), "half": "half " + "of " * (name == EVERYTHING)}[
                part.share
            ]
            but = f" except the {kept}" if part.keep else f" but {part.spare}" * bool(part.spare)
            return [replace(phrases(part.part)[0], what=share + things + " that I got" * bool(part.gained) + but)]
    return [craft_order(part) or _of_items(part) or farm_order(part) or _of_the_world(part) or _of_the_bot(part)]


def _kept(part: Kept) -> Phrase:
    words = read_back(part.of[0]) if len(part.of) == 1 else joined(p for each in part.of for p in phrases(each))
    if words.startswith("have "):
        return Phrase("keep", words.removeprefix("have "), "on me" * isinstance(part.of[-1], Inventory))
    if "harvest" in words:
        return Phrase(words, tail="whenever ripe")
    counts = any(isinstance(leaf, Countable | Collect | Crafted) for leaf in part.leaves())
    return Phrase(words, tail="again and again" if counts else "whenever needed")


def _of_items(part: Tracker) -> Phrase | None:
    match part:
        case Inventory():
            return Phrase("have", so_many(part.count, part.item))
        case Collect():
            return Phrase("get", so_many(part.count, part.item))
        case Crafted():
            return Phrase("make", so_many(part.count, part.item), f"from {plural(part.using)}" if part.using else "")
        case Used(item="#food", count=1):
            return Phrase(_USES[part.how], "some food")
        case Used():
            into = f"into {plural(part.into)}" if part.into else ""
            return Phrase("cook" if _cooks(part) else _USES[part.how], so_many(part.count, part.item), into)
        case Delivered():
            return Phrase(f"give {part.player}", so_many(part.count, part.item))
        case InChest():
            verb, way = {"put": ("put", "in"), "take": ("take", "from"), "holds": ("have", "in")}[part.mode]
            where = spot(part.position) if part.position else part.place
            return Phrase(verb, so_many(part.count, part.item), f"{way} the chest{f' at {where}' if where else ''}")
    return None


def _of_the_world(part: Tracker) -> Phrase | None:
    match part:
        case Broken():
            return Phrase("break", so_many(part.count, part.block), place_words(part.where))
        case Placed():
            return Phrase(
                "plant" if _grows(part.item) else "place", so_many(part.count, part.item), place_words(part.where)
            )
        case Harvested():
            return Phrase("harvest", so_many(part.count, part.item), place_words(part.where))
        case Surveyed():
            return as_ordered(part)
        case AreaState():
            return _of_an_area(part)
        case BlockAt() if part.block in BLOCKS.airs:
            return Phrase("clear", f"the block at {spot(part.position)}")
        case BlockAt():
            return Phrase("put", so_many(1, part.block), f"at {spot(part.position)}")
        case Structure() if part.over:
            return Phrase(part.verb, f"the {part.name}", "to {} by {}".format(*part.size) * (part.verb == "extend"))
        case Structure():
            site = (
                f"at {spot(part.position)}" if part.position else place_words(part.where).replace("by home", "at home")
            )
            return Phrase("build", _building(part), site)
        case NetherPortal():
            what = "the portal" if part.work == "light" else "a nether portal"
            return Phrase(part.work, what, place_words(part.where))
        case Homework():
            return _of_home(part)
        case Lit():
            site = part.place or (spot(part.position) if part.position else "here")
            return Phrase("light", "the ground", f"within {counted(part.radius, 'block')} of {site}")
        case Switched():
            verbs = ("switch off", "switch on") if part.block in BLOCKS.switches else ("shut", "open")
            site = part.place or spot(part.position or ())
            return Phrase(verbs[part.on], f"the {singular(part.block)}", f"at {site}" if site else "")
    return None


def _of_home(part: Homework) -> Phrase:
    if part.work == "set_up":
        return Phrase("set up", "a base (a furnished house and a field)", place_words(part.where))
    if part.work == "sort":
        return Phrase("sort", "the chests", place_words(part.where) if part.where and part.where.name else "")
    return Phrase(part.work, place_words(replace(part.where, relation="at"), "") if part.where else "the building")


def _of_an_area(part: AreaState) -> Phrase:
    where = part.where
    if part.block != AIR:
        return Phrase("fill", place_words(replace(where, relation="at"), ""), f"with {plural(part.block)}")
    if part.only:
        return Phrase("remove", f"all the {plural(part.only)}", place_words(where))
    if where.relation == "at" and where.kind in ("building", "pen"):
        return Phrase("pull down", place_words(where, ""), "but for its chests" * (where.kind == "building"))
    if where.relation in ("at", "in") and (where.box or where.kind):
        return Phrase(
            "clear", place_words(where, "") if where.relation == "at" else f"all that is {place_words(where)}"
        )
    return Phrase("clear", "the grass and flowers", place_words(where, "by"))


def _of_the_bot(part: Tracker) -> Phrase:
    match part:
        case AtLocation(where=where) if where and where.name == OTHER_SIDE:
            return Phrase("go", "through the portal")
        case AtLocation(where=where) if where and where.dimension:
            return Phrase("go", f"to {PORTALS.name_of(where.dimension)}")
        case AtLocation(where=where) if where:
            words = place_words(where, "to")
            return Phrase("go", words.replace("in ", "into ", 1) if where.relation == "in" else words or "there")
        case AtLocation():
            kind = part.block or part.mob or part.biome
            named = spot(part.position) if part.position else part.place or part.player
            return Phrase("go", f"to {named or f'the {singular(kind or str())}'}")
        case Saved():
            return Phrase("save", f"where {part.player} stands" if part.player else "this place", f'as "{part.place}"')
        case Killed():
            mobs = so_many(part.count, part.mob.replace("monsters", "monster"))
            return Phrase("shoot" if part.bow else "kill", mobs, place_words(part.where))
        case Deed(deed="sheared"):
            return Phrase("shear", f"{part.count} sheep")
        case Deed(deed="fished"):
            return Phrase("catch", f"{part.count} fish")
        case Deed():
            return Phrase("sleep", "through the night" if part.count == 1 else f"{part.count} nights")
        case Waited():
            return Phrase(f"follow {part.player}" if part.player else "wait", f"for {counted(part.seconds, 'second')}")
        case Confirmed():
            return Phrase("work", "at it until I am told that it is done")
    own_words = type(part).describe is not Tracker.describe and for_player(part.describe())
    return Phrase("make sure of", f"this: {own_words}") if own_words else Phrase("do", "what was asked")


def _states(part: BodyState) -> list[Phrase]:
    wanted = (
        part.wearing and Phrase("put on", so_many(1, part.wearing)),
        part.not_wearing and Phrase("take off", f"my {singular(part.not_wearing)}"),
        part.holding and Phrase("hold", so_many(1, part.holding)),
        part.food and Phrase("eat", f"up to {part.food} of 20 food"),
        part.health and Phrase("heal", f"to {part.health} of 20"),
        part.time and Phrase("wait", f"for {part.time}"),
    )
    return [phrase for phrase in wanted if isinstance(phrase, Phrase)]


def _cooks(part: Used) -> bool:
    rules = load_rules()
    return part.how == "smelted" and all(rules.items[item].food for item in rules.members(part.item))


def _grows(name: str) -> bool:
    rules = load_rules()
    blocks = [rules.items[item].places or "" for item in rules.members(name)]
    return any(block in (*FARMING.sown, FARMING.cane) or block in BLOCKS.support.plants for block in blocks[:1])


def _building(part: Structure) -> str:
    if part.kind == DESIGN:
        return f'"{one_line(part.about, 60)}"' if part.about else "the design"
    width, length, height = part.size
    size = f"{max(width, length)} long and {height} high" if part.kind == "wall" else f"{width} by {length}"
    notes = [size, *[f"{height} high"] * bool(part.height and part.kind != "wall")]
    notes += [f"{part.storeys} storeys"] * ((part.storeys or 1) > 1)
    notes += [f"windows of {plural(part.windows)}"] if part.windows else []
    kind = part.name if part.name and noun_of(part.name) in STRUCTURES else part.kind
    notes += [f'called "{part.name}"'] if part.name and part.name != kind else []
    return f"a {kind}{f' of {plural(part.material)}' if part.material else ''} ({', '.join(notes)})"
