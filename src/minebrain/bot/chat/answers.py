"""Answers to a player's questions, from what the bot sees and remembers, and from the game's rules."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import get_args

from minebrain.body import Body
from minebrain.body.merchants import in_words
from minebrain.errors import BadInput
from minebrain.language.goals import examples
from minebrain.language.mentions import terms
from minebrain.language.times import NEED_A_MODEL, parts_of_the_day
from minebrain.language.wording import for_player
from minebrain.language.wording.phrases import shortened, spot
from minebrain.mechanics import describe
from minebrain.ownership import StructureKind
from minebrain.planning.schedule import GameTime, clock
from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS, HOURS, TRADING
from minebrain.rules.lookup import Ambiguous, item_meanings, read_block, read_item, read_mob
from minebrain.rules.nouns import plural, singular, so_many
from minebrain.skills.looking import bearing, fixtures
from minebrain.skills.seeking import player_in_sight
from minebrain.skills.surroundings import LOOK_RADIUS, Landmarks, visible
from minebrain.solver import Situation, find_route
from minebrain.text import counted, listed, one_line
from minebrain.world import FULL, TICKS_PER_DAY, TICKS_PER_SECOND, Entity, Pos

MAX_KINDS = 40
MAX_QUOTED = 4  # villagers
MAX_EXAMPLES = 12
HOSTILE = {"monster", "enemy", "enemi", "hostil", "danger"}


def position(body: Body, player: str) -> str:
    seen, asker = body.seen, player_in_sight(body, player)
    away = f", {bearing(asker.position.cell, seen.cell)} of you" if asker and asker.position.cell != seen.cell else ""
    land = seen.biome if seen.dimension == "overworld" else seen.dimension.removeprefix("the_")
    return f"I am at {spot(seen.cell)}, in the {land.replace('_', ' ')}{away}."


def inventory(body: Body, about: str) -> str:
    seen = body.seen
    if about:
        return f"I have {amounts(body.rules, seen.inventory, about)}."
    worn = f" I wear {listed(so_many(1, item) for item in seen.worn.values())}." if seen.worn else ""
    return f"I have {amounts(body.rules, seen.carried)}.{worn}"


def amounts(rules: Rules, stock: Mapping[str, int], about: str = "") -> str:
    """All of it, or what the words may mean: "iron" is ingots, raw iron and an iron pickaxe."""
    if about:
        meant = {item for name in (*item_meanings(rules, about), f"#{about}") for item in rules.members(name)}
        stock = {item: count for item, count in stock.items() if item in meant or terms(about) <= terms(item)}
        if not (stock or meant):
            read_item(rules, about)  # it says that there is no such thing
    kinds = [_so_many(count, item) for item, count in Counter(stock).most_common(MAX_KINDS) if count]
    more = [f"{len(stock) - MAX_KINDS} other things"] * (len(stock) > MAX_KINDS)
    return listed(kinds + more) if kinds or not about else f"no {one_line(about, 40)}"


def time(body: Body) -> str:
    now, ticks = GameTime.of(body.seen), body.seen.time_of_day
    night = ticks in HOURS.night
    left = ((HOURS.night.stop if night else HOURS.night.start) - ticks) % TICKS_PER_DAY
    soon = counted(max(round(left / TICKS_PER_SECOND / 60), 1), "minute")
    turn = "night. Morning comes" if night else "daytime. It gets dark"
    return f"It is {clock(now.minute)} on day {now.day}, {turn} in about {soon}."


def level(body: Body) -> str:
    enchanted = [in_words(stack) for stack in body.seen.belongings if stack.components.enchantments]
    return f"I am at level {body.seen.level}, and have {shortened(enchanted or ['nothing enchanted'], 'more')}."


def offers(body: Body, about: str) -> str:
    who = about or TRADING.villager
    known = [each for each in body.memory.merchants.values() if who in (each.profession, TRADING.villager)]
    if not known:
        return f'I have not asked one yet. Say "check the {who} offers".'
    nearest = sorted(known, key=lambda each: math.dist(each.at, body.seen.cell))[:MAX_QUOTED]
    return " ".join(f"At {spot(each.at)} {each}." for each in nearest)


def health(body: Body) -> str:
    seen = body.seen
    woes = ["hurt"] * (seen.health < FULL * 0.75) + ["hungry"] * (seen.food < FULL * 0.7)
    return f"I am {listed(woes or ['fine'])}: health {math.ceil(seen.health)} of {FULL}, food {seen.food} of {FULL}."


def nearby(body: Body, about: str) -> str:
    here, rules = body.seen.cell, body.rules
    mobs = [entity for entity in body.seen.entities if entity.kind in rules.mobs]
    if about and not terms(about) & {*HOSTILE, "mob", "animal", "creatur"}:
        return whereabouts(body, about)
    if about:
        hostile = {"animal" not in terms(about), bool(terms(about) & HOSTILE)}
        herds = _herds([mob for mob in mobs if rules.mobs[mob.kind].hostile in hostile], here)
        return f"I see {shortened(herds, 'more kinds') if herds else f'no {one_line(about, 40)}'}."
    players = (entity for entity in body.seen.entities if entity.kind == "player")
    landmarks = sorted(body.scratch(Landmarks).distances(body).items(), key=lambda pair: pair[1])
    groups = (
        _herds(mobs, here)[:4],
        [f"{one_line(each.name or 'a player', 32)} ({bearing(here, each.position.cell)})" for each in players][:3],
        [f"{_one(sight.name)} at {spot(sight.at)}" for sight in fixtures(body)[:6]],
        [
            f"{plural(name.replace('_log', '_tree'))} ({counted(round(far), 'block')} away)"
            for name, far in landmarks[:4]
        ],
    )
    return f"I see {listed(thing for group in groups for thing in group) if any(groups) else 'nothing of note'}."


def whereabouts(body: Body, about: str) -> str:
    """Of a saved place, a player, a mob or a block."""
    here, rules, name = body.seen.cell, body.rules, one_line(about, 40)
    player = player_in_sight(body, about)
    if at := body.memory.places.get(about) or (player and player.position.cell):
        return f"{name.capitalize()} is at {spot(at)}, {bearing(here, at)} of me."
    with suppress(BadInput):
        kind = read_mob(rules, about)
        herd = [entity for entity in body.seen.entities if entity.kind == kind]
        return (
            f"I see {_herds(herd, here)[0]}, at {spot(herd[0].position.cell)}." if herd else f"I see no {plural(kind)}."
        )
    with suppress(BadInput):
        for at in _nearest(body, rules.block_members(read_block(rules, about)), LOOK_RADIUS):
            return f"I see {so_many(1, body.blocks.name(at) or about)} at {spot(at)}, {bearing(here, at)} of me."
    raise BadInput(f'I see no {name}, and no place is saved as "{name}".')


def recipe(body: Body, about: str) -> str:
    rules = body.rules
    try:
        name = read_item(rules, about)
    except Ambiguous as doubt:
        name = doubt.options[0]
    route = find_route(rules, {name: 1}, Situation({}, mechanics=body.mechanics))
    step = route.steps[-1] if route.steps else None
    item = step.item if step else rules.members(name)[0]
    ways = rules.recipes.get(item, ())
    fitting = [way for way in ways if step and all(step.uses.keys() & set(need.options) for need in way.ingredients)]
    if way := next(iter(fitting if step else ways), None):
        needs = listed(_so_many(need.count, _any_of(rules, need.options)) for need in way.ingredients)
        return f"Craft {so_many(way.count, item)} from {needs}{', at a crafting table' * way.needs_table}."
    if step and step.fuel:
        return f"Smelt {listed(map(plural, step.uses))} in a furnace to get {plural(item)}."
    if step:
        tool = f", with {so_many(1, step.tool)} or better" if step.tool else ""
        return f"{for_player(describe(step, body.mechanics))}{tool}."
    return f"That is not crafted, and {for_player(route.reason)}."


def help_with(about: str, has_model: bool = False) -> str:
    """The orders come from the grammar, so each of them is one that works."""
    families = {title.casefold(): orders for title, orders in examples().items() if orders}
    if about in ("time", "times"):
        return f"Parts of the day, in hours: {parts_of_the_day()}." if has_model else NEED_A_MODEL
    every = [order for orders in families.values() for order in orders]
    if about and (found := families.get(about) or [order for order in every if terms(about) & terms(order)]):
        return f"For example: {'; '.join(found[:MAX_EXAMPLES])}."
    return (
        f"Tell me things like: {'; '.join(orders[0] for orders in families.values())}. "
        "Ask where I am, what I have, what is near or in a chest, or how a thing is made. "
        "Steer me with come, follow me, stop, go on, never mind, status, list and cancel. "
        f"For more, say help and one of: {', '.join(families)}, time."
    )


def _one(name: str) -> str:
    return name if name in BLOCKS.liquids else f"a {name}" if name in get_args(StructureKind) else so_many(1, name)


def _so_many(count: int, name: str) -> str:
    return f"{count} {singular(name) if count == 1 else plural(name)}"


def _any_of(rules: Rules, options: Collection[str]) -> str:
    tags = (f"#{tag}" for tag, members in rules.tags.items() if len(options) > 1 and set(members) == set(options))
    return min(tags, key=len, default=next(iter(options)))


def _nearest(body: Body, names: Collection[str], radius: int) -> list[Pos]:
    return next(([at] for _, at in visible(body, names, radius)), [])


def _herds(mobs: list[Entity], here: Pos) -> list[str]:
    nearest = {mob.kind: mob.position.cell for mob in reversed(mobs)}
    counts = Counter(mob.kind for mob in mobs)
    return [f"{_so_many(count, kind)} ({bearing(here, nearest[kind])})" for kind, count in counts.items()]
