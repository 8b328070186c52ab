"""What can be said against a blueprint before any work is done. Each check raises BadInput with the mend."""

from collections import Counter
from collections.abc import Iterator, Mapping

from minebrain.building.access import access
from minebrain.building.blueprint import Blueprint
from minebrain.building.pieces import AIR, Piece, can_hold
from minebrain.errors import BadInput
from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS, FARMING
from minebrain.solver import Situation, find_route
from minebrain.text import listed
from minebrain.world import Pos

MOST_NAMED = 8


def check_buildable(rules: Rules, blueprint: Blueprint) -> None:
    """Every block has an item, and something to hang on if it needs that."""
    if unplaceable := {name: n for name, n in blueprint.materials(rules).items() if not rules.members(name)}:
        raise BadInput(f"The bot cannot place {amounts_of(unplaceable)}. Replace that, or leave it out.")
    if (at := next(unheld(rules, blueprint.cells), None)) is not None:
        holder = at.offset(*(piece := blueprint.cells[at]).clicks(rules)[0].step)
        raise BadInput(f"The {piece} at {at} has nothing to hold it. Put a block at {holder}.")


def unheld(rules: Rules, cells: Mapping[Pos, Piece]) -> Iterator[Pos]:
    """The torches, doors, plants and sand that would not stay."""
    leaning = {piece for piece in set(cells.values()) if piece.needs_placing and piece.leans(rules)}

    def is_held(piece: Piece, holder: Pos) -> bool:
        if piece.is_poured or (holder not in cells and holder.y < 0):
            return True
        block, name = cells.get(holder, AIR).like(rules), piece.like(rules).name
        if name in BLOCKS.support.plants or name in BLOCKS.placing.tall_plants:
            return block.name in (*BLOCKS.support.dirts, FARMING.farmland)
        needs_a_wall = name in BLOCKS.support.on_walls or name in BLOCKS.placing.clinging
        return block.full_cube if needs_a_wall else can_hold(block, piece, rules)

    for at, piece in cells.items():
        if piece in leaning and not any(is_held(piece, at.offset(*click.step)) for click in piece.clicks(rules)):
            yield at


def check_supplies(rules: Rules, blueprint: Blueprint, situation: Situation) -> None:
    """Every material is held, or can be gathered or made."""
    materials = blueprint.materials(rules)
    lacking = {name: n for name, n in materials.items() if not find_route(rules, {name: n}, situation).possible}
    if lacking:
        raise BadInput(f"The bot cannot get {amounts_of(lacking)}. Give it that, or choose other blocks.")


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


def amounts_of(counts: Mapping[str, int]) -> str:
    named = [f"{count} {name}" for name, count in Counter(counts).most_common(MOST_NAMED)]
    return listed(named + [f"{len(counts) - MOST_NAMED} other kinds"] * (len(counts) > MOST_NAMED))
