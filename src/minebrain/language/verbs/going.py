"""Going somewhere, finding, following and waiting."""

import math
import re
from contextlib import suppress
from dataclasses import replace

from minebrain.actions.registry import Json
from minebrain.errors import BadInput
from minebrain.language.grammar import Family
from minebrain.language.lexicon import Words
from minebrain.language.order import PlayerOrder
from minebrain.language.parts.places import HERE, PlacePhrase, spot
from minebrain.planning.trackers import AtLocation
from minebrain.rules.biomes import read_biome
from minebrain.rules.knowledge import TRADING
from minebrain.rules.names import read_block, read_mob
from minebrain.skills.areas.exits import DRY_LAND, OPEN_GROUND
from minebrain.skills.seeking import CLOSE

family = Family("Go")

GO = "(go|walk|run|head|move|travel|return|come|get)"
BESIDE = 3  # blocks from a player


@family.reads("[go [to]] sleep [in (it|(a|the|your|my) bed)] [(through|for) the night]", "sleep")
@family.reads("(go to|get in|get into|use) [the|your|my] bed | get some (sleep|rest) | skip the night | take a nap")
def _sleep(order: PlayerOrder) -> Json:
    return {"type": "deed", "deed": "slept"}


@family.reads(
    "come [on] [back] [over|in|outside] [here|to me] | get (back [here]|[over] here) | return | cmere | find me"
    " | over here",
    "come",
)
def _come(order: PlayerOrder) -> Json:
    return {"type": "location", "player": order.me, "within": BESIDE}


@family.reads("(get|come|go|climb|swim) out of [the|that] (water|lake|river|sea|ocean|pond|pool)")
@family.reads("(get|come|go|swim) [back] (ashore|(to|onto|on) [the|dry] (land|shore))", "swim to land")
def _go_ashore(order: PlayerOrder) -> Json:
    return {"type": "location", "where": DRY_LAND}


@family.reads("(go|get|step|walk|head) [back] (outside|outdoors)", "go outside")
@family.reads("((go|get|come|step|walk) out of|leave|exit) {spot}")
def _go_outside(order: PlayerOrder, spot: PlacePhrase | None = None) -> Json | None:
    return {"type": "location", "where": OPEN_GROUND} if spot is None or spot.kind == "structure" else None


@family.reads(f"{GO} [back] home", "go home")
def _go_home(order: PlayerOrder) -> Json:
    return {"type": "location", "place": "home"}


@family.reads(f"{GO} {{direction}} [for] {{number}} [blocks|block|steps]", "go north 50 blocks")
@family.reads(f"{GO} {{number}} [blocks|block|steps] {{direction}}")
def _go_so_far(order: PlayerOrder, direction: str, number: int) -> Json:
    return {"type": "location", "where": f"{number} {direction}"}


@family.reads("(go|climb) ((up|down) {number} [blocks|block]|{number} [blocks|block] (up|down))")
@family.reads("(pillar|tower) up {number} [blocks|block]")
def _go_up_or_down(order: PlayerOrder, number: int) -> Json:
    way = "up" if order.says("up") else "down"
    return {"type": "location", "where": f"{number} {way}"}


@family.reads("(climb|go|head|get) [down|up] to {spot}", "go down to y 11")
def _go_to_height(order: PlayerOrder, spot: PlacePhrase) -> Json | None:
    return _at(spot, order) if spot.kind == "height" else None


@family.reads(f"{GO} [back|over] to {{words}} | goto {{words}}", "go to 10 64 -20", "go to 200 -150", "go to the house")
def _go_to(order: PlayerOrder, words: Words) -> Json | None:
    """ "The" is a place that is known, unless it is a biome; "a" is one to be found."""
    found = spot(words, order)
    if found and found.target in order.speaker.context.places:
        return _at(found, order)
    with suppress(BadInput):
        return {"type": "location", "biome": read_biome(_sought(words))}
    if found and found.kind == "name" and _sought(words).removesuffix("s") in order.rules.mobs:
        return _found(order, words)
    return _at(found, order) if found else _found(order, words) if words[0] in ("a", "an", "the") else None


@family.reads("(go|walk|come|get|head|stand|move) [back] {place} | meet (me|us) [back] {place}", "go inside")
def _go_in(order: PlayerOrder, place: PlacePhrase) -> Json | None:
    return None if order.says("get") and place.kind != "structure" else _at(place, order)


