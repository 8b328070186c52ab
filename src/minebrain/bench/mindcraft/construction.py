"""Mindcraft's construction tasks: a building at given coordinates, on a superflat world."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from minebrain.bench.task import TaskScene
from minebrain.building.blueprint import MAX_VOLUME
from minebrain.building.missing import BuildingSettings, adapted
from minebrain.building.readers.mindcraft import from_names, level_names
from minebrain.building.text_format import packed
from minebrain.config import Config
from minebrain.errors import BadInput
from minebrain.mechanics import MECHANICS
from minebrain.rules import load_rules
from minebrain.rules.knowledge import BLOCKS
from minebrain.sim import SimWorld
from minebrain.sim.terrain import MAX_Y, MIN_Y
from minebrain.solver import Situation
from minebrain.text import counted, listed
from minebrain.world import WORLD_BORDER, Pos
from minebrain.world.cuboid import Cuboid


@dataclass(frozen=True, slots=True)
class Construction(TaskScene):
    corner: Pos
    origin: Pos  # the middle of its ground layer
    blueprint: str  # packed
    cells: dict[Pos, str] = field(repr=False)  # by which it is judged, air included

    @property
    def done_when(self) -> dict[str, Any]:
        place = {"position": list(self.origin), "turns": 0}
        return {"type": "structure", "kind": "design", "about": "the blueprint", "blueprint": self.blueprint, **place}

    def world(self, config: Config) -> SimWorld:
        return self.lawn(config, self.corner)

    def unmet(self, world: SimWorld) -> str | None:
        """By names alone, as Mindcraft judges. A torch where there is no floor can only be a wall torch."""
        grid = world.player.level.grid
        found = {at: grid.block(*at).name for at in self.cells}
        wrong = [at for at, name in self.cells.items() if name not in (found[at], found[at].replace("wall_t", "t"))]
        if not wrong:
            return None
        example = f"{found[wrong[0]]} for {self.cells[wrong[0]]} at {wrong[0]}"
        return f"the building is wrong in {counted(len(wrong), 'cell')}, such as {example}"


def read_construction(given: Any, held: Mapping[str, int]) -> Construction:
    """What cannot be had or would not stay is left out of the goal, and so counts against it."""
    rules = load_rules()
    corner, names = level_names(given)
    blocks = [at for at, name in names.items() if name not in BLOCKS.airs]
    if not blocks or len(names) > MAX_VOLUME:
        raise BadInput(f"its blueprint has no blocks, or over {MAX_VOLUME:,} cells.")
    box = Cuboid.about(blocks)  # the air about it is there already
    if not MIN_Y + 1 < corner.y <= MAX_Y - box.high.y or max(abs(corner.x), abs(corner.z)) >= WORLD_BORDER:
        raise BadInput(f"its blueprint, at {corner}, lies outside the world.")
    low = box.low._replace(y=0)
    inside = {at.offset(-low.x, 0, -low.z): name for at, name in names.items() if at in Cuboid(low, box.high)}
    blueprint, unknown = from_names(rules, inside, sunk=0)
    if unknown:
        raise BadInput(f"Minecraft {rules.version} has no {listed(list(unknown)[:3], 'or')}.")
    supplies = Situation(held, mechanics=MECHANICS)
    blueprint = adapted(rules, blueprint, {}, BuildingSettings(missing="leave_out"), supplies).blueprint
    origin = corner.offset(*low).offset(blueprint.size.x // 2, 0, blueprint.size.z // 2)
    cells = {corner.offset(*at): _bare(name) for at, name in names.items()}
    return Construction(corner, origin, packed(blueprint), cells)


def _bare(name: str) -> str:
    return load_rules().current_name(name.partition("[")[0].strip().removeprefix("minecraft:"))
