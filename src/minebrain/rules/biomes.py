"""The names of the overworld's biomes."""

from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from minebrain.rules.knowledge import LANDSCAPE
from minebrain.rules.lookup import MAX_NAME_LENGTH, UnknownName, plain, root_words

BIOMES = tuple(sorted(LANDSCAPE.biomes))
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
