"""What can be said against a blueprint before any work is done. Each check raises BadInput with the mend."""

from collections import Counter
from collections.abc import Mapping
from itertools import product

from minebrain.building.access import access
from minebrain.building.blueprint import Blueprint
from minebrain.building.pieces import Piece
from minebrain.errors import BadInput
from minebrain.rules import Rules
from minebrain.solver import Situation, find_route
from minebrain.text import listed
from minebrain.world import Pos

MOST_NAMED = 8
# From a block to the feet of one who is sure to reach what it is placed against, the nearest first.
_STANCES = sorted(product(range(-3, 4), range(-4, 3), range(-3, 4)), key=lambda step: sum(map(abs, step)))


def check_buildable(rules: Rules, blueprint: Blueprint) -> None:
    """Every block has an item, something to hang on if it needs that, and a spot from which it can be placed."""
    cells = blueprint.cells
    if unplaceable := {name: n for name, n in blueprint.materials(rules).items() if not rules.members(name)}:
        raise BadInput(f"The bot cannot place {_counted(unplaceable)}. Replace that, or leave it out.")
    standing = access(rules, blueprint).open_cells
    for at, piece in cells.items():
        if not piece.needs_placing:
            continue
        holders = [at.offset(*click.step) for click in piece.clicks(rules)]
        if piece.leans(rules) and not any(
            cells[holder].like(rules).solid if holder in cells else holder.y < 0 for holder in holders
        ):
            raise BadInput(f"The {piece} at {at} has nothing to hold it. Put a block at {holders[0]}.")
        if not any((at.x + x, at.y + y, at.z + z) in standing for x, y, z in _STANCES):
            raise BadInput(f"The {piece.block} at {at} is too deep inside to be reached. Make it hollow, with a door.")


def check_supplies(rules: Rules, blueprint: Blueprint, situation: Situation) -> None:
    """Every material is held, or can be gathered or made."""
    materials = blueprint.materials(rules)
    lacking = {name: n for name, n in materials.items() if not find_route(rules, {name: n}, situation).possible}
    if lacking:
        raise BadInput(f"The bot cannot get {_counted(lacking)}. Give it that, or choose other blocks.")


def check_supported(cells: Mapping[Pos, Piece]) -> None:
    """Every block is joined to the ground, face to face."""
    solid = {at for at, piece in cells.items() if not piece.is_air}
    joined = [at for at in solid if at.y <= 0]
    loose = solid.difference(joined)
    for at in joined:
        touching = loose.intersection(at.neighbours())
        loose -= touching
        joined += touching
    if loose:
        at = min(loose, key=lambda at: (at.y, at))
        others = f" and {len(loose) - 1} more float" if len(loose) > 1 else " floats"
        raise BadInput(f"The block at {list(at)}{others}. Join every block to the ground, face to face.")


def check_way_in(rules: Rules, blueprint: Blueprint) -> None:
    if access(rules, blueprint).shut_rooms:
        raise BadInput("A room has no way in. Add an opening 2 high at the level of its floor, with nothing before it.")


def _counted(counts: Mapping[str, int]) -> str:
    named = [f"{count} {name}" for name, count in Counter(counts).most_common(MOST_NAMED)]
    return listed(named + [f"{len(counts) - MOST_NAMED} other kinds"] * (len(counts) > MOST_NAMED))
