"""A model's own design: a list of shapes, drawn and checked."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from minebrain.building.blueprint import Blueprint, drawn
from minebrain.building.checks import check_buildable, check_supported, check_way_in
from minebrain.building.pieces import AIR, read_piece
from minebrain.building.shapes import Drawing
from minebrain.errors import BadInput
from minebrain.rules import Rules

MAX_SHAPES = 40
MAX_DESIGN_SIDE = 24
MAX_DESIGN_BLOCKS = 2000

Corner = Annotated[list[int], Field(min_length=3, max_length=3)]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    shape: Literal["box", "walls", "roof", "opening"]
    start: Corner
    end: Corner
    block: str | None = Field(None, max_length=150)


class Design(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    shapes: list[Shape] = Field(min_length=1, max_length=MAX_SHAPES)

    def blueprint(self, rules: Rules) -> Blueprint:
        """Raises BadInput with what the model should mend."""
        plan = Drawing(rules)
        for number, shape in enumerate(self.shapes, start=1):
            try:
                _draw(plan, shape)
            except BadInput as error:
                raise BadInput(f"Shape {number} ({shape.shape}): {error}") from None
        if (count := sum(not piece.is_air for piece in plan.cells.values())) > MAX_DESIGN_BLOCKS:
            raise BadInput(f"It takes {count} blocks, and the limit is {MAX_DESIGN_BLOCKS}. Make it smaller.")
        check_supported(plan.cells)
        blueprint = drawn(rules, plan.cells)
        check_way_in(rules, blueprint)
        check_buildable(rules, blueprint)
        return blueprint


def _draw(plan: Drawing, shape: Shape) -> None:
    if not all(-1 <= n < MAX_DESIGN_SIDE for n in (*shape.start, *shape.end)):
        raise BadInput(f"It is too large. Keep x, y and z between -1 and {MAX_DESIGN_SIDE - 1}.")
    if not shape.block and shape.shape != "opening":
        raise BadInput("It needs a block.")
    piece = read_piece(plan.rules, shape.block) if shape.block else AIR
    if shape.shape == "roof" and not piece.like(plan.rules).full_cube:
        raise BadInput("Name a full block, such as #planks. Its stairs are chosen for you.")
    (x, y, z), (far_x, far_y, far_z) = shape.start, shape.end
    draw = {"walls": plan.walls, "roof": plan.roof}.get(shape.shape, plan.box)
    draw((x, y, z), (far_x, far_y, far_z), piece)
