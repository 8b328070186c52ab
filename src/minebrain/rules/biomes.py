"""The names of the overworld's biomes."""

from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from minebrain.rules.lookup import MAX_NAME_LENGTH, UnknownName, plain, root_words

BIOMES = (
    "badlands", "bamboo_jungle", "beach", "birch_forest", "cherry_grove", "cold_ocean", "dark_forest",
    "deep_cold_ocean", "deep_frozen_ocean", "deep_lukewarm_ocean", "deep_ocean", "desert", "eroded_badlands",
    "flower_forest", "forest", "frozen_ocean", "frozen_peaks", "frozen_river", "grove", "ice_spikes", "jagged_peaks",
    "jungle", "lukewarm_ocean", "mangrove_swamp", "meadow", "mushroom_fields", "ocean", "old_growth_birch_forest",
    "old_growth_pine_taiga", "old_growth_spruce_taiga", "pale_garden", "plains", "river", "savanna", "savanna_plateau",
    "snowy_beach", "snowy_plains", "snowy_slopes", "snowy_taiga", "sparse_jungle", "stony_peaks", "stony_shore",
    "sunflower_plains", "swamp", "taiga", "warm_ocean", "windswept_forest", "windswept_gravelly_hills",
    "windswept_hills", "windswept_savanna", "wooded_badlands",
)  # fmt: skip
_FAMILIES = ("hills", "peaks", "mountains")
_ALIASES = {"sea": "ocean", "mesa": "badlands", "wood": "forest", "savannah": "savanna", "spruce forest": "taiga"}
_MOUNTAINS = ("hills", "peaks", "slopes")


def read_biome(text: str) -> str:
    """A biome that lies under the open sky, or a family of them."""
    words = " ".join(word for word in root_words(plain(text)) if word not in ("a", "an", "the", "biome"))
    names = {" ".join(root_words(plain(name))): name for name in (*BIOMES, *_FAMILIES)} | _ALIASES
    if words not in names:
        raise UnknownName("biome", text, [name for name in BIOMES if words[:3] in name][:3])
    return names[words]


def is_kind_of(biome: str | None, wanted: str) -> bool:
    """A birch_forest is a forest."""
    return biome is not None and biome.endswith(_MOUNTAINS if wanted == "mountains" else wanted)


BiomeName = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME_LENGTH), AfterValidator(read_biome)]
