"""Finding the structures about a cell. What is found is kept for a few seconds, as every dig asks."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from minebrain.body import Body, Memory
from minebrain.ownership.pens import field_about, pen_about
from minebrain.ownership.rooms import WIDEST, air_beside, building_from, is_in_hut, is_part_of
from minebrain.ownership.structure import BuiltStructure, StructureKind
from minebrain.ownership.survey import BlockSurvey, Cell
from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS, FARMING
from minebrain.world import Pos, SectionKey

FRESH = 200  # ticks
MAX_SIGNS = 2000
MAX_OWN = 50
SIGN_RANGE = WIDEST + 16  # from the middle of a section


@lru_cache(maxsize=4)
def _sign_names(rules: Rules) -> tuple[str, ...]:
    return tuple(block.name for block in rules.blocks_by_id if block.tall or block.name in BLOCKS.ownership.homely)


class Neighbourhood:
    """The doors, beds and fences about the bot, and the structures that have been traced from them."""

    def __init__(self) -> None:
        self.as_of: tuple[int, str] | None = None
        self.timber: set[Pos] = set()  # logs that are no wild tree's
        self._huts: list[BuiltStructure] = []
        self._tried: set[Cell] = set()  # for being in a hut
        self._signs: dict[SectionKey, tuple[list[Pos], list[Pos]]] = {}
        self._buildings: dict[Cell, BuiltStructure | None] = {}  # by sign, and by each cell inside
        self._pens: dict[Cell, BuiltStructure | None] = {}

    @staticmethod
    def of(body: Body) -> "Neighbourhood":
        known, now = body.scratch(Neighbourhood), ((seen := body.seen).tick // FRESH, seen.dimension)
        if known.as_of != now:
            vars(known).update(vars(Neighbourhood()), as_of=now)
        return known

    def signs(self, survey: BlockSurvey, at: Pos) -> tuple[list[Pos], list[Pos]]:
        """The doors and beds about the cell, and the fences. In the wild there are none, which is soon known."""
        if (signs := self._signs.get(key := (at.x >> 4, at.y >> 4, at.z >> 4))) is None:
            blocks, middle = survey.blocks, Pos(*(n * 16 + 8 for n in key))
            found = islice(blocks.find(_sign_names(blocks.rules), middle, SIGN_RANGE), MAX_SIGNS)
            signs = self._signs[key] = [], []
            for sign in found:
                if (matter := survey[sign]).fence:
                    signs[1].append(sign)
                if matter.crafted and matter.name in BLOCKS.ownership.homely:
                    signs[0].append(sign)
        return signs

    def buildings(self, survey: BlockSurvey, at: Pos) -> Iterator[BuiltStructure]:
        """Those with a door or a bed that may reach to the cell."""
        for sign in self.signs(survey, at)[0]:
            if sign not in self._buildings:
                known = next(filter(None, map(self._buildings.get, sign.neighbours())), None)
                self._buildings[sign] = known or self._trace(survey, list(sign.neighbours()))
            if building := self._buildings[sign]:
                yield building

    def building_with(self, survey: BlockSurvey, at: Pos) -> BuiltStructure | None:
        """The building with a door or a bed of whose walls, roof or floor the block is a part."""
        if not self.signs(survey, at)[0]:
            return None
        return next((each for each in dict.fromkeys(self.buildings(survey, at)) if is_part_of(each, at)), None)

    def hut_with(self, survey: BlockSurvey, at: Pos) -> BuiltStructure | None:
        """Likewise, for one that has neither."""
        if known := next((hut for hut in self._huts if is_part_of(hut, at)), None):
            return known
        for air in air_beside(survey, at):
            if air not in self._tried:
                self._tried.add(air)
                if is_in_hut(survey, air) and (hut := building_from(survey, [air])):
                    self._huts.append(hut)
                    return hut
        return None

    def pen(self, survey: BlockSurvey, feet: Pos) -> BuiltStructure | None:
        if feet not in self._pens:
            pen = self._pens[feet] = pen_about(survey, feet)
            if pen and pen.whole:
                self._pens.update(dict.fromkeys(pen.inside, pen))
        return self._pens[feet]

    def _trace(self, survey: BlockSurvey, starts: list[Pos]) -> BuiltStructure | None:
        if building := building_from(survey, starts):
            self._buildings.update(dict.fromkeys(building.inside, building))
        return building


def structure_at(body: Body, feet: Pos) -> BuiltStructure | None:
    """The field, building or pen that one who stands here is in, whoever made it."""
    survey = BlockSurvey(body.blocks)
    if field := field_about(survey, feet.offset(y=-1)):
        return field
    building = building_from(survey, [feet])
    if building and (building.entrances or is_in_hut(survey, feet)):
        return building
    return None if survey[feet].solid else pen_about(survey, feet)


def structure_near(body: Body, at: Pos, kind: StructureKind, radius: int = 32) -> BuiltStructure | None:
    """The nearest of its kind, whoever made it: found by its farmland, its fence or gate, or its door or bed."""
    if (here := structure_at(body, at)) and here.kind == kind:
        return here
    survey = BlockSurvey(body.blocks)
    names = (FARMING.farmland,) if kind == "field" else _sign_names(body.rules)
    for sign in islice(body.blocks.find(names, at, radius), MAX_SIGNS):
        if kind == "field":
            return field_about(survey, sign)
        beside = sorted(sign.neighbours(), key=lambda cell: math.dist(cell, at))
        if kind == "building" and not survey[sign].fence and (building := building_from(survey, beside)):
            return building
        for feet in beside if kind == "pen" and survey[sign].fence else ():
            stands = feet.y == sign.y and not survey[feet].solid and survey[feet.offset(y=-1)].solid
            if stands and (pen := pen_about(survey, feet)):
                return pen
    return _own_hut(survey, body.memory, at, radius) if kind == "building" else None


def _own_hut(survey: BlockSurvey, memory: Memory, at: Pos, radius: int) -> BuiltStructure | None:
    """One with neither a door nor a bed is found by the blocks that the bot remembers placing."""
    own = sorted((math.dist(cell, at), cell) for cell, (_, purpose) in memory.placed.items() if purpose == "kept")
    airs = (air for far, cell in own[:MAX_OWN] if far <= radius for air in air_beside(survey, cell))
    return next((building_from(survey, [air]) for air in airs if is_in_hut(survey, air)), None)
