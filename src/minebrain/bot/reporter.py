"""Puts the bot's state and its plan's status into the journal, for those who watch."""

from collections.abc import Sequence
from typing import Any

from minebrain.body import Body
from minebrain.bot.agenda import Agenda
from minebrain.llm import Asker
from minebrain.planning.manager import PlanManager
from minebrain.planning.schedule import GameTime
from minebrain.planning.summary import summary, task_states
from minebrain.world import Entity

TICKS_APART = {True: 20, False: 200}  # by whether the world runs in real time
IDLE_TICKS_APART = 1200
ENTITIES_SHOWN = 12


class Reporter:
    def __init__(self, body: Body, suggest: bool, askers: Sequence[Asker] = ()) -> None:
        self._askers = askers
        self._body = body
        self._suggest = suggest
        self._looked = self._logged = -IDLE_TICKS_APART
        self._turn_began = self._read = 0  # ticks
        self._state: dict[str, Any] = {}
        self._tasks: list[dict[str, Any]] = []
        self._activity: dict[str, str] = {}
        self._asking: list[str] = []
        self._dimension = "overworld"
        self._places: dict[str, Any] = {"places": {}, "plots": {}, "protected": []}
        self._protected = [(area.corner, area.opposite) for area in body.safety.protected]

    def now_and_then(self, manager: PlanManager | None) -> None:
        seen = self._body.seen
        if seen.tick - self._looked >= TICKS_APART[self._body.world.realtime] or seen.dimension != self._dimension:
            self._report_state()
            if seen.tick - self._read >= self._ticks_between_readings(seen.tick):
                self._report_tasks(manager)
            self._report_places()
        if self._askers:
            self._state_activity(self._activity)

    def activity(self, state: str) -> None:
        """What the goals do not tell: "asking" a player, or "reconnecting"."""
        self._state_activity({"state": state})

    def activity_by(self, agenda: Agenda) -> None:
        now = GameTime.of(self._body.seen)
        starts = [GameTime(goal.when.day, goal.when.start) for goal in agenda.open if goal.when]
        if agenda.errands or agenda.due(now):
            self.activity("working")
        elif agenda.held or agenda.waits_for_go_on:
            self.activity("paused")
        elif later := [start for start in starts if start > now]:
            self._state_activity({"state": "waiting", "until": str(min(later))})
        else:
            self.activity("standing_by" if agenda.open else "idle")

    def _state_activity(self, activity: dict[str, str]) -> None:
        asking = [name for asker in self._askers if (name := asker.asking)]
        if (activity, asking) != (self._activity, self._asking):
            self._activity, self._asking = activity, asking
            self._body.journal.log("activity", **activity, **({"model": asking} if asking else {}))

    def report(self, manager: PlanManager | None) -> None:
        """Log what has changed."""
        self._turn_began = self._body.seen.tick
        self._report_state()
        self._report_tasks(manager)
        self._report_places()

    def _ticks_between_readings(self, tick: int) -> int:
        """Reading a task costs as much as its job is large, so the simulator reads a long action's less often."""
        return 0 if self._body.world.realtime else min((tick - self._turn_began) // 8, IDLE_TICKS_APART)

    def _report_state(self) -> None:
        seen, log = self._body.seen, self._body.journal.log
        self._looked = seen.tick
        state = {"position": seen.cell, "health": round(seen.health, 1), "food": seen.food, "inventory": seen.inventory}
        self._dimension = seen.dimension
        if seen.dimension != "overworld":
            state["dimension"] = seen.dimension
        if state != self._state or seen.tick - self._logged >= IDLE_TICKS_APART:
            self._state, self._logged = state, seen.tick
            others = [entity for entity in seen.entities if entity.kind != "item"][:ENTITIES_SHOWN]
            entities = [_entity(entity) for entity in others]
            log("state", **state, day=seen.day, time_of_day=seen.time_of_day, entities=entities)

    def _report_tasks(self, manager: PlanManager | None) -> None:
        self._read, log = self._body.seen.tick, self._body.journal.log
        if manager and manager.progress and (tasks := task_states(manager)) != self._tasks:
            self._tasks = tasks
            text = summary(manager, self._suggest)
            log("status", goal=manager.title, plan=manager.progress.plan.title, tasks=tasks, summary=text)

    def _report_places(self) -> None:
        memory = self._body.memory
        places = {"places": memory.places, "plots": memory.plots, "protected": self._protected}
        if places != self._places:
            self._places = places | {"places": dict(memory.places), "plots": dict(memory.plots)}
            self._body.journal.log("places", **places)


def _entity(entity: Entity) -> dict[str, Any]:
    return {"kind": entity.kind, "position": entity.position.cell} | ({"name": entity.name} if entity.name else {})
