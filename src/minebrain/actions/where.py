"""The one way to say where: a cell, a box, a column, a height, a distance, or something by its name."""

import math
import re
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, cast

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from minebrain.body import Body, Memory
from minebrain.body.home import NAMES, area_about, home_of, noun_of, plots_about
from minebrain.errors import BadInput
from minebrain.navigation.terrain import surface_height
from minebrain.ownership import BuiltStructure, StructureKind, structure_at, structure_near
from minebrain.rules.knowledge import PORTALS
from minebrain.rules.lookup import read_block
from minebrain.skills.areas.finding import whole_blocks
from minebrain.skills.areas.furnishing import Relation
from minebrain.skills.felling import Stump
from minebrain.skills.work import bring_into_sight
from minebrain.text import one_line
from minebrain.world import AHEAD, WORLD_BORDER, Cause, Facing, Failure, Pos
from minebrain.world.cuboid import Cuboid

FORMS = (
    'where is "X Y Z", "X Y Z to X Y Z", "X Z", "y 11", "50 north" or a name (here, a saved place, a player, '
    'house, pen, field, a block, nether, overworld), after an optional in, by or around: "in house".'
)
HERE, HOME, AREA, STUMP = "here", "home", "area", "stump"
MAX_LENGTH = 140
MAX_BOX = 32_768  # cells
# How far from the box the words reach. "near" is for an order that does not say where.
REACH: dict[Relation, int] = {"at": 0, "in": 0, "by": 8, "around": 8, "near": 32}
MAX_FOUND = (2 * REACH["near"] + 1) ** 3  # cells of a box that a name was fixed to
STRUCTURES: dict[str, StructureKind] = {
    **dict.fromkeys(("house", "building", "hut", "shelter", "tower", "room"), "building"),
    "pen": "pen",
    "coop": "pen",
    "field": "field",
    "farm": "field",
}

_CELL = r"-?\d+\ -?\d+\ -?\d+"
_FORM = re.compile(
    rf"""(?:(?P<relation>at|in|by|around|near)\ )?(?:
        (?:(?P<label>.+?)\ at\ )?(?P<corner>{_CELL})(?:\ to\ (?P<opposite>{_CELL}))?
        | (?P<column>-?\d+\ -?\d+)
        | y[ =]*(?P<height>-?\d+)
        | (?P<distance>\d+)\ (?:blocks?\ )?(?P<facing>north|south|west|east|up|down)
        | (?:the\ )?(?P<name>(?![-\d.\ ]+(?:to[-\d.\ ]*)?$).{{1,40}})
    )""",
    re.VERBOSE | re.IGNORECASE,
)


class OutOfSight(Exception):
    """What is meant can be told only from nearer to `at`."""

    def __init__(self, at: Pos) -> None:
        self.at = at


