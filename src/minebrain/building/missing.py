"""The blocks of a blueprint that cannot be had or placed, and what is built without them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from minebrain.building.blueprint import Blueprint, drawn
from minebrain.building.checks import amounts_of, unheld
from minebrain.building.pieces import AIR, BLANKS, Piece, make_piece
from minebrain.errors import BadInput
from minebrain.rules import Rules, load_rules
from minebrain.rules.knowledge import BLOCKS
from minebrain.rules.names import read_block
from minebrain.solver import Situation, find_route
from minebrain.text import listed
from minebrain.world import Pos

MOST_NAMED = 8


class BuildingSettings(BaseModel):
    """Blocks of a blueprint file that cannot be had or placed."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    missing: Literal["ask", "leave_out", "replace"] = "ask"
    """With "replace", a common block of the same shape stands in, where there is one."""
    replace: dict[str, str] = Field(default={}, max_length=1000)
    """Blocks to use for others, whether or not those can be had. "air" leaves one out."""

    @field_validator("replace")
    @classmethod
    def _read_blocks(cls, given: dict[str, str]) -> dict[str, str]:
        def plain(name: str) -> str:
            return "_".join(name.lower().split()).removeprefix("minecraft:")

        return {plain(a): AIR.block if plain(b) in BLANKS else read_block(load_rules(), b) for a, b in given.items()}


@dataclass(frozen=True, slots=True)
class Adaptation:
    blueprint: Blueprint
    left_out: dict[str, int]
    replaced: dict[str, str]
    objections: list[str]  # to the blueprint as it was, which no entry of `replace` answers


class MissingBlocks(BadInput):
    """A yes, or a setting, lets the work go on without them."""

    def __init__(self, adaptation: Adaptation) -> None:
        self.problem = " ".join(adaptation.objections)
        self.offer = changes_in_words(adaptation.left_out, adaptation.replaced)
        super().__init__(f'{self.problem} Give the bot what it lacks, or add "--missing replace": {self.offer}.')


def adapted(
    rules: Rules,
    blueprint: Blueprint,
    unknown: Mapping[str, int],
    settings: BuildingSettings,
    situation: Situation | None,
) -> Adaptation:
    """`unknown` is what its file had besides. With no situation, every item is at hand, as in creative mode."""

    @cache
    def can_get(item: str, count: int) -> bool:
        return situation is None or find_route(rules, {item: count}, situation).possible

    chosen = _swapped(rules, blueprint, lambda piece: settings.replace.get(piece.block))
    bill = Blueprint(chosen).materials(rules)
    unplaceable = {item: count for item, count in bill.items() if not rules.members(item)}
    lacking = {item: count for item, count in bill.items() if item not in unplaceable and not can_get(item, count)}

    def stand_in(piece: Piece) -> str | None:
        if not any(item in unplaceable or item in lacking for item in piece.items(rules)):
            return None
        options = () if settings.missing == "leave_out" else _stand_ins(rules, piece)
        return next((name for name in options if can_get(Piece(name).items(rules)[0], 1)), AIR.block)

    cells = _swapped(rules, Blueprint(chosen), stand_in)
    loose = [at for at in unheld(rules, blueprint.cells) if blueprint.cells[at] == chosen[at]]
    while falling := list(unheld(rules, cells)):
        cells |= {cell: AIR for at in falling for cell in (at, cells[at].second_cell(at) or at)}
    changed = [(was, cells[at]) for at, was in blueprint.cells.items() if was.needs_placing and was != cells[at]]
    foreign = {name: count for name, count in unknown.items() if name not in settings.replace}
    objections = [
        foreign and f"Minecraft {rules.version} does not have {amounts_of(foreign)}.",
        unplaceable and f"The bot cannot place {amounts_of(unplaceable)}.",
        lacking and f"The bot cannot get {amounts_of(lacking)}.",
        loose
        and f"The {blueprint.cells[loose[0]]} at {loose[0]} has nothing to hold it"
        + f", nor have {len(loose) - 1} more" * (len(loose) > 1)
        + ".",
    ]
    objected = [each for each in objections if isinstance(each, str)]
    if all(piece.is_air for piece in cells.values()):
        raise BadInput(f"{' '.join(objected)} That leaves nothing to build. Choose other blocks.".strip())
    return Adaptation(
        drawn(rules, cells, blueprint.spans) if changed else blueprint,
        dict(Counter(unknown) + Counter(was.block for was, now in changed if now.is_air)),
        {was.block: now.block for was, now in changed if not now.is_air},
        objected,
    )


def changes_in_words(left_out: Mapping[str, int], replaced: Mapping[str, str]) -> str:
    """As in "with stone_bricks for prismarine, and without 5 lantern"."""
    swaps = [f"{new} for {old}" for old, new in replaced.items()]
    swaps[MOST_NAMED:] = [f"stand-ins for {len(swaps) - MOST_NAMED} other kinds"] * (len(swaps) > MOST_NAMED)
    parts = [swaps and f"with {listed(swaps)}", left_out and f"without {amounts_of(left_out)}"]
    return ", and ".join(part for part in parts if isinstance(part, str))


def _swapped(rules: Rules, blueprint: Blueprint, choose: Callable[[Piece], str | None]) -> dict[Pos, Piece]:
    """Each piece keeps as much of its state as its new block has."""

    @cache
    def swap(piece: Piece) -> Piece:
        if piece.is_air or (name := choose(piece)) is None:
            return piece
        like = Piece(name).like(rules)
        allowed = rules.states.layout(like).properties
        new = make_piece(rules, name, {key: value for key, value in piece.state if value in allowed.get(key, ())})
        return AIR if piece.comes_free and not new.comes_free else new

    return {at: swap(piece) for at, piece in blueprint.cells.items()}


def _stand_ins(rules: Rules, piece: Piece) -> Iterator[str]:
    block = piece.like(rules)
    if piece.plant(rules):
        yield BLOCKS.placing.pot
    for name, kinds in BLOCKS.placing.stand_ins.items():
        if block.name in kinds and name != block.name and name in rules.blocks:
            yield name
    if block.full_cube:
        yield BLOCKS.placing.plain_block
