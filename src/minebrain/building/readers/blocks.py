"""From the blocks that a file names to a blueprint."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from minebrain.building.blueprint import Blueprint, drawn, lowered
from minebrain.building.pieces import AIR, BLANKS, Piece, make_piece
from minebrain.building.text_format import on_the_ground
from minebrain.errors import BadInput
from minebrain.rules import Rules
from minebrain.text import one_line
from minebrain.world import Pos

MAX_UNKNOWN = 200  # kinds of block

State = tuple[str, str]  # a name or a tag, and properties such as "facing=east,half=top"


class Imported(NamedTuple):
    blueprint: Blueprint
    unknown: dict[str, int]  # the blocks of mods and of later versions, in whose cells it has air


def imported(rules: Rules, found: Mapping[Pos, State], sunk: int | None = None) -> Imported:
    """The cells start at layer 0."""
    pieces, unknown = {}, Counter[str]()
    for state, count in Counter(found.values()).items():
        name, properties = state
        if name in BLANKS or rules.block_members(name):
            pieces[state] = make_piece(rules, name, dict(pair.split("=") for pair in properties.split(",") if pair))
        else:
            pieces[state] = AIR
            unknown[one_line(name, 50)] += count
    if len(unknown) > MAX_UNKNOWN or (unknown and all(piece.is_air for piece in pieces.values())):
        example = next(iter(unknown))
        raise BadInput(f"Minecraft {rules.version} has too few of its blocks: not {example}, for one. Replace them.")
    cells = _without_lone_halves({at: pieces[state] for at, state in found.items()})
    return Imported(on_the_ground(rules, cells) if sunk is None else drawn(rules, lowered(cells, sunk)), dict(unknown))


def _without_lone_halves(cells: dict[Pos, Piece]) -> dict[Pos, Piece]:
    """A selection's edge may cut through a bed or a tall plant."""
    firsts = {second: at for at, piece in cells.items() if piece.state and (second := piece.second_cell(at))}
    lone = [at for at, piece in cells.items() if piece.state and piece.comes_free and at not in firsts]
    lone += [at for second, at in firsts.items() if cells.get(second, AIR).block not in (AIR.block, cells[at].block)]
    return cells | dict.fromkeys(lone, AIR)
