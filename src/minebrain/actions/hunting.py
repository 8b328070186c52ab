"""Hunting."""

from collections.abc import Iterable

from minebrain.actions.arguments import Count, amounts, partly
from minebrain.actions.base import Action, Guide
from minebrain.actions.where import Where, WhereText
from minebrain.body import Body
from minebrain.rules.fields import ItemName, MobName
from minebrain.rules.knowledge import MOBS
from minebrain.skills.searching.exploring import FAR
from minebrain.skills.survival.hunting import Hunt
from minebrain.text import listed
from minebrain.world import Cause, Entity, Failure


class KillMob(Action):
    """Find and kill mobs; with item, count is of that drop."""

    action_type = "kill_mob"
    guide = Guide(
        when="you need meat, wool, leather or string",
        when_not="in self-defence, which is automatic",
        examples=({"mob": "cow", "count": 2}, {"mob": "spider", "item": "string", "count": 3}),
        mistake="naming the drop as the mob",
        wrong={"mob": "beef"},
    )

    mob: MobName
    count: Count = 1
    item: ItemName | None = None
    where: WhereText | None = None
    bow: bool | None = None  # and nothing else; otherwise the bot chooses

    def run(self, body: Body) -> str:
        if self.mob in MOBS.never_attacked:
            raise Failure(Cause.PROTECTED, f"the bot never attacks a {self.mob}. Choose another target", self.mob)
        items = body.rules.members(self.item) if self.item else ()
        drops = [drop.item for drop in body.rules.mobs[self.mob].drops]
        if self.mob in MOBS.woolly:
            drops += body.rules.members("#wool")
        if items and not (items := tuple(item for item in items if item in drops)):
            message = f"a {self.mob} drops {listed(drops[:3])}, never {self.item}. Leave item out"
            raise Failure(Cause.REFUSED, message, self.item)
        hunt = Hunt(body, (self.mob,), self.count, items)
        hunt.with_bow = bool(self.bow)
        if self.where:
            where = self.where.reached(body)
            hunt.among = {mob.id for mob in within(body.seen.entities, where)}
        try:
            hunt.run(search=0 if self.where else FAR)
        except Failure as failure:
            raise partly(failure, hunt.got, self.count, self.item or self.mob) from None
        gains = {item: count for item, count in hunt.gains.items() if item in drops}
        return f"killed {hunt.killed} {self.mob} and got {amounts(gains)}"


def within(mobs: Iterable[Entity], where: Where) -> list[Entity]:
    return [mob for mob in mobs if where.box and mob.position.cell in where.bounds.grown(0, 1)]
