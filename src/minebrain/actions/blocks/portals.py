"""`build`, when the current task is a nether portal."""

from dataclasses import replace

from pydantic import PrivateAttr

from minebrain.actions.blocks.building import Build
from minebrain.body import Body
from minebrain.skills.portals.knowing import remember
from minebrain.skills.portals.making import begin_portal, finish_portal
from minebrain.skills.portals.siting import PortalWish
from minebrain.world.portals import PortalFrame


class BuildPortal(Build):
    """A tracker puts it in the place of a plain `build`. Only an owner's goal lets it work inside a build."""

    _wish: PortalWish = PrivateAttr()
    _frame: PortalFrame | None = PrivateAttr()
    _ordered: bool = PrivateAttr()

    @classmethod
    def of(cls, wish: PortalWish, frame: PortalFrame | None, *, ordered: bool) -> "BuildPortal":
        action = cls()
        action._wish, action._frame, action._ordered = wish, frame, ordered
        return action

    def run(self, body: Body) -> str:
        allowed = any(permit.portal for permit in body.reserved.permits)
        frame = self._frame or begin_portal(body, replace(self._wish, ordered=self._wish.ordered and allowed))
        remember(body.memory, body.blocks, frame)
        body.ledger.deeds[f"begun>{frame.corner}"] += 1
        finish_portal(body, frame, ordered=self._ordered and allowed, cast=self._wish.cast)
        return f"the portal at {frame.corner} is lit"
