"""What a graph of the simulator's objects may name."""

import pkgutil
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from types import FunctionType
from typing import Any, get_args

import numpy as np

from minebrain.rules import Dimension
from minebrain.rules.knowledge import MOBS, SPAWNS
from minebrain.saves import SavedOffer
from minebrain.sim.snapshot.graph import Graph, Vocabulary, dump, load
from minebrain.sim.snapshot.remains import Remains
from minebrain.sim.universe import Universe
from minebrain.world import Components, Entity, Event, Pos, Section, SectionKey, Stack, Vec

_PACKAGE = "minebrain.sim"
_LEFT_OUT = ("snapshot", "terrain")  # terrain is made again, and it alone reads files
_RECORDS = (Pos, Vec, Stack, Components, Entity, SavedOffer, *get_args(Event))


def freeze(universe: Universe, root: object, classes: Iterable[type] = ()) -> Graph:
    """Everything that `root` leads to, but for the blocks, which are in `Remains`. No primitive may be under way.

    `classes` are those from outside the simulator. Raises Unstorable.
    """
    sections = {dimension: level.grid.edited for dimension, level in universe.levels.items()}
    return dump(root, _vocabulary(universe, sections, classes))


def thaw(graph: Graph, remains: Remains, blank: Universe, classes: Iterable[type] = ()) -> Any:
    """The root. `blank` is a new universe of the same seed or save, which lends its rules and its terrain."""
    sections = {level.dimension: level.blocks(blank.rules) for level in remains.levels}
    return load(graph, _vocabulary(blank, sections, classes))


def _vocabulary(
    universe: Universe, sections: Mapping[Dimension, Mapping[SectionKey, Section]], classes: Iterable[type]
) -> Vocabulary:
    rules = universe.rules
    given: dict[str, object] = {"rules": rules, "blocks": rules.states.blocks, "states": rules.states.by_id}
    given |= {f"block {name}": block for name, block in rules.blocks.items()}
    given |= {f"habits {kind}": MOBS.habits_of(kind) for kind in rules.mobs}
    given |= {f"spawns {dimension}": facts for dimension, facts in SPAWNS.items()}
    for dimension, edited in sections.items():
        given[f"terrain {dimension}"] = universe.level(dimension).grid.terrain
        given |= {f"section {dimension} {key}": section for key, section in edited.items()}
    kept = {id(value) for value in given.values()}
    own_classes, functions = _of_the_simulator()
    return Vocabulary(
        {kind.__name__: kind for kind in (*own_classes, *_RECORDS, *classes)},
        functions,
        given,
        is_cached=lambda value: isinstance(value, np.ndarray) and id(value) not in kept,  # an untouched section
    )


@cache
def _of_the_simulator() -> tuple[list[type], dict[str, FunctionType]]:
    names = (each.name for each in pkgutil.walk_packages(import_module(_PACKAGE).__path__, f"{_PACKAGE}."))
    modules = [import_module(name) for name in names if name.split(".")[2] not in _LEFT_OUT]
    own = [each for module in modules for each in _defined_in(module, module.__name__)]
    classes = [each for each in own if isinstance(each, type)]
    own += (each for kind in classes for each in _defined_in(kind, kind.__module__))
    functions = (each for each in own if isinstance(each, FunctionType))
    return classes, {f"{each.__module__.removeprefix(_PACKAGE)}.{each.__qualname__}": each for each in functions}


def _defined_in(holder: object, module: str) -> list[object]:
    members = (each for name, each in vars(holder).items() if not name.startswith("__"))
    return [each for each in members if isinstance(each, type | FunctionType) and each.__module__ == module]
