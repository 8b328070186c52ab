"""Work about the base. Most of it becomes other trackers once the bot has seen how things stand."""

import math
from dataclasses import replace
from typing import Literal

from minebrain.actions import Action, Move, UseChest
from minebrain.actions.where import HOME, Where, WhereText
from minebrain.body import Body
from minebrain.body.chests import chests_by
from minebrain.body.home import HOME_RANGE, dwelling_near, home_of, noun_of, plots_about
from minebrain.building.reworking import for_extension, for_repair
from minebrain.building.siting import UnfitSite
from minebrain.errors import BadInput
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Facts, Reading, Tracker, read_deeds
from minebrain.planning.trackers.changes import Placed
from minebrain.planning.trackers.compound import AllOf, InOrder
from minebrain.planning.trackers.farms import FIELD, SownField
from minebrain.planning.trackers.located import fixed
from minebrain.planning.trackers.places import Lit, Saved
from minebrain.planning.trackers.structure import Structure
from minebrain.rules.knowledge import STATIONS
from minebrain.skills.areas.finding import whole_blocks
from minebrain.skills.surroundings import situation_of
from minebrain.skills.wildlife.tracking import may_live_in_sight
from minebrain.solver import find_route
from minebrain.world import Pos
from minebrain.world.cuboid import Cuboid

BED = "#beds"
FURNITURE = {STATIONS.crafting: 1, STATIONS.smelting: 1, STATIONS.storage: 2, BED: 1}
BASE_HOUSE = 7  # blocks a side, which leaves room to walk about the furniture
GROWTH = 4  # blocks
INDOORS = Where("in", "house")
NO_WOOL = 'only the bed is missing: no sheep live around here. Give me one or say "make a bed", then "furnish it"'
WORDS = {"set_up": "set up", "sort": "sort the chests of"}


class Homework(Tracker):
    """A base (furnished house, field) is set up; a building furnished, repaired or extended; chests sorted."""

    type = "home"

    work: Literal["set_up", "furnish", "repair", "extend", "sort"]
    where: WhereText | None = None

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        if self.work == "set_up":
            return self._base(facts, body)
        if self.work == "sort":
            return self._with_chests(facts, body)
        if self.work == "furnish":
            room = fixed(replace(self.where or _latest(facts), relation="in"), facts, body)
            if not (room.box and facts.blocks.at(room.box.middle)):
                return self._at(room)
            furniture, bed = _furniture(facts, room)
            if not (furniture or bed):
                raise Blocked("it has a bed, a table, a furnace and chests already. Name what else to put in it")
            if bed and not _has_wool_about(body):
                if not furniture:
                    raise Blocked(NO_WOOL)
                bed = [self._at(room)]
            return _in_turn(furniture + bed)
        names = self._buildings(facts, body)
        if not all(facts.blocks.at(at) for name in names for at in facts.memory.plots[name]):
            return self._at(Where("by", names[0], Cuboid(*facts.memory.plots[names[0]])) if len(names) == 1 else None)
        if self.work == "extend":
            return _extended(names[0], facts, body)
        return _in_turn([_repaired(name, facts) for name in names])

    def _at(self, where: Where | None) -> "Homework":
        return self if where in (None, self.where) else self.model_copy(update={"where": where})

    def _base(self, facts: Facts, body: Body) -> Tracker:
        """What home has already is not made again. The bed comes last, as there may be no sheep for its wool."""
        memory, home = facts.memory, home_of(facts.memory)
        where = self.where and fixed(self.where, facts, body)
        spot = where.box.middle if where and where.box else None if where else home
        if not (home and spot and math.dist(home, spot) <= HOME_RANGE / 2):
            home = None
        parts: list[Tracker] = []
        if home and (house := dwelling_near(memory, home)):
            if not all(map(facts.blocks.at, house[1].inside)):
                return self
            furniture, bed = _furniture(facts, Where("in", "house", Cuboid(*house[1].inside)))
        else:
            parts.append(Structure.model_construct(kind="house", width=BASE_HOUSE, length=BASE_HOUSE, where=where))
            furniture, bed = _furniture(facts, INDOORS)
        if bed and not _has_wool_about(body):  # it looks again when the rest stands
            bed = [Homework.model_construct(work="furnish", where=INDOORS)]
        parts += furniture
        if home is None or HOME not in memory.places:
            parts.append(Saved.model_construct(place=HOME))
        if not (home and any(noun_of(name) == FIELD for name in plots_about(memory, home))):
            parts.append(SownField.model_construct())
        return InOrder.model_construct(of=[*parts, Lit.model_construct(place=HOME), *bed])

    def _with_chests(self, facts: Facts, body: Body) -> Tracker:
        if self.where:
            where = fixed(self.where, facts, body)
        else:
            spots = [at for at in (facts.speaker, facts.origin, home_of(facts.memory)) if at]
            spots += sorted(facts.memory.allowed_chests, key=lambda at: (math.dist(at, facts.origin), at))[:1]
            found = (chests for at in spots if (chests := chests_by(facts.blocks, facts.memory, at)))
            where = Where("by", box=Cuboid.about(next(found, spots)[:1]))
        if where.box and facts.blocks.at(where.box.middle) and len(chests := self._at(where)._chests(facts)) < 2:
            raise Blocked(
                "there is only one chest, so there is nothing to sort between" if chests else "I see no chest"
            )
        return self._at(where)

    def _chests(self, facts: Facts) -> list[Pos]:
        box = self.where and self.where.box
        return chests_by(facts.blocks, facts.memory, box.middle._replace(y=box.low.y)) if box else []

    def _buildings(self, facts: Facts, body: Body) -> list[str]:
        """The bot's own that are meant: one by its name or by the speaker, or all those at home."""
        memory, where = facts.memory, self.where or _latest(facts)
        name, near = where.name.lower(), facts.speaker or facts.origin
        if where.box and name in memory.buildings:
            return [name]
        if where.kind:
            alike = [each for each in plots_about(memory, near, math.inf) if each in memory.buildings]
            kinds = {each: Where(name=memory.buildings[each].kind).kind or "building" for each in alike}
            names = [each for each in alike if kinds[each] == where.kind and memory.buildings[each].kind != "wall"]
            is_plain = self.where and name == noun_of(name) and not where.box
            names = (names if is_plain else [each for each in alike if each == name])[:1]
            if names and is_plain and (theirs := _stood_by(where, facts, body)):
                names = [each for each in names if theirs in Cuboid(*memory.plots[each]).grown(1)]
        elif name in memory.buildings:
            names = [name]
        else:
            spot = fixed(where, facts, body).box
            about = plots_about(memory, spot.middle if spot else near, HOME_RANGE if name == HOME else GROWTH)
            names = [each for each in about if each in memory.buildings]
        if not names:
            raise Blocked(f"I can {self.work} only what I built myself, as I know no other building's plan")
        return names

    def read(self, facts: Facts) -> Reading:
        return (
            read_deeds(facts, "deeds", ["sorted"], 1, "sorted")
            if self.work == "sort"
            else Reading(False, 0, "not seen")
        )

    def describe(self) -> str:
        return f"the work is done: {self.title().lower()}"

    def title(self) -> str:
        what = self.where or ("the base" if self.work in WORDS else "the building")
        return f"{WORDS.get(self.work, self.work).capitalize()} {what}"

    def lends(self, facts: Facts) -> list[Pos]:
        return self._chests(facts) if self.work == "sort" else []

    def suggest(self, facts: Facts) -> Action:
        if self.work == "sort" and (chests := self._chests(facts)) and facts.blocks.at(chests[0]):
            return UseChest.model_construct(mode="sort", position=list(chests[0]))
        return Move.model_construct(where=replace(self.where, relation="by") if self.where else Where("by", HOME))


