"""Digging and paving: pits, level ground, passages, paths, floors, roofs and bridges."""

from typing import Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from minebrain.actions import Action, Move
from minebrain.actions.arguments import refuse_unused
from minebrain.actions.where import MAX_BOX, Where, WhereText
from minebrain.body import Body
from minebrain.building.pieces import variety
from minebrain.ownership import structure_near
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Demand, Facts, Tracker
from minebrain.planning.trackers.blocks import outside_the_world
from minebrain.planning.trackers.changes import least_tool
from minebrain.planning.trackers.earthworks.surveyed import LandSurvey, Surveyed, can_make, most_carried
from minebrain.planning.trackers.located import fixed
from minebrain.rules.fields import BlockName
from minebrain.rules.knowledge import BLOCKS, ITEMS, OVERWORLD
from minebrain.skills.earthworks import land, passages, ways
from minebrain.skills.earthworks.digging import player_on
from minebrain.skills.earthworks.rings import side_towards
from minebrain.skills.earthworks.worksite import EARTH, Stretch, Worksite, ahead, is_firm, is_liquid, steps
from minebrain.skills.searching.prospecting import buried_height
from minebrain.world import AHEAD, Blocks, Facing, Pos
from minebrain.world.cuboid import Cuboid

Kind = Literal["dig", "fill", "flatten", "tunnel", "stairs", "mine", "path", "floor", "roof", "bridge"]
PASSAGES = ("tunnel", "stairs", "mine")
# What each kind takes besides `where`.
ARGUMENTS: dict[Kind, tuple[str, ...]] = {
    "dig": ("width", "length", "height"),
    "fill": ("block",),
    "flatten": ("width", "length"),
    "tunnel": ("direction", "width", "length", "height"),
    "stairs": ("to", "direction", "width", "length"),
    "mine": ("to", "direction", "length", "block"),
    "path": ("to", "width", "block"),
    "floor": ("width", "length", "block"),
    "roof": ("block",),
    "bridge": ("direction", "width", "block"),
}
NOUNS = {"dig": "pit", "fill": "filling", "flatten": "level ground", "stairs": "staircase", "mine": "strip mine"}
SIDES = {"dig": 3, "flatten": 9, "floor": 5, "tunnel": 16, "stairs": 16, "mine": 15}  # where no length is given
PIT_DEPTH = 2
MAX_BORE = 7
OVER_THE_LAVA = 10  # blocks above the bottom of the world
OWN_WALL = 2  # blocks from its start, within which a passage may leave a cellar


