"""The kinds of block in a picture, each with a number."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import load_rules
from minebrain.rules.knowledge import FARMING
from minebrain.rules.looks import Appearance, appearance
from minebrain.rules.states import CUBE, Shape

AIR, UNSEEN = 0, 1
MAX_KINDS = 20_000

Grid = NDArray[np.uint16]  # numbers of a palette, indexed [y, z, x]


@dataclass(frozen=True, slots=True, eq=False)
class BlockModel:
    name: str
    look: Appearance
    form: str  # one of looks.toml, or "plant", or "shaped" by its boxes
    boxes: Shape = CUBE
    growth: float = 1  # of a crop
    facing: str = ""
    axis: str = "y"

    @property
    def is_crop(self) -> bool:
        return self.name in FARMING.crops_by_block

    @property
    def is_clear(self) -> bool:
        return self.form == "liquid" or self.look.grain == "glass"

    @property
    def is_opaque(self) -> bool:
        return self.form == "cube" and not self.is_clear

    @property
    def is_ground(self) -> bool:
        return self.is_opaque and self.look.grain not in ("foliage", "bark")

    @property
    def is_cover(self) -> bool:
        """Whether one who is under it is indoors or underground."""
        return self.is_ground or self.form == "shaped"

    @property
    def is_vacant(self) -> bool:
        return self.form in ("nothing", "liquid", "plant", "flat")


class BlockPalette:
    def __init__(self) -> None:
        self.models = [model_of("air"), BlockModel("", Appearance((74, 72, 78), (74, 72, 78), grain="smooth"), "cube")]
        self._numbers = {"air": AIR}

    def number(self, written: str) -> int:
        if written not in self._numbers and len(self.models) < MAX_KINDS:
            self._numbers[written] = len(self.models)
            self.models.append(model_of(written))
        return self._numbers.get(written, UNSEEN)

    def numbers(self, kinds: Iterable[str]) -> Grid:
        return np.array([self.number(written) for written in kinds], np.uint16)

    def where(self, grid: Grid, test: Callable[[BlockModel], bool]) -> NDArray[np.bool_]:
        return np.array([test(model) for model in self.models])[grid]


@lru_cache(maxsize=4096)
def model_of(written: str) -> BlockModel:
    """From "oak_stairs[facing=east]". A block that the rules do not know is a cube."""
    name, _, state = written.removesuffix("]").partition("[")
    properties = {key: value for key, _, value in (pair.partition("=") for pair in state.split(","))}
    rules, look = load_rules(), appearance(name)
    if (block := rules.blocks.get(name)) is None:
        return BlockModel(name, look, look.form or "cube")
    known = rules.states.of(block, properties)
    boxes, properties = known.boxes, dict(known.properties)
    ages = list(rules.states.layout(block).properties.get("age", ()))
    age = properties.get("age", "0")
    growth = (ages.index(age) + 1) / len(ages) if age in ages else 1
    form = look.form or ("cube" if boxes == CUBE else "shaped" if boxes else "plant")
    return BlockModel(name, look, form, boxes, growth, properties.get("facing", ""), properties.get("axis", "y"))
