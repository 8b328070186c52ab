"""Where something new goes: where the order says, or else at home, or else by whoever asked."""

from minebrain.actions.where import OutOfSight, Where
from minebrain.body import Body
from minebrain.body.home import home_of
from minebrain.building.ground import Ground
from minebrain.world import Cause, Failure, Pos
from minebrain.world.cuboid import Cuboid


def wanted_at(body: Body, where: Where | None, speaker: Pos | None) -> Pos | None:
    """None where anywhere will do. Raises OutOfSight, or Failure if there is no such place."""
    if where is None:
        return home_of(body.memory) or speaker
    box = where.fixed(body, speaker).box
    assert box
    return box.middle._replace(y=box.low.y)


def choose_plot(body: Body, width: int, length: int, where: Where | None = None, speaker: Pos | None = None) -> Cuboid:
    """Dry, free and fairly level ground, as one layer at the height of the feet. It only looks.

    Raises OutOfSight, or Failure if there is no room.
    """
    centre = wanted_at(body, where, speaker) or body.seen.cell
    if body.blocks.at(centre) is None:
        raise OutOfSight(centre)
    if plot := Ground(body, centre).best_plot(width, length):
        return plot
    message = f"there is no dry, free and fairly level ground for {width} by {length} near {centre}. Name another place"
    raise Failure(Cause.NO_ROOM, message)
