"""One cell of a blueprint: its block and state, the item that it takes, and the clicks that make it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from minebrain.errors import BadInput
from minebrain.rules import Block, Rules
from minebrain.rules.knowledge import BLOCKS, FARMING, Pattern
from minebrain.rules.names import read_block
from minebrain.rules.reworking import dried, patina
from minebrain.text import nearest, one_line
from minebrain.world import AHEAD, Blocks, Facing, Pos

CLOCKWISE: tuple[Facing, ...] = ("north", "east", "south", "west")
UP, DOWN = Pos(0, 1, 0), Pos(0, -1, 0)
SIDES = tuple(AHEAD.values())

BLANKS = BLOCKS.airs + BLOCKS.placing.blanks
_PLACING = BLOCKS.placing
# The states that placing decides, and the blocks for which it does. The game sets the others, or they do not matter.
_STATES: dict[str, tuple[tuple[str, ...], tuple[Pattern, ...]]] = {
    "facing": (CLOCKWISE, (_PLACING.on_walls, _PLACING.as_looked, _PLACING.towards_player)),
    "half": (
        ("bottom", "top", "lower", "upper"),
        (Pattern(["*_stairs", "*_trapdoor", "*_door", *_PLACING.tall_plants]),),
    ),
    "type": (("bottom", "top", "double"), (Pattern(["*_slab"]),)),
    "part": (("foot", "head"), (Pattern(["*_bed"]),)),
    "axis": (("x", "y", "z"), (_PLACING.along_axis,)),
    "face": (("floor", "wall", "ceiling"), (BLOCKS.switches,)),
    "hanging": (("true", "false"), (_PLACING.hanging,)),
}
# These count only where they are true: a shutter that stands open, and the faces that a vine clings to.
_FACES: dict[str, Pos] = {**dict(AHEAD.items()), "up": UP, "down": DOWN}
_FLAGS: dict[str, Pattern] = {"open": Pattern(["*_trapdoor", "!iron_*"])} | dict.fromkeys(
    _FACES, Pattern(_PLACING.clinging)
)
_WRITTEN = re.compile(r"([^\[\]]+?)\s*(?:\[([^\[\]]*)\])?")


class Click(NamedTuple):
    """A way to place a piece: the neighbour to click, as a step from its cell, and how."""

    step: Pos
    looking: Facing | None = None
    upper: bool = False


@dataclass(frozen=True, slots=True)
class Piece:
    block: str  # a name or a "#tag"
    state: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        return self.block + (f"[{','.join(map('='.join, self.state))}]" if self.state else "")

    def get(self, key: str) -> str | None:
        return next((value for name, value in self.state if name == key), None)

    def having(self, **state: str) -> "Piece":
        return replace(self, state=tuple(sorted((dict(self.state) | state).items())))

    @property
    def facing(self) -> Facing | None:
        return next((facing for facing in CLOCKWISE if facing == self.get("facing")), None)

    @property
    def is_air(self) -> bool:
        return self.block == "air"

    @property
    def comes_free(self) -> bool:
        """The top of a door and the head of a bed appear with their other halves."""
        return self.get("half") == "upper" or self.get("part") == "head"

    @property
    def needs_placing(self) -> bool:
        return not (self.is_air or self.comes_free)

    def like(self, rules: Rules) -> Block:
        """A block that stands for all that the piece may be."""
        return _first_block(rules, self.block)

    def is_door(self, rules: Rules) -> bool:
        return self.like(rules).name in BLOCKS.doors

    def is_passable(self, rules: Rules) -> bool:
        block = self.like(rules)
        return not block.solid or block.name in BLOCKS.hand_doors

    def item(self, rules: Rules) -> str | None:
        """The item or tag that is placed, or poured, for it."""
        if self.block.startswith("#"):
            return self.block
        if self.block in FARMING.soils:
            return "dirt"
        if self.plant(rules):
            return _PLACING.pot
        return _PLACING.poured.get(self.block) or _placed_by(rules).get(self.block.replace("wall_", ""))

    def plant(self, rules: Rules) -> str | None:
        """The item that goes into it, if it is a pot."""
        return _plants(rules).get(self.block)

    def items(self, rules: Rules) -> list[str]:
        """All that it takes. A block that no item places is listed under its own name."""
        return [self.item(rules) or self.block, *filter(None, [self.plant(rules)])]

    @property
    def is_poured(self) -> bool:
        return self.block in _PLACING.poured

    def second_cell(self, at: Pos) -> Pos | None:
        """Where the rest of a door, a tall plant or a bed appears."""
        if self.get("half") == "lower":
            return at.offset(y=1)
        return at.offset(*AHEAD[self.facing]) if self.facing and self.get("part") == "foot" else None

    def turned(self, turns: int) -> "Piece":
        """After so many quarter turns clockwise."""
        if self.facing:
            return self.having(facing=turned(self.facing, turns))
        if faces := [side for side in CLOCKWISE if self.get(side)]:
            others = tuple(pair for pair in self.state if pair[0] not in faces)
            return replace(self, state=others).having(**{turned(side, turns): "true" for side in faces})
        if turns % 2 and (axis := self.get("axis")) in ("x", "z"):
            return self.having(axis="z" if axis == "x" else "x")
        return self

    def is_met_by(self, block: Block, rules: Rules) -> bool:
        if self.is_air:  # grass, a flower or a torch spoils no room
            return not block.solid and block.name not in BLOCKS.liquids
        return block.name in (FARMING.soils if self.block in FARMING.soils else _members(rules, self.block))

    def is_turned_right(self, blocks: Blocks, at: Pos) -> bool:
        found = blocks.properties(at) if self.state else {}
        if self.is_poured:
            return blocks.properties(at).get("level") == "0"
        if faces := [side for side in _FACES if self.get(side)]:  # one click gives a vine one face
            return any(found.get(side) == "true" for side in faces)
        wrong = {key for key, value in self.state if found.get(key, value) != value}
        if self.facing and self.like(blocks.rules).name.endswith("_gate"):  # a gate swings away from who opens it
            return not wrong or found["facing"] == turned(self.facing, 2)
        return not wrong

    def clicks(self, rules: Rules) -> list[Click]:
        """Every click that gives the piece its state, the most natural first."""
        return _clicks(self, rules)

    def _find_clicks(self, rules: Rules) -> list[Click]:
        block, facing, face = self.like(rules), self.facing, self.get("face")
        name = block.name
        looking = facing and (facing if name in _PLACING.as_looked else turned(facing, 2))
        behind = [AHEAD[turned(facing, 2)]] if facing else list(SIDES)
        top = "top" in (self.get("half"), self.get("type"))
        sides = behind if name.endswith("_trapdoor") else SIDES
        if name in _PLACING.on_walls or face == "wall":
            steps = behind
        elif name in _PLACING.clinging:
            steps = [step for side, step in _FACES.items() if self.get(side)] or list(SIDES)
        elif self.is_poured:
            steps = [DOWN, *SIDES]
        elif face == "ceiling" or self.get("hanging") == "true":
            steps = [UP]
        elif self.leans(rules):
            steps = [DOWN]
        elif axis := self.get("axis"):
            steps = [step for step in (DOWN, UP, *SIDES) if step["xyz".index(axis)]]
        elif name.endswith(("_stairs", "_slab", "_trapdoor")):
            steps = [*sides, UP] if top else [DOWN, *sides]
        else:
            steps = [DOWN, *SIDES, UP]
        return [Click(step, looking, top) for step in steps]

    def leans(self, rules: Rules) -> bool:
        """Whether it needs the block that it was placed against to stay."""
        block = self.like(rules)
        return block.falls or not block.solid or (block.name in _PLACING.on_floors and not block.full_cube)


AIR = Piece("air")
_clicks = lru_cache(maxsize=4096)(Piece._find_clicks)


def can_hold(block: Block, piece: Piece, rules: Rules) -> bool:
    """Whether the piece may be placed against the block. What swings is clicked only for what rests on it."""
    if piece.leans(rules):
        return not block.replaceable and block.name not in BLOCKS.doors and (block.solid or block.name == piece.block)
    return block.solid and block.name not in _PLACING.no_hold


def turned(facing: Facing, turns: int) -> Facing:
    return CLOCKWISE[(CLOCKWISE.index(facing) + turns) % 4]


def read_piece(rules: Rules, text: str) -> Piece:
    """As the game writes a block: `oak_stairs[facing=east]`, or with a tag for its name."""
    if not (match := _WRITTEN.fullmatch(text.strip().lower()[:300])):
        raise BadInput(f"'{one_line(text, 60)}' is not a block. Write it like oak_stairs[facing=east].")
    pairs = [pair.partition("=") for pair in (match[2] or "").split(",") if pair.strip()]
    name = match[1].removeprefix("minecraft:")
    block = name if name in BLANKS else read_block(rules, name)
    return make_piece(rules, block, {key.strip(): value.strip() for key, _, value in pairs})


def make_piece(rules: Rules, block: str, state: Mapping[str, str]) -> Piece:
    """The piece for a known block, with only the states that placing decides."""
    if block in BLANKS:
        return AIR
    if block in _PLACING.poured and state.get("level", "0") != "0":
        return AIR  # it flows there by itself
    like = _first_block(rules, block)
    kept = {key: "true" for key, kinds in _FLAGS.items() if state.get(key) == "true" and like.name in kinds}
    for key, value in state.items():
        values, kinds = _STATES.get(key, ((), ()))
        if not value:
            raise BadInput(f"The state '{one_line(key, 40)}' of {block} has no value. Write it like facing=east.")
        if any(like.name in kind for kind in kinds):
            if value not in values:
                raise BadInput(f"{block} cannot have {key}={one_line(value, 40)}.{nearest(value, values)}")
            kept[key] = value
    if kept.get("type") == "double":
        recipes = rules.recipes.get(like.name, ())
        return Piece(recipes[0].ingredients[0].options[0] if recipes else block)
    return Piece(block).having(**kept)


def variety(rules: Rules, material: str, shape: str) -> str | None:
    """The "stairs", "slab", "fence", "wall", "door" or "log" that goes with a material, if the game has one."""
    if material in ("#planks", "#logs"):
        names = [
            f"#wooden_{shape.removesuffix('s')}s",
            *({"log": ["#logs"], "fence_gate": ["#fence_gates"]}.get(shape, [])),
        ]
    else:
        names = [f"{re.sub(r'_planks$|_log$|_block$|s$', '', material)}_{shape}"]
    return next((name for name in names if rules.block_members(name)), None)


@lru_cache(maxsize=2048)
def _members(rules: Rules, block: str) -> frozenset[str]:
    """With what time makes of it: coral dies out of water, and copper weathers."""
    stages = patina(rules, block)
    later = stages[stages.index(block) :] if block in stages else filter(None, [dried(rules, block)])
    return frozenset([*rules.block_members(block), *later])


@lru_cache(maxsize=2048)
def _first_block(rules: Rules, block: str) -> Block:
    if not (members := rules.block_members(block)):
        raise BadInput(f"Minecraft {rules.version} has no {block}. Choose another block.")
    return rules.blocks[next((name for name in members if name.startswith("oak_")), members[0])]


@lru_cache(maxsize=4)
def _plants(rules: Rules) -> dict[str, str]:
    return {potted: item for item in rules.items if (potted := _PLACING.potted(item)) in rules.blocks}


@lru_cache(maxsize=4)
def _placed_by(rules: Rules) -> dict[str, str]:
    return {item.places: item.name for item in rules.items.values() if item.places}


def as_blocks(cells: Mapping[Pos, Piece], rules: Rules) -> dict[Pos, str]:
    """Each piece but air as a block with its state, as in "oak_stairs[facing=east]"."""
    written = {piece: str(replace(piece, block=piece.like(rules).name)) for piece in set(cells.values())}
    return {at: written[piece] for at, piece in cells.items() if not piece.is_air}