@family.reads("(go|walk|head) {spot}")
def _go_by_numbers(order: PlayerOrder, spot: PlacePhrase) -> Json | None:
    return _at(spot, order) if spot.kind in ("position", "column") else None


@family.reads("enter {spot}")
def _enter(order: PlayerOrder, spot: PlacePhrase) -> Json | None:
    return _at(replace(spot, relation="in"), order) if spot.kind == "structure" else None


@family.reads("(find [me|us]|locate|(look|search|explore) for) {words}", "find a desert", "find a cow")
def _find(order: PlayerOrder, words: Words) -> Json | None:
    return _found(order, words)


@family.reads("(follow|come with|stay with|stick with) {player} [around] for {duration}", "follow me for 2 minutes")
def _follow(order: PlayerOrder, player: str, duration: int) -> Json:
    return {"type": "waited", "seconds": duration, "player": player}


@family.reads("(wait|stay) [here|there] [for] {duration}", "wait 30 seconds")
def _wait(order: PlayerOrder, duration: int) -> Json:
    return {"type": "waited", "seconds": duration}


@family.reads("wait [here] (until|till|til|for) [the|its] (day|morning|dawn|daylight|sunrise)", "wait until morning")
@family.reads("wait [here] (until|till|til|for) [the|its] (night|nightfall|dark)")
def _wait_until(order: PlayerOrder) -> Json:
    return {"type": "state", "time": "night" if order.says("night", "nightfall", "dark") else "day"}


@family.reads("(this|here) [place|spot] is {name}", "this is home")
def _this_is(order: PlayerOrder, name: str) -> Json | None:
    """Without "now", "this is great" would name a place."""
    names_it = name in ("home", "base") or re.search(r"(?i)\bnow\W*$", order.text)
    if order.speaker.chat and name not in ("home", "base") and not order.says("the", "my", "our", "your"):
        return None  # "this is boring now"
    return _saved(order, name) if names_it else None


@family.reads("(remember|save|mark|call|name) (this [place|spot|location]|here) [as] {name}", "call this the mine")
@family.reads("set (this [place|spot]|here) as {name}")
def _remember(order: PlayerOrder, name: str) -> Json:
    return _saved(order, name)


@family.reads("set [your|my|our] home [here] | sethome | make this [your|my|our] home")
def _set_home(order: PlayerOrder) -> Json:
    return _saved(order, "home")


def _saved(order: PlayerOrder, name: str) -> Json:
    """In the game, "here" is where the player stands, unless they have sent the bot somewhere first."""
    theirs = order.speaker.hand_over and not order.earlier
    return {"type": "saved", "place": name, "player": order.me if theirs else None}


def _at(place: PlacePhrase, order: PlayerOrder) -> Json:
    if place.kind in (HERE, "player"):
        return {"type": "location", "player": order.me if place.kind == HERE else place.target, "within": BESIDE}
    if place.kind == "position":
        there, start = {"type": "location", "position": place.position}, order.speaker.context.position
        is_close = start and math.dist(start, place.position) <= AtLocation.model_fields["within"].default
        return {**there, "within": CLOSE} if is_close else there  # or it would not take a step
    is_beside = place.kind == "block" and order.says("next", "beside")  # closer than within reach
    if place.kind in ("name", "block") and place.relation != "in" and not is_beside:
        return {"type": "location", "place" if place.kind == "name" else "block": place.target}
    return {"type": "location", "where": place.where}


def _sought(words: Words) -> str:
    return re.sub("^(?:an? |the |some )?(?:nearest |closest )?", "", " ".join(words))


def _found(order: PlayerOrder, words: Words) -> Json | None:
    """A biome, a mob or a block. Who asks only to find an item wants to have it."""
    what, rules = _sought(words), order.rules
    if what == "village":  # a client knows one by who lives there
        return {"type": "location", "mob": TRADING.villager}
    with suppress(BadInput):
        if what != "wood":  # "wood" is no forest
            return {"type": "location", "biome": read_biome(what)}
    with suppress(BadInput):
        return {"type": "location", "mob": read_mob(rules, what)}
    with suppress(BadInput):
        block = read_block(rules, what)
        is_a_sight = what.endswith(("tree", "trees")) or not rules.members(block) or words[0] == "the"
        if is_a_sight or not order.says("find"):
            return {"type": "location", "block": block}
    return None
