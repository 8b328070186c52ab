"""The safety settings."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from minebrain.rules import Dimension
from minebrain.world import WORLD_BORDER, Pos

Coordinates = Annotated[
    list[Annotated[int, Field(ge=-WORLD_BORDER, le=WORLD_BORDER)]], Field(min_length=3, max_length=3)
]


class _SafetySettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


class Area(_SafetySettings):
    """A box between two opposite corners, both included."""

    corner: Coordinates
    """One corner, as [x, y, z]."""
    opposite: Coordinates
    """The corner across from it."""
    dimension: Dimension = "overworld"
    """The dimension that the area is in."""

    def holds(self, at: Pos) -> bool:
        return all(min(a, b) <= n <= max(a, b) for n, a, b in zip(at, self.corner, self.opposite, strict=True))


class ReflexSwitches(_SafetySettings):
    """What the bot does without asking a model."""

    escape: bool = True
    """Get out of lava, deep water and blocks."""
    defend: bool = True
    """Fight monsters, or flee from them."""
    eat: bool = True
    """Eat when hungry or hurt."""
    drink: bool = True
    """Drink a potion against fire, drowning or a bad wound."""
    shelter: bool = True
    """Hide in a hole when badly hurt, or by night on a long trip."""
    arm: bool = True
    """Make a sword at nightfall, and get gear before a dangerous hunt and after a death."""
    forage: bool = True
    """Hunt for food before starving."""
    armor: bool = True
    """Wear the best armour that is carried, and a shield."""
    unstick: bool = True
    """Work free when walking keeps failing."""
    recover: bool = True
    """Go back for the items after a death, when that is safe."""


class Safety(_SafetySettings):
    """What the bot may see, break and open."""

    breaks: Literal["natural", "anything"] = "natural"
    """With "natural", only natural blocks and the bot's own are broken."""
    protected: list[Area] = Field(default=[], max_length=1000)
    """Areas where nothing is broken or placed."""
    shared: list[Area] = Field(default=[], max_length=100)
    """Areas where the bot may harvest what grows, and use the furnaces, their fuel and the brewing stands."""
    sight: Literal["all", "exposed"] = "all"
    """With "exposed", the bot looks only for blocks that are open to air, and branch-mines."""
    chests: list[Coordinates] = Field(default=[], max_length=1000)
    """Chests in the overworld that the bot may take from, besides those that it placed."""
    loot: bool = False
    """Take from the chests of bastions and fortresses. Without it, an owner can say "you may loot"."""
    reflexes: ReflexSwitches = ReflexSwitches()

    def chests_in(self, dimension: str) -> list[Pos]:
        return [Pos(*at) for at in self.chests] if dimension == "overworld" else []
