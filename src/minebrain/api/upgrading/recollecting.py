"""What a bot knew and how far its goals had come, as far as its journal tells."""

from collections import Counter
from dataclasses import replace
from itertools import product
from typing import Any

from minebrain.actions.blocks.building import recall_site
from minebrain.api.extensions import repertoire_for
from minebrain.api.recording import Recording
from minebrain.api.snapshots import KeptBot
from minebrain.api.upgrading.past import ChestUse, Moment, chest_use, moments
from minebrain.api.upgrading.rebuilding import cells_of, chest_at
from minebrain.body import Body, Ledger, Memory
from minebrain.body.chests import enter_deposit
from minebrain.body.memory import Site
from minebrain.bot.checkpoint import Checkpoint, SavedBaseline, SavedManager
from minebrain.building.layout import layout
from minebrain.building.pieces import as_blocks
from minebrain.config import Config
from minebrain.journal import Event, Journal
from minebrain.journal.land import Patch
from minebrain.planning.baseline import Baseline
from minebrain.planning.trackers.structure import Structure, structures_in
from minebrain.rules.knowledge import ITEMS, STATIONS
from minebrain.sim import SimWorld
from minebrain.world import Pos
from minebrain.world.chests import halves
from minebrain.world.cuboid import Cuboid

_ON_REQUEST = ("build", "place_block", "tunnel", "farm")  # the actions whose blocks are meant to stay


def recollect(record: Recording, config: Config, world: SimWorld, plans: list[Patch]) -> list[KeptBot]:
    """`world` has been rebuilt."""
    past = _Recollection(world)
    for moment in moments(record):
        past.enter(moment)
    past.look_into_chests()
    trackers = repertoire_for(config, ()).trackers
    for plan in plans:
        goal = next((goal for number, goal in reversed(past.taken_up) if number < plan.after), {})
        if goal.get("done_when"):
            for structure in structures_in(trackers.read(goal["done_when"], world.rules, stored=True)):
                past.find_site(structure, plan, goal["id"])
    return [KeptBot(name=world.username, memory=past.body.memory.to_json(), checkpoint=past.checkpoint())]


class _Recollection:
    def __init__(self, world: SimWorld) -> None:
        self.body = Body(world, Journal(), Memory())
        self.taken_up: list[tuple[int, Event]] = []  # the lead's goals, each after its event's number
        self._world = world
        self._ledger = Ledger()
        self._state: Event = {}
        self._began: dict[int, Baseline] = {}  # by open goal
        self._stored: dict[tuple[Any, Pos], Counter[str]] = {}  # by dimension and chest
        self._built: set[str] = set()  # the origins, as messages write them

    def enter(self, moment: Moment) -> None:
        event, memory = moment.event, self.body.memory.of(moment.dimension)
        match event["type"], event.get("bot"):
            case "block_placed", _:
                self._enter_block(memory, Pos(*event["at"]), event["block"], str(moment.action.get("action_type")))
            case "block_broken", _:
                self._ledger.broken[event["block"]] += 1
                memory.forget_block(Pos(*event["at"]))
            case "place_saved", _:
                memory.places[event["name"]] = Pos(*event["at"])
            case "places", _:
                memory.places = {name: Pos(*at) for name, at in event["places"].items()}
                memory.plots = {name: (Pos(*low), Pos(*high)) for name, (low, high) in event["plots"].items()}
            case "state", None:
                self._state = event
            case "goal", None if event["state"] == "active":
                self.taken_up.append((moment.number, event))
            case "goal", None if event["state"] != "paused":
                self._began.pop(event["id"], None)
                self.taken_up += [(moment.number, {})] * (self._in_hand == event["id"])
            case "action_started", None if self._in_hand and self._in_hand not in self._began and self._state:
                held, at = self._state["inventory"], Pos(*self._state["position"])
                self._began[self._in_hand] = Baseline(self._ledger + Ledger(), held, at, dimension=moment.dimension)
            case "action_ended", _ if event["ok"] and event["message"].startswith("built the "):
                self._built.add(event["message"].rpartition(" at ")[2])
            case "action_ended", _ if use := chest_use(moment):
                self._enter_use(moment, use)

    def look_into_chests(self) -> None:
        """Whatever the bot put away counts as stored for an owner, so it uses none of it unasked."""
        for (dimension, at), stored in self._stored.items():
            level, memory = self._world.universe.level(dimension), self.body.memory.of(dimension)
            if level.grid.block(*at).name in STATIONS.containers:
                cells = halves(level.grid.block_state, at)
                memory.chests[cells[0]] = dict(chest_at(level, at).counts)
                enter_deposit(memory, cells, stored)

    def find_site(self, structure: Structure, plan: Patch, goal: int) -> None:
        """The journal lacks how a building was turned, and its wood and light. Its plan shows them."""
        body, cells = self.body, cells_of(plan)
        body.memory = body.memory.of(plan.dimension)
        job = structure.commission(Baseline.now(body).facts(body), in_full=False)
        planks = body.rules.members("#planks")
        woods = [wood for wood in planks if any(name.startswith(wood.removesuffix("planks")) for name in plan.palette)]
        for wood, lit, turns in product([*woods, ""], (False, True), range(4)):
            if not (job and not job.stands and (blueprint := structure.drawing(body.rules, wood, lit))):
                return
            site = Site(Pos(0, 0, 0), turns, wood=wood, lit=lit)
            drawn = as_blocks(layout(blueprint, site).cells, body.rules)
            origin = Pos(*(ours - min(theirs) for ours, theirs in zip(plan.low, zip(*drawn, strict=True), strict=True)))
            if {at.offset(*origin): written for at, written in drawn.items()} == cells:
                stands = any(origin in Cuboid(*plot) for plot in body.memory.plots.values())
                if (finished := str(origin) in self._built) and not stands:
                    return
                recall_site(body, replace(job, blueprint=blueprint), replace(site, origin=origin, finished=finished))
                self._ledger.deeds[job.key] += finished and goal in self._began
                return

    def checkpoint(self) -> dict[str, Any]:
        pursuits = {
            goal: SavedManager(began=SavedBaseline.of(began), marks=[], course=None)
            for goal, began in self._began.items()
        }
        return Checkpoint(held=False, ledger=self._ledger.to_json(), pursuits=pursuits).model_dump(mode="json")

    @property
    def _in_hand(self) -> int | None:
        return self.taken_up[-1][1].get("id") if self.taken_up else None

    def _enter_block(self, memory: Memory, at: Pos, name: str, action: str) -> None:
        """Blocks that it only stood on are taken for part of the land."""
        if action in _ON_REQUEST:
            memory.enter_block(at, name, "kept")
        elif name not in ITEMS.scaffolding:
            memory.enter_block(at, name, "station" if name in STATIONS.usable else "kept")

    def _enter_use(self, moment: Moment, use: ChestUse) -> None:
        ledger = self._ledger
        if use.at:
            stored = self._stored.setdefault((moment.dimension, use.at), Counter())
            stored.update(use.items if use.mode == "put" else ())
        for item, count in use.items.items() if use.mode != "look" else ():
            ledger.deeds[f"{use.mode}>{item}"] += count
            if use.mode == "put":
                ledger.spent[item] += count
            else:
                ledger.recovered[item] += min(count, ledger.spent[item] - ledger.recovered[item])
