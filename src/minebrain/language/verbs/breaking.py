"""Mining for what drops, and breaking what is in the way."""

from dataclasses import replace

from minebrain.actions.registry import Json
from minebrain.actions.where import STUMP
from minebrain.language.grammar import Family
from minebrain.language.order import NearMiss, PlayerOrder, Thing, Unreadable, joined
from minebrain.language.parts.buildings import material
from minebrain.language.parts.places import PlacePhrase
from minebrain.language.parts.things import one_or_all
from minebrain.language.verbs.getting import FOR_ME, gained
from minebrain.language.verbs.giving import sure_drop
from minebrain.rules import Rules, vocabulary
from minebrain.rules.amounts import LOGS_A_TREE
from minebrain.rules.knowledge import BLOCKS
from minebrain.rules.nouns import plural

family = Family("Mine and break")

BREAK = "(break|destroy|remove|smash|demolish|(tear|take|knock) down|get rid of|clear [away|out]|pick up)"
_IN_RUNS = ("fence", "wall", "ladder", "scaffolding", "carpet")  # to take "the fence" down is to take all of it
_TRUNK = 4  # logs of the shortest tree, so that no second one is felled


@family.reads(
    f"(cut|mow|trim|clear|remove) [all] the ({'|'.join(vocabulary.WEEDS)}|weeds) [{{place}}]", "cut the grass"
)
def _mow(order: PlayerOrder, place: PlacePhrase | None = None) -> list[Json]:
    plants = next(plants for word, plants in vocabulary.WEEDS.items() if order.says(word, f"{word}s"))
    where = place.where if place and place.kind != "here" else "around here"
    return [{"type": "area", "where": where, "only": plant} for plant in plants if plant in order.rules.blocks]


@family.reads(f"({BREAK}|dig [out]|mine [out]) {{spot}}", "break the dirt hut", "clear 8 64 0 to 12 66 4")
@family.reads("(break|destroy|remove|mine|dig) the block at {spot}")
def _clear(order: PlayerOrder, spot: PlacePhrase) -> Json | None:
    if spot.kind == "position":
        return {"type": "block", "block": "air", "position": spot.position}
    razed = spot.kind == "structure" and not order.says("clear", "dig", "mine", "pick")
    if razed and spot.adjective:  # so that a house of something else is not taken for it
        if (made_of := material(spot.adjective, order.rules)) is None:
            return None
        word = spot.adjective if spot.adjective in plural(made_of) else plural(made_of)
        return {"type": "area", "where": f"{word} {spot.target}"}
    return {"type": "area", "where": spot.target} if razed or spot.kind == "box" else None


@family.reads(
    f"(mine|dig|chop|cut|fell|punch|quarry) [me|us] [up|down|out|for] {{blocks}} [up|down] [{{place}}] {FOR_ME}",
    "mine 8 stone",
    "chop down 3 trees",
)
@family.reads(f"{BREAK} {{blocks}} [{{place}}]", "break the door")
def _break(order: PlayerOrder, blocks: list[Thing], place: PlacePhrase | None = None) -> list[Json] | None:
    """ "8 stone" is any in the wild, for what it drops. "The door" is that one, wherever it stands."""
    rules, parts = order.rules, []
    mining = order.says("mine", "dig", "chop", "cut", "fell", "punch", "quarry")
    if order.clause[-1] in ("this", "these"):
        return None  # what the speaker looks at, and not what was last spoken of
    if order.says("into") and order.says("cut", "chop"):
        return None  # "cut the stone into slabs" breaks nothing
    for block in blocks:
        if block.keep:
            return None
        if block.noun == "tree" and (place or (block.share and block.several)):
            raise Unreadable('I cannot tell which trees you mean. Say how many, as in "chop 3 trees".')
        if order.says("pick") and (block.several or not block.share):
            return None  # "pick up the logs" is said of what lies about
        if block.share and block.noun in _IN_RUNS and order.says("down", "demolish", "remove", "rid", "clear"):
            block = replace(block, several=True)
        drop = _wild_drop(block.name, rules, mining)
        if order.says("cut", "chop") and not (drop or block.share or order.says("down")):
            return None  # who says "cut 8 stone stairs" wants them made
        if drop and block.noun == "tree" and block.share and order.speaker.chat:  # the one by the speaker
            parts += [{"type": "location", "where": f"by {block.name}"}, gained(order, Thing(drop, _TRUNK), "collect")]
            return [joined("sequence", parts)] if len(blocks) == 1 else None
        if drop and not place and (block.noun == "tree" or (not block.share and (mining or order.says("break")))):
            parts.append(gained(order, Thing(drop, block.count), "collect"))
        elif rules.block_members(block.name):
            where = {"where": place.where} if place else {}
            parts.append(one_or_all([block])[0].condition(type="broken", block=block.name, **where))
        else:
            return None
    return parts


@family.reads("(chop|cut|fell) [down] {blocks} [down] [,] [and] replant [it|them]", "chop that tree and replant it")
@family.reads("(chop|cut|fell) [down] and replant {blocks}")
def _fell_and_replant(order: PlayerOrder, blocks: list[Thing]) -> Json | None:
    if len(blocks) > 1 or blocks[0].noun != "tree" or not isinstance(felled := _break(order, blocks), list):
        return None
    if not blocks[0].share and blocks[0].count > LOGS_A_TREE:
        offer = " ".join(word for word in order.clause if word not in (",", "and", "replant", "it", "them"))
        raise NearMiss(f'Of several, I replant only those whose sapling I carry. The nearest is "{offer}".', offer)
    wood = blocks[0].name
    sapling = vocabulary.PLANTED["tree"] if wood.startswith("#") else BLOCKS.ownership.sapling_of(wood)
    *walk, logs = felled[0].get("of", felled)
    planted = {"type": "placed", "item": sapling, "where": f"by {STUMP}"}
    return joined("sequence", [*walk, {**logs, "count": _TRUNK}, planted])


def _wild_drop(name: str, rules: Rules, mining: bool) -> str | None:
    """The item that is wanted of a block that is found in the wild."""
    blocks = rules.block_members(name)
    if any(rules.blocks[block].natural for block in blocks):
        return (
            sure_drop(name, rules)
            or (name if name.startswith("#") and sure_drop(blocks[0], rules) else None)
            or (name if rules.blocks_dropping(name) else None)
        )
    smelted_from = [item for way in rules.smeltings.get(name, ()) for item in way.inputs if not blocks]
    return name if mining and any(rules.blocks_dropping(item) for item in (name, *smelted_from)) else None
