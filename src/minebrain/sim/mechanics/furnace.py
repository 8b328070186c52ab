"""A furnace's three slots and its fire, worked out when they are looked at."""

from minebrain.rules import Rules, Smelting
from minebrain.rules.knowledge import STATIONS
from minebrain.sim.clock import Clock
from minebrain.sim.slots import fresh
from minebrain.world import Stack


class FurnaceEntity:
    def __init__(self, rules: Rules, clock: Clock, kind: str = STATIONS.smelting, fire: int = 0) -> None:
        self._rules, self._clock, self._kind = rules, clock, kind
        self._slots: dict[str, tuple[str, int]] = {}
        self._as_of = clock.tick
        self._fire, self._cooked = fire, 0

    @property
    def slots(self) -> dict[str, tuple[str, int]]:
        self._catch_up()
        return dict(self._slots)

    @property
    def fire(self) -> int:
        """The ticks for which it still burns."""
        self._catch_up()
        return self._fire

    def lit(self) -> bool:
        return self.fire > 0

    def change(self, slot: str, item: str, by: int) -> None:
        self._catch_up()
        self._change(slot, item, by)

    def empty(self) -> list[Stack]:
        return [fresh(self._rules, item, count) for item, count in self.slots.values()]

    def _change(self, slot: str, item: str, by: int) -> None:
        count = self._slots.pop(slot, (item, 0))[1] + by
        if count > 0:
            self._slots[slot] = (item, count)
        elif slot == "input":
            self._cooked = 0

    def _job(self) -> Smelting | None:
        job = self._rules.smelted(self._slots["input"][0], self._kind) if "input" in self._slots else None
        if job is None:
            return None
        item, count = self._slots.get("output", (job.output, 0))
        return job if item == job.output and count < self._rules.items[item].stack_size else None

    def _catch_up(self) -> None:
        ticks, self._as_of = self._clock.tick - self._as_of, self._clock.tick
        while ticks:
            job = self._job()
            if job is not None and not self._fire and "fuel" in self._slots:
                self._light(self._slots["fuel"][0])
            if job is None or not self._fire:
                # A fire burns down whether or not it cooks, and without one the progress falls back.
                self._fire, self._cooked = max(self._fire - ticks, 0), max(self._cooked - 2 * ticks, 0)
                return
            spell = min(ticks, self._fire, job.ticks - self._cooked)
            ticks, self._fire, self._cooked = ticks - spell, self._fire - spell, self._cooked + spell
            if self._cooked == job.ticks:
                self._cooked = 0
                self._change("input", self._slots["input"][0], -1)
                self._change("output", job.output, 1)

    def _light(self, name: str) -> None:
        fuel = self._rules.items[name]
        if fuel.fuel_ticks:
            self._fire = fuel.fuel_ticks // STATIONS.pace(self._kind)
            self._change("fuel", name, -1)
            if fuel.remainder:
                self._change("fuel", fuel.remainder, 1)