class Earthwork(Surveyed):
    """Done from where on. height: also a depth. to: a path's end, or "y 11". block: the material, or a mine's ore."""

    type = "earthwork"

    kind: Kind
    to: WhereText | None = None
    direction: Facing | None = None
    width: int | None = Field(None, ge=1, le=64)
    length: int | None = Field(None, ge=1, le=256)
    height: int | None = Field(None, ge=1, le=64)
    block: BlockName | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self, info: ValidationInfo) -> Self:
        unused = {name for names in ARGUMENTS.values() for name in names} - set(ARGUMENTS[self.kind])
        refuse_unused(self, info, f"a {self.noun} has none", *sorted(unused))
        if self.kind == "path" and not self.to:
            raise ValueError("a path needs to, for its other end")
        if self.kind in PASSAGES and self.to and self.to.height is None:
            raise ValueError('give to as a height: "y 11"')
        if self.kind not in ("dig", "flatten", "floor") and max(self.width or 0, self.height or 0) > MAX_BORE:
            raise ValueError(f"a {self.noun} can be up to {MAX_BORE} wide and high")
        if self.kind == "tunnel" and self.height == 1:
            raise ValueError("a tunnel must be at least 2 high")
        if (self.width or 1) * (self.length or 1) * (self.height or 1) > MAX_BOX:
            raise ValueError(f"that is more than {MAX_BOX:,} blocks. Split it up")
        return self

    @property
    def noun(self) -> str:
        return NOUNS.get(self.kind, self.kind)

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        if self.kind == "path" and self.to and not self.survey:
            to = fixed(self.to, facts, body)
            tracker = self if to == self.to else self.model_copy(update={"to": to})
            return Surveyed.taken_up(tracker, facts, body)
        return super().taken_up(facts, body)

    def bounds(self, facts: Facts) -> Cuboid | None:
        """A path is surveyed once both of its ends are in sight."""
        hidden = self.kind == "path" and self.to and not (self.to.box and facts.blocks.at(self.to.box.middle))
        return None if hidden else super().bounds(facts)

    def way_there(self, facts: Facts) -> Action | None:
        if self.to and super().bounds(facts):
            return Move.model_construct(where=self.to)
        return super().way_there(facts)

    def surveyed(self, facts: Facts, body: Body) -> Self:
        if self.kind in PASSAGES:
            return self._passage(facts, body)
        blocks, found = facts.blocks, dict[str, object]()
        match self.kind:
            case "path":
                assert self.where
                assert self.to
                ends = [_doorstep(body, where) for where in (self.where, self.to)]
                course = ways.widened(blocks, ways.survey_path(body, *ends), self.width or 1)
                course = [feet for feet in course if not player_on(body, feet.offset(y=-1))] or course
            case "bridge":
                course, found["direction"] = ways.survey_crossing(blocks, self.spot, self.direction)
            case "fill":
                course = [at for at in self.box if not is_firm(blocks, at)] if self.box else []
                course = (course or [self.spot]) if self.box else land.hollow_by(blocks, self.spot)
            case _:
                box = self._area(facts)
                course = [box.low, box.high]
        if len(course) > MAX_BOX:
            raise Blocked(f"that is more than {MAX_BOX:,} blocks. Split it up")
        tracker = self.model_copy(update={**found, "survey": LandSurvey(course=course)})._of_some_material(facts)
        cells = tracker.site(blocks).cells()
        if self.kind == "floor" and self.where and self.where.kind:  # the order names it, but not its furniture
            return tracker.sparing(at for at in cells if not _is_bare(blocks, at))
        named = bool(self.box and self.where and not self.where.name)
        spared = tracker.sparing(land.someones(body, cells, named=named, beside=self.kind in ("path", "bridge")))
        if self.kind != "flatten" and tracker.left(facts) and not spared.left(facts):
            raise Blocked("all of it is built on or protected. Name another spot")
        return spared

    def layout(self, survey: LandSurvey, blocks: Blocks) -> Worksite:
        course, way, block = survey.course, self.direction or "north", self.block or EARTH
        match self.kind:
            case "dig":
                return land.pit(Cuboid.about(course))
            case "flatten":
                return land.levelled(blocks, Cuboid.about(course))
            case "fill":
                return Worksite((Stretch(lay=dict.fromkeys(course, block)),))
            case "floor" | "roof":
                return Worksite((Stretch(lay=dict.fromkeys(Cuboid.about(course), block)),))
            case "path":
                return ways.paved(course, block)
            case "bridge":
                return ways.bridge(course, way, self.width or 1, block, survey.fitting)
            case "mine":
                return passages.strip_mine(course[0], way, course[-1].y, self.length or SIDES["mine"])
        rise = course[-1].y - course[0].y
        length = steps(course[0], course[-1]) - abs(rise)
        return passages.tunnel(course[0], way, length, self.width or 1, self.height or 2, (rise > 0) - (rise < 0))

    def demand(self, facts: Facts) -> Demand:
        ores = facts.rules.block_members(self.block) if self.kind == "mine" and self.block else ()
        tools = (least_tool(facts.rules.blocks[ore], facts) for ore in ores)
        return super().demand(facts) + Demand(hold=dict.fromkeys(filter(None, tools), 1))

    def flaw(self, facts: Facts) -> str | None:
        if self.block and self.kind != "mine" and not facts.rules.members(self.block):
            return f"{self.block} cannot be placed from the inventory"
        corners = (self.box.low, self.box.high) if self.box else ()
        return next(filter(None, (outside_the_world(at, facts) for at in corners)), None)

    def _area(self, facts: Facts) -> Cuboid:
        assert self.where
        box = self.box
        if self.kind == "roof":
            if box and not self.where.name:
                return Cuboid(box.low._replace(y=box.high.y), box.high)
            return ways.survey_roof(facts.blocks, self.spot)
        if box is None or self.where.name:  # the ground is under the feet
            width = self.width or self.length or SIDES[self.kind]
            length = self.length or width
            corner = self.spot.offset(-(width // 2), 0, -(length // 2))
            if self.kind != "flatten" and facts.speaker == self.spot:  # not from under them
                corner = corner.offset(z=-(length - length // 2) - 1)
            box = box or Cuboid(corner, corner.offset(width - 1, 0, length - 1))
            if self.kind == "flatten" and self.where.kind == "building":
                box = box.grown(SIDES["flatten"] // 2 + 1, 0)
            top = box.low.y - 1
            box = Cuboid(box.low._replace(y=top), box.high._replace(y=top))
            if self.kind == "dig":
                box = Cuboid(box.low.offset(y=1 - (self.height or PIT_DEPTH)), box.high)
                return box if self.box else Cuboid(box.low, box.high._replace(y=_open_sky(facts.blocks, box)))
        level = Cuboid(box.low, box.high._replace(y=box.low.y))
        if self.kind == "flatten":
            return Cuboid(box.low, box.high._replace(y=land.height_of_land(facts.blocks, level)))
        return level if self.kind == "floor" else box

    def _of_some_material(self, facts: Facts) -> Self:
        """What is carried, if that is enough, and a bridge as wide and well railed as can be had."""
        if self.kind not in ("path", "floor", "roof", "bridge") or self.survey is None:
            return self
        size, rules = len(self.site(facts.blocks).to_lay(facts.blocks)), facts.rules
        wood, stone = ITEMS.materials["wood"], ITEMS.materials[OVERWORLD.rock]
        usual = (stone, wood) if self.kind == "path" else (wood, stone)
        block = self.block or most_carried(facts, usual, size) or usual[0]
        if self.kind != "bridge":
            return self.model_copy(update={"block": block})
        span, have = len(self.survey.course), rules.count(facts.seen.carried, block)
        rail = variety(rules, block, "fence")
        railed = rail and can_make(facts, rail, 2 * span + 3 * span // 2)
        width = self.width or (3 if railed or not span <= have < 3 * span else have // span)
        survey = self.survey.model_copy(update={"fitting": rail if railed else None})
        return self.model_copy(update={"block": block, "width": width, "survey": survey})

    def _passage(self, facts: Facts, body: Body) -> Self:
        blocks, start = facts.blocks, self.spot
        level = self._level(body, start)
        if not blocks.min_y < level < blocks.max_y:
            raise Blocked(f"the world's heights run from {blocks.min_y} to {blocks.max_y}. Choose another")
        options = [self._towards(way, start, level, body) for way in ([self.direction] if self.direction else AHEAD)]
        tracker, barred, _ = min(options, key=lambda option: (bool(option[1]), option[2]))
        if barred and not self.direction:
            raise Blocked("something is built in the way on every side. Stand on open ground and tell me again")
        if barred:
            at = min(barred, key=lambda at: steps(at, start))
            whose = "" if blocks.name(at) in BLOCKS.airs else f": the {blocks.name(at)} there is not mine to break"
            raise Blocked(f"I cannot dig past {at}{whose}. Choose another direction, or stand elsewhere")
        if self.kind == "tunnel" and not any(is_firm(blocks, at) for at in tracker.site(blocks).to_dig(blocks)):
            raise Blocked('there is only open air that way. Stand before a hill, or say "dig down" first')
        return tracker

    def _level(self, body: Body, start: Pos) -> int:
        if self.to and self.to.height is not None:
            return self.to.height
        if self.kind == "mine":
            ore = body.rules.block_members(self.block or body.blocks.facts.mined_for)[0]
            best = buried_height(body, ore.removeprefix("deepslate_"))
            return min(start.y, max(start.y if best is None else best, body.blocks.min_y + OVER_THE_LAVA))
        return start.y - (self.length or SIDES["stairs"]) if self.kind == "stairs" else start.y

    def _towards(self, way: Facing, start: Pos, level: int, body: Body) -> tuple[Self, list[Pos], int]:
        """With what bars it, and the trouble that it would be."""
        blocks, rise = body.blocks, level - start.y
        end = ahead(start, way, self.length or SIDES["tunnel"] if self.kind == "tunnel" else abs(rise), up=rise)
        while self.kind == "tunnel" and end != start and blocks.at(end) and not _is_dug_for(blocks, end):
            end = ahead(end, way, -1)  # no floor is laid out into the open
        tracker = self.model_copy(update={"direction": way, "survey": LandSurvey(course=[start, end])})
        site = tracker.site(blocks)
        dig = site.to_dig(blocks)
        wild = {at for at in dig if (block := blocks.at(at)) and block.natural}
        close = {at for at in wild if steps(at, start) <= OWN_WALL + 1}
        from_a_cellar = all(is_firm(blocks, ahead(start, way, OWN_WALL + more, up=1)) for more in (2, 3))
        barred = land.someones(body, (at for at in dig if at not in wild or (at in close and not from_a_cellar)))
        barred += land.someones(body, (at for at in dig if at in wild and at not in close), named=True)
        wet = sum(is_liquid(blocks, at) for at in dig)
        return tracker, barred, 4 * wet + 2 * len(site.to_lay(blocks)) - len(dig)


def _is_dug_for(blocks: Blocks, feet: Pos) -> bool:
    return is_firm(blocks, feet) or is_firm(blocks, feet.offset(y=1)) or is_firm(blocks, feet.offset(y=2))


def _is_bare(blocks: Blocks, at: Pos) -> bool:
    over = blocks.state(at.offset(y=1))
    return bool(over and over.replaceable and blocks.name(at) not in BLOCKS.clickable)


def _open_sky(blocks: Blocks, box: Cuboid) -> int:
    """A hole in a slope begins at the top of the ground. One under ground has room to stand over it."""
    tops = (land.ground_level(blocks, at.offset(y=1)).y for at in Cuboid(box.low._replace(y=box.high.y), box.high))
    return min(max(*tops, box.high.y + 1), box.high.y + land.ABOUT_LEVEL // 2)


def _doorstep(body: Body, where: Where) -> Pos:
    """Before the door of a building or the gate of a pen; at the edge of a field."""
    assert where.box
    spot = where.box.middle._replace(y=where.box.low.y)
    inside = structure_near(body, spot, where.kind or "building", 8 if where.kind else 1)
    if inside is None or not (where.kind or spot in inside.inside):
        return spot
    box = Cuboid(inside.low, inside.high)
    if not inside.entrances:
        return ahead(box.middle, side := side_towards(box, body.seen.cell), _half(box, side) + 2)
    door = min(inside.entrances, key=lambda at: (at.y, steps(at, body.seen.cell)))
    outside = (ahead(door, way) for way in AHEAD)
    return next((at for at in outside if at not in inside.inside and not is_firm(body.blocks, at)), door)


def _half(box: Cuboid, side: Facing) -> int:
    return (box.high.x - box.low.x if AHEAD[side].x else box.high.z - box.low.z) // 2
