"""`build`, when the current task is an earthwork."""

from collections.abc import Callable

from pydantic import PrivateAttr

from minebrain.actions.blocks.building import Build
from minebrain.body import Body
from minebrain.skills.earthworks.working import Digger
from minebrain.skills.earthworks.worksite import Worksite
from minebrain.text import counted
from minebrain.world import Blocks, Failure


class BuildEarthwork(Build):
    """A tracker puts it in the place of a plain `build`, so no model chooses its cells."""

    _noun: str = PrivateAttr()
    _site: Callable[[Blocks], Worksite] = PrivateAttr()

    @classmethod
    def of(cls, noun: str, site: Callable[[Blocks], Worksite]) -> "BuildEarthwork":
        action = cls()
        action._noun, action._site = noun, site
        return action

    def run(self, body: Body) -> str:
        digger = Digger(body)
        try:
            digger.finish(self._site(body.blocks))
        except Failure as failure:
            site = self._site(body.blocks)
            left = counted(len(site.to_dig(body.blocks)) + len(site.to_lay(body.blocks)), "block")
            raise Failure(failure.cause, f"{failure}. The {self._noun} still lacks {left}", failure.subject) from None
        return f"dug {digger.broken} and laid {digger.laid} blocks for the {self._noun}"