def _latest(facts: Facts) -> Where:
    """What "it" is."""
    return Where("by", next(reversed(facts.memory.buildings), "house"))


def _stood_by(where: Where, facts: Facts, body: Body) -> Pos | None:
    """The middle of the one that the speaker is in or beside."""
    try:
        box = fixed(where, facts, body).box
    except Blocked:
        return None
    return box.middle if box and facts.speaker and box.gap(facts.speaker) <= GROWTH else None


def _in_turn(parts: list[Tracker]) -> Tracker:
    return parts[0] if len(parts) == 1 else InOrder.model_construct(of=parts)


def _furniture(facts: Facts, room: Where) -> tuple[list[Tracker], list[Tracker]]:
    """What the room lacks, with the bed apart."""
    lacking: list[Tracker] = []
    for item, count in FURNITURE.items():
        there = list(whole_blocks(facts.blocks, facts.rules.block_members(item), room.box)) if room.box else []
        if count > len(there):
            lacking.append(Placed.model_construct(item=item, count=count - len(there), where=room))
    beds = [part for part in lacking if dict(part)["item"] == BED]
    rest = lacking[: len(lacking) - len(beds)]
    return ([AllOf.model_construct(of=rest)] if rest else []), beds


def _has_wool_about(body: Body) -> bool:
    """Whether a bed can be had without a trek to other lands, or nights of hunting spiders."""
    situation = situation_of(body)
    steps = find_route(body.rules, {BED: 1}, situation).steps
    prey = [body.rules.mobs[step.source] for step in steps if step.source and step.source in body.rules.mobs]
    return all(not mob.hostile and (mob.name in situation.near or may_live_in_sight(body, mob.name)) for mob in prey)


def _as_built(name: str, facts: Facts) -> Structure:
    order = facts.memory.buildings[name].order
    return Structure.model_validate(order | {"name": name}, context={"rules": facts.rules, "stored": True})


def _repaired(name: str, facts: Facts) -> Structure:
    built, site = _as_built(name, facts), facts.memory.buildings[name].site
    blueprint = built.drawing(facts.rules, site.wood, site.lit)
    assert blueprint
    return built.model_copy(update={"over": for_repair(facts.blocks, blueprint, site)})


def _extended(name: str, facts: Facts, body: Body) -> Structure:
    """Along its ridge if there is room, which spares most of the roof."""
    built, site = _as_built(name, facts), facts.memory.buildings[name].site
    if built.kind not in ("house", "shelter"):
        raise Blocked(f"I can extend only a house or a shelter. Ask for a new, bigger {name}")
    (width, length, _), old, reasons = built.size, built.drawing(facts.rules, site.wood, site.lit), []
    longer, wider = {"length": length + GROWTH}, {"width": width + GROWTH}
    for size in (longer, wider) if length >= width else (wider, longer):
        try:
            new = (larger := built.model_copy(update=size)).drawing(facts.rules, site.wood, site.lit)
            assert old
            assert new
            return larger.model_copy(update={"over": for_extension(body, name, old, new)})
        except (UnfitSite, BadInput) as reason:
            reasons.append(reason)
    raise Blocked(f"there is no room to extend the {name}: {reasons[0]}")
