"""Trackers with a `where`, which is fixed when they are taken up."""

from dataclasses import replace

from minebrain.actions import Action, Move
from minebrain.actions.where import NEARBY, STRUCTURES, OutOfSight, Where, WhereText
from minebrain.body import Body
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Facts, Tracker, tallied
from minebrain.world import Failure
from minebrain.world.cuboid import Cuboid


def fixed(where: Where, facts: Facts, body: Body) -> Where:
    """The same, if it cannot be told from here. Raises Blocked if there is no such place."""
    sown = [plot for name, plot in facts.memory.plots.items() if tallied(facts, "deeds", [f"sown>{name}"]) > 0]
    if sown and where.kind == "field" and not where.box:  # "it" is the field that the goal has just laid out
        return replace(where, box=Cuboid(*sown[-1]))
    if not where.box and where.name.lower() in STRUCTURES:  # "it" is what the goal has just built
        for name, built in reversed(facts.memory.buildings.items()):
            kind = STRUCTURES.get("building" if built.kind == "design" else built.kind)
            if kind == where.kind and tallied(facts, "deeds", [f"raised>{name}"]) > 0:
                return replace(where, box=Cuboid(*built.inside))
    try:
        return where.fixed(body, facts.speaker)
    except OutOfSight:
        return where
    except Failure as failure:
        raise Blocked(str(failure)) from None


class Located(Tracker):
    """With no `where`, it is about what is near whoever gave the order."""

    where: WhereText | None = None

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        where = fixed(self.where or NEARBY, facts, body)
        tracker = self if where == self.where else self.model_copy(update={"where": where})
        if tracker.bounds(facts) and (reason := tracker.is_missing(facts)):
            raise Blocked(reason)
        return tracker

    def is_missing(self, facts: Facts) -> str | None:
        """Why there is nothing there to work on."""
        return None

    def bounds(self, facts: Facts) -> Cuboid | None:
        """None until it is fixed and in sight."""
        if not (self.where and self.where.box):
            return None
        return self.where.bounds if facts.blocks.at(self.where.box.middle) else None

    def way_there(self, facts: Facts) -> Action | None:
        return None if self.bounds(facts) else Move.model_construct(where=self.where or NEARBY)

    @property
    def _there(self) -> str:
        if self.where is None:
            return ""
        return f" at {self.where}" if self.where.relation == "at" else f" {self.where}"
