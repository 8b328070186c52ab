"""Home: a saved place, and the named buildings, fields and pens about it."""

import math

from minebrain.body.memory import Building, Memory
from minebrain.world import Pos
from minebrain.world.cuboid import Cuboid

NAMES = ("home", "base")
HOME_RANGE = 48  # blocks to a plot that still belongs to it
RUIN = 0.3  # of its blocks
DWELLINGS = ("house", "shelter")


def home_of(memory: Memory) -> Pos | None:
    return next((memory.places[name] for name in NAMES if name in memory.places), None)


def noun_of(name: str) -> str:
    """What "cow pen 2" is: a pen."""
    return next((word for word in reversed(name.lower().split()) if not word.isdigit()), "")


def plots_about(memory: Memory, centre: Pos, radius: float = HOME_RANGE) -> dict[str, Cuboid]:
    """By name, the nearest first."""
    boxes = sorted(((name, Cuboid(*box)) for name, box in memory.plots.items()), key=lambda pair: pair[1].gap(centre))
    return {name: box for name, box in boxes if box.gap(centre) <= radius}


def area_about(memory: Memory, home: Pos) -> Cuboid:
    """The ground that home takes up, at the height of its saved place."""
    corners = (at._replace(y=home.y) for box in plots_about(memory, home).values() for at in (box.low, box.high))
    return Cuboid.about([home, *corners])


def forget_ruin(memory: Memory, at: Pos) -> None:
    """The bot has broken a block of its own. A building that it has pulled down frees its plot and its name."""
    for name, building in list(memory.buildings.items()):
        plot = Cuboid(*memory.plots[name])
        if at in plot and sum(cell in plot for cell in memory.placed) < RUIN * building.blocks:
            memory.forget_plot(name)


def dwelling_near(memory: Memory, centre: Pos, radius: float = HOME_RANGE) -> tuple[str, Building] | None:
    """The nearest house that the bot built, with its name."""
    own = ((name, each) for name, each in memory.buildings.items() if each.kind in DWELLINGS)
    near = [(name, each) for name, each in own if math.dist(each.site.origin, centre) <= radius]
    return min(near, key=lambda pair: math.dist(pair[1].site.origin, centre), default=None)
