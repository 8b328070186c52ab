"""Looking about."""

from collections import Counter

from minebrain.actions.base import Action, Guide
from minebrain.actions.where import HERE, OutOfSight, Where, WhereText
from minebrain.body import Body
from minebrain.rules.knowledge import BLOCKS
from minebrain.skills.looking import lie_of_the_land, surface_map, surroundings
from minebrain.world import Cause, Failure, Pos
from minebrain.world.cuboid import Cuboid

SIGHTS = 10
KINDS = 8  # of item in a chest, and of block in a box
MAX_COUNTED = 4096  # cells


class Look(Action):
    """Tell what is about you or where; of a box, its blocks."""

    action_type = "look"
    guide = Guide(
        when="you need more than Near and Land tell",
        when_not="to search far off or open a chest",
        examples=({}, {"where": "4 64 0 to 9 65 0"}),
        mistake="giving a position",
        wrong={"position": [4, 64, 0]},
    )

    where: WhereText | None = None

    def run(self, body: Body) -> str:
        return look(body, self.where)


def look(body: Body, where: Where | None, speaker: Pos | None = None) -> str:
    """It takes no time and no step. Raises Failure."""
    try:
        box = (where or Where(name=HERE)).fixed(body, speaker).box
        assert box
        if body.blocks.at(box.middle._replace(y=body.blocks.min_y)) is None:
            raise OutOfSight(box.middle)
    except OutOfSight as far:
        raise Failure(Cause.OUT_OF_REACH, f"{far.at} is out of sight. Move there first") from None
    centre = box.middle
    near = f"Near: {'; '.join(surroundings(body, centre, KINDS)[:SIGHTS]) or 'nothing of note'}"
    heights = surface_map(body.blocks, centre)
    if where is None:
        return f"{near}. Land: {lie_of_the_land(body.blocks, centre)}. {heights}"
    return f"{box} holds {_contents(body, box)}. {heights}. {near}"


def _contents(body: Body, box: Cuboid) -> str:
    if box.volume > MAX_COUNTED:
        return f"more than the {MAX_COUNTED:,} blocks that one look counts"
    names = Counter(_as_seen(body, at) for at in box)
    return ", ".join(f"{count} {name}" for name, count in names.most_common(KINDS))


def _as_seen(body: Body, at: Pos) -> str:
    if (name := body.blocks.name(at)) is None:
        return "out of sight"
    bare = body.safety.sight == "all" or any(body.blocks.name(cell) in BLOCKS.airs for cell in (at, *at.neighbours()))
    return name if bare else "buried"
