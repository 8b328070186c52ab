"""Puts the bot's state and its plan's status into the journal, for those who watch."""

from typing import Any

from minebrain.body import Body
from minebrain.planning.manager import PlanManager
from minebrain.planning.summary import summary, task_states

TICKS_APART = {True: 20, False: 200}  # by whether the world runs in real time
IDLE_TICKS_APART = 1200
ENTITIES_SHOWN = 12


class Reporter:
    def __init__(self, body: Body, suggest: bool) -> None:
        self._body = body
        self._suggest = suggest
        self._looked = self._logged = -IDLE_TICKS_APART
        self._state: dict[str, Any] = {}
        self._tasks: list[dict[str, Any]] = []

    def now_and_then(self, manager: PlanManager | None) -> None:
        if self._body.seen.tick - self._looked >= TICKS_APART[self._body.world.realtime]:
            self.report(manager)

    def report(self, manager: PlanManager | None) -> None:
        """Log what has changed."""
        seen, log = self._body.seen, self._body.journal.log
        self._looked = seen.tick
        state = {"position": seen.cell, "health": round(seen.health, 1), "food": seen.food, "inventory": seen.inventory}
        if state != self._state or seen.tick - self._logged >= IDLE_TICKS_APART:
            self._state, self._logged = state, seen.tick
            others = [entity for entity in seen.entities if entity.kind != "item"][:ENTITIES_SHOWN]
            entities = [{"kind": entity.kind, "position": entity.position.cell} for entity in others]
            log("state", **state, day=seen.day, time_of_day=seen.time_of_day, entities=entities)
        if manager and manager.progress and (tasks := task_states(manager)) != self._tasks:
            self._tasks = tasks
            text = summary(manager, self._suggest)
            log("status", goal=manager.title, plan=manager.progress.plan.title, tasks=tasks, summary=text)