@dataclass(frozen=True, slots=True)
class Where:
    """Once it has a box it is fixed, and its name only says what the box is: "in house at 4 64 4 to 6 66 6"."""

    relation: Relation = "at"
    name: str = ""
    box: Cuboid | None = None  # of a building, a pen or a field: about its inside
    column: tuple[int, int] | None = None
    height: int | None = None
    heading: tuple[int, Facing | Literal["up", "down"]] | None = None

    @classmethod
    def read(cls, text: Any) -> "Where":
        if isinstance(text, Where):
            return text
        plain = isinstance(text, str) and len(text) <= MAX_LENGTH
        if not plain or not (found := _FORM.fullmatch(one_line(re.sub(r"[,()\[\]]", " ", text)))):
            raise ValueError(FORMS)
        corner, opposite, column = (
            [int(n) for n in (found[g] or "").split()] for g in ("corner", "opposite", "column")
        )
        height, distance = found["height"], int(found["distance"] or 0)
        if max(map(abs, [*corner, *opposite, *column, int(height or 0), distance])) > WORLD_BORDER:
            raise ValueError(f"the world ends {WORLD_BORDER:,} blocks from its middle")
        box = Cuboid.about([Pos(*corner), Pos(*(opposite or corner))]) if corner else None
        if box and box.volume > (MAX_FOUND if found["label"] else MAX_BOX):
            raise ValueError(f"that box has {box.volume:,} blocks, and the limit is {MAX_BOX:,}. Split it up")
        return cls(
            cast(Relation, (found["relation"] or "at").lower()),
            found["label"] or found["name"] or "",
            box,
            (column[0], column[1]) if column else None,
            int(height) if height else None,
            (distance, cast(Facing, found["facing"].lower())) if found["facing"] else None,
        )

    def __str__(self) -> str:
        words = [self.relation * (self.relation != "at"), self.name, "at" * bool(self.name and self.box)]
        words += map(str, [self.box or "", *(self.column or ()), *(self.heading or ())])
        words.append("" if self.height is None else f"y {self.height}")
        return " ".join(filter(None, words))

    @property
    def kind(self) -> StructureKind | None:
        return STRUCTURES.get(noun_of(self.name))

    @property
    def dimension(self) -> str | None:
        """If it is a whole one, such as "nether"."""
        return None if self.box else PORTALS.dimension_called(self.name)

    @property
    def bounds(self) -> Cuboid:
        """All that it takes in, once it is fixed. A building's walls belong to it."""
        assert self.box
        walls = self.kind in ("building", "pen") and self.relation != "in"
        return self.box.grown(REACH[self.relation] + walls)

    def as_destination(self, start: Pos) -> "Where":
        """With a distance turned into the column or the height that it leads to."""
        if not self.heading:
            return self
        distance, facing = self.heading
        if facing == "up" or facing == "down":
            return Where(self.relation, height=start.y + (distance if facing == "up" else -distance))
        return Where(self.relation, column=(start.x + AHEAD[facing].x * distance, start.z + AHEAD[facing].z * distance))

    def fixed(self, body: Body, speaker: Pos | None = None) -> "Where":
        """With the box that it means now: by the speaker first, then by the bot, then at home.

        Raises OutOfSight, or Failure if there is no such thing.
        """
        if self.box:
            return self
        near = speaker or body.seen.cell
        where = self.as_destination(near)
        if where.height is not None:
            return Where(self.relation, box=Cuboid.about([near._replace(y=where.height)]))
        if where.column:
            x, z = where.column
            _require_sight(body, Pos(x, near.y, z))
            return Where(self.relation, box=Cuboid.about([Pos(x, surface_height(body.blocks, x, z), z)]))
        if self.kind:
            return self._structure(body, self.kind, near)
        spot = _spot(body, self.name, near)
        if self.relation == "in":
            _require_sight(body, spot)
            if about := structure_at(body, spot) or structure_near(body, spot, "building", REACH["by"]):
                return replace(self, name=about.kind)._about(about)
        if self.name.lower() in NAMES and self.relation != "by" and plots_about(body.memory, spot):
            return replace(self, box=area_about(body.memory, spot))
        relation = "by" if self.relation in ("at", "in") else self.relation
        return Where(relation, self.name, Cuboid.about([spot]))

    def reached(self, body: Body) -> "Where":
        """Fixed and in sight, after the walk that this takes."""
        try:
            where = self.fixed(body)
        except OutOfSight as far:
            bring_into_sight(body, far.at)
            return self.reached(body)
        bring_into_sight(body, where.bounds.middle)
        return where

    def _structure(self, body: Body, kind: StructureKind, near: Pos) -> "Where":
        """A name that the bot gave ("house") yields to what the speaker stands by. Any other is meant as it is."""
        memory, name = body.memory, self.name.lower()
        is_plain = name in STRUCTURES and (name in memory.plots or name not in memory.places)
        plots = plots_about(memory, home_of(memory) or near, math.inf)
        own = sorted((each for each in plots if _kind_of(memory, each) == kind), key=lambda each: noun_of(each) != name)
        sites = sorted((site.origin for site in memory.sites.values()), key=lambda at: math.dist(at, near))
        named = [] if is_plain else [memory.places.get(name)]
        usual = [near, body.seen.cell, home_of(memory), *map(memory.places.get, own[:1]), *sites[:1]]
        for spot in filter(None, named if name in plots and not is_plain else named + usual):
            _require_sight(body, spot)
            if (found := structure_near(body, spot, kind)) and (
                name in memory.places or _is_made_of(body, found, name.rpartition(" ")[0])
            ):
                return self._about(found)
        raise Failure(Cause.NOT_FOUND, f"I see no {self.name} nearby. Stand by it and tell me again", self.name)

    def _about(self, structure: BuiltStructure) -> "Where":
        return replace(self, box=Cuboid(structure.low, structure.high))


NEARBY = Where("near", HERE)
WhereText = Annotated[
    Where,
    PlainValidator(Where.read),
    PlainSerializer(str),
    WithJsonSchema({"type": "string", "minLength": 1, "maxLength": MAX_LENGTH}),
]


def _require_sight(body: Body, at: Pos) -> None:
    if body.blocks.at(at._replace(y=body.blocks.min_y)) is None:
        raise OutOfSight(at)


def _is_made_of(body: Body, structure: BuiltStructure, word: str) -> bool:
    """A "dirt house" has dirt for a third of its walls. A word that is no block's, as in "cow pen", suits any."""
    if not word or not any(word.replace(" ", "_") in block for block in body.rules.blocks):
        return True
    beside = {at.offset(*step) for at in structure.inside for step in AHEAD.values()} - structure.inside
    walls = [block.name for block in map(body.blocks.at, beside) if block and block.solid]
    return structure.kind == "field" or 3 * sum(word.replace(" ", "_") in name for name in walls) >= len(walls)


def _kind_of(memory: Memory, plot: str) -> StructureKind | None:
    return STRUCTURES.get(memory.buildings[plot].kind if plot in memory.buildings else noun_of(plot))


def _spot(body: Body, name: str, near: Pos) -> Pos:
    word = name.casefold()
    if word == HERE:
        return near
    players = (each for each in body.seen.entities if each.kind == "player" and (each.name or "").casefold() == word)
    if spot := next((each.position.cell for each in players), None) or body.memory.places.get(name.lower()):
        return spot
    if word in NAMES and (spot := home_of(body.memory)):
        return spot
    if word == STUMP and (spot := body.scratch(Stump).at):
        return spot
    if word in body.memory.players:
        raise Failure(Cause.NOT_FOUND, f"I cannot see {name}. Come closer and tell me again", name)
    try:
        names = body.rules.block_members(read_block(body.rules, name))
    except BadInput:
        message = f'I know no place called "{name}". Stand there and say "call this {name}"'
        raise Failure(Cause.NOT_FOUND, message, name) from None
    if spot := next(whole_blocks(body.blocks, names, Cuboid.about([near]).grown(REACH["near"])), None):
        return spot
    raise Failure(Cause.NOT_FOUND, f"I see no {name} nearby. Stand by it and tell me again", name)
