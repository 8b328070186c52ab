"""The ways of getting items. Each mechanic is one module: its ways, the action for its steps, and their wording.

`minebrain.solve` loads this package, and must start without the body or pydantic. So a module here imports actions and
skills inside the method that uses them.
"""

from functools import lru_cache

from minebrain.errors import BadInput
from minebrain.mechanics.animals.bees import Beekeeping
from minebrain.mechanics.animals.brushing import Brushing
from minebrain.mechanics.animals.eggs import Laying
from minebrain.mechanics.animals.fishing import Fishing
from minebrain.mechanics.base import Mechanic, action_for, describe, mechanic_of
from minebrain.mechanics.blocks.concrete import Hardening
from minebrain.mechanics.blocks.reworking import Carving, Scraping, Stripping, Wetting
from minebrain.mechanics.blocks.stonecutting import Stonecutting
from minebrain.mechanics.blocks.weathering import Drying, Oxidising
from minebrain.mechanics.buckets import Filling
from minebrain.mechanics.composting import Composting
from minebrain.mechanics.crafting import Crafting
from minebrain.mechanics.creative import CreativeInventory
from minebrain.mechanics.enchanting import Enchanting
from minebrain.mechanics.farming import CropFarming
from minebrain.mechanics.gleaning import Gleaning
from minebrain.mechanics.handheld import MapDrawing, WaterBottling
from minebrain.mechanics.hunting import Hunting
from minebrain.mechanics.mining import BlockMining
from minebrain.mechanics.nether import Bartering, Brewing, Looting, Smithing
from minebrain.mechanics.shared_areas import FuelFetching, Reaping
from minebrain.mechanics.shearing import Shearing
from minebrain.mechanics.smelting import FurnaceSmelting
from minebrain.mechanics.storage import Taking
from minebrain.mechanics.trading import Trading

__all__ = ["MECHANICS", "Mechanic", "action_for", "describe", "mechanic_of", "mechanics_with"]

# Of two ways that cost the same, the earlier mechanic's is taken.
MECHANICS: tuple[Mechanic, ...] = (
    CreativeInventory(),
    Taking(),
    BlockMining(),
    Hunting(),
    Shearing(),
    Filling(),
    Brushing(),
    Laying(),
    Beekeeping(),
    Fishing(),
    Reaping(),
    FuelFetching(),
    CropFarming(),
    Gleaning(),
    Crafting(),
    FurnaceSmelting(),
    Stripping(),
    Hardening(),
    Stonecutting(),
    Carving(),
    Wetting(),
    Oxidising(),
    Scraping(),
    Drying(),
    Composting(),
    Smithing(),
    Brewing(),
    Bartering(),
    Looting(),
    WaterBottling(),
    MapDrawing(),
    Trading(),
    Enchanting(),
)


@lru_cache(maxsize=8)
def mechanics_with(*extensions: type[Mechanic]) -> tuple[Mechanic, ...]:
    """The built-in ones and these. The answer is kept, since the solver keeps what it works out by mechanic."""
    added: dict[str, Mechanic] = {}
    for extension in dict.fromkeys(extensions):
        if not isinstance(getattr(extension, "kind", None), str):
            raise BadInput(f'The extension {extension.__name__} has no name. Give it kind = "...".')
        if extension.__abstractmethods__:
            raise BadInput(f"The extension {extension.__name__} lacks its method ways.")
        if extension.action is Mechanic.action and not hasattr(extension, "make"):
            raise BadInput(f"The extension {extension.__name__} cannot do its steps. Give it a method make or action.")
        if extension.kind in added:
            raise BadInput(f'Two mechanics have the kind "{extension.kind}". Give {extension.__name__} another.')
        added[extension.kind] = extension()
    # An extension keeps its kind when a later release builds one in.
    return tuple(({mechanic.kind: mechanic for mechanic in MECHANICS} | added).values())
