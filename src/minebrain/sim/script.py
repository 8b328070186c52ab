"""What a config can make happen at a set tick."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from minebrain.rules.fields import ItemName, MobName

MOST_MOBS = 50

_READS = {
    "death": (),
    "disconnect": (),
    "ban": (),
    "lose": ("item", "count"),
    "ignored_dig": ("count",),
    "mob": ("mob", "count"),
    "hunger": ("count",),
    "damage": ("count",),
    "night": (),
}


class Fault(BaseModel):
    """Scripted trouble."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    tick: int = Field(ge=0, description="When it happens. A second has 20 ticks.")
    kind: Literal["death", "lose", "disconnect", "ban", "ignored_dig", "mob", "hunger", "damage", "night"]
    bot: str | None = Field(
        None, max_length=254, description="In a crew, the bot that it happens to. Default: the lead."
    )
    item: ItemName | None = Field(None, description="For lose: an item or a #tag.")
    mob: MobName | None = Field(None, description="For mob: what appears. Default: a zombie.")
    count: int | None = Field(
        None, ge=1, le=10_000, description="How many items, digs, mobs, or points of food or health."
    )

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind == "lose" and self.item is None:
            raise ValueError('a "lose" fault needs the item that is lost, such as item = "stone_pickaxe"')
        for name in ("item", "mob", "count"):
            if getattr(self, name) is not None and name not in _READS[self.kind]:
                raise ValueError(f'a "{self.kind}" fault takes no {name}: leave it out')
        if self.kind == "mob" and (self.count or 1) > MOST_MOBS:
            raise ValueError(f'a "mob" fault brings at most {MOST_MOBS} mobs: lower its count')
        return self


class ChatLine(BaseModel):
    """A line that a player says."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    tick: int = Field(ge=0, description="When it is said. A second has 20 ticks.")
    player: str = Field(min_length=1, max_length=16, description="Who speaks.")
    text: str = Field(min_length=1, max_length=256, description="What they say.")
    whisper: bool = Field(False, description="Whisper it to the bot.")
