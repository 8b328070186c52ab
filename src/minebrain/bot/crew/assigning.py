"""The `assign` request: the model shares the work out, and the rules check each assignment."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from minebrain.actions.base import as_written
from minebrain.actions.registry import Json
from minebrain.bot.crew.assignment import Assignment
from minebrain.bot.crew.chores import HandOver
from minebrain.bot.crew.member import CrewMember
from minebrain.bot.crew.shift import Shift
from minebrain.bot.repertoire import Repertoire
from minebrain.errors import BadInput
from minebrain.llm import NoUsableReply
from minebrain.planning.baseline import Baseline
from minebrain.planning.plan import OPEN
from minebrain.planning.replies import TITLE_LENGTH
from minebrain.planning.routes import route_for
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import ASSIGNABLE, BUILT_IN, Delivered, Inventory, Supply
from minebrain.planning.trackers.structure import Structure
from minebrain.prompts import PromptPart, Prompts
from minebrain.text import listed, nearest, one_line

TRIES = 3  # the first, and two more with the defects
Ask = Callable[[str, list[PromptPart], str, Callable[[Json], Json], int], Json]


@dataclass(slots=True)
class Roster:
    """A reply, checked."""

    sound: list[Assignment] = field(default_factory=list)
    defects: list[str] = field(default_factory=list)
    named: int = 0
    with_real_names: int = 0  # of a member, and of each action


class Assigner:
    def __init__(self, repertoire: Repertoire, texts: Prompts, ask: Ask) -> None:
        self._repertoire, self._texts, self._ask = repertoire, texts, ask

    def __call__(self, shift: Shift) -> bool | None:
        """Whether there is work for the crew. None where the solver has to make up for the model."""
        progress = shift.manager.progress
        tasks = [entry.task.title for entry in progress.entries if entry.status in OPEN] if progress else []
        if len(tasks) < 2 and not shift.materials() and not shift.waiting:
            return False
        roster, named, real, tries = Roster(), 0, 0, 0
        while tries < TRIES and (roster.defects or not tries):
            tries += 1
            try:
                request = self._request(shift, tasks, roster.defects)
                roster = self._checked(
                    self._ask("assign", self._texts.assigning, request, lambda reply: reply, 1), shift
                )
            except NoUsableReply as fault:
                roster = Roster(roster.sound, [str(fault)])
            named, real = named + roster.named, real + roster.with_real_names
        verdict = "repaired" if roster.defects else "sound"
        fields = {"tries": tries, "defects": roster.defects, "named": named, "with_real_names": real}
        shift.lead.body.journal.log("assignments", verdict=verdict, **fields)
        if roster.defects and not roster.sound:
            return None
        shift.take(roster.sound, topped_up=bool(roster.defects))
        return bool(roster.sound)

    def _request(self, shift: Shift, tasks: list[str], defects: list[str]) -> str:
        every = [name for name in self._repertoire.actions.classes if any(name in bot.actions for bot in shift.crew)]
        members = [
            {
                "name": bot.name,
                "at": bot.body.seen.cell,
                "holds": _amounts(dict(bot.carried.most_common())) or "nothing",
                "only": None if bot.actions.issuperset(every) else [name for name in every if name in bot.actions],
            }
            for bot in shift.present
        ]
        title = shift.manager.title
        values: Json = {"title": title, "tasks": tasks, "materials": _amounts(shift.materials()), "defects": defects}
        return self._texts.changing("assign_request", shift.lead.body, title, actions=every, members=members, **values)

    def _checked(self, reply: Json, shift: Shift) -> Roster:
        roster, known = Roster(), self._repertoire.actions.classes
        bots = {bot.name.casefold(): bot for bot in shift.everyone}
        for data in reply["assignments"]:
            bot, name = bots.get(data["member"].strip().casefold()), one_line(data["member"], 40)
            actions = [action.strip().lower() for action in data.get("actions", ())]
            unknown = next((action for action in actions if action not in known), None)
            roster.named += 1
            roster.with_real_names += bot is not None and unknown is None
            try:
                if bot is None:
                    raise BadInput(f"there is no such member. There are {listed(bot.name for bot in shift.present)}")
                if unknown is not None:
                    raise BadInput(f'there is no action "{one_line(unknown, 40)}".{nearest(unknown, known)}')
                roster.sound.append(self._read(data, bot, frozenset(actions), shift))
            except BadInput as defect:
                roster.defects.append(one_line(f'The assignment for "{name}": {defect}', 400))
        return roster

    def _read(self, data: Json, bot: CrewMember, actions: frozenset[str], shift: Shift) -> Assignment:
        if barred := sorted(actions - bot.actions):
            raise BadInput(f"it is not allowed {listed(barred)}. It may use {listed(sorted(bot.actions))}")
        tracker = self._repertoire.trackers.read(data["tracker"], shift.rules)
        if isinstance(tracker, Delivered) and tracker.player.casefold() == shift.lead.name.casefold():
            tracker = Inventory(item=tracker.item, count=tracker.count)  # code does the handing over
        if bot not in shift.present:
            raise BadInput(f"it {bot.absence or 'may not use the action that brings its work in'}. Choose another")
        if reason := self._why_unworkable(tracker, bot, actions or bot.actions, shift):
            raise BadInput(reason)
        brief = one_line(data["brief"], TITLE_LENGTH) or tracker.title()
        # An owner's word lifts protection only from what it named itself.
        from_owner = shift.from_owner and tracker in shift.manager.goal.parts()
        return Assignment(brief, tracker, actions or None, "model", from_owner, member=bot.name)

    def _why_unworkable(self, tracker: Tracker, bot: CrewMember, actions: frozenset[str], shift: Shift) -> str | None:
        for part in tracker.leaves():
            if type(part) in BUILT_IN and part.type not in ASSIGNABLE:
                return f"a {part.type} task is the lead's own, after the others' work. Leave it out"
            if isinstance(part, Structure) and (part is not tracker or not shift.job):
                return "only the building that the goal is at can be shared, in an assignment of its own"
            if isinstance(part, Supply) and bot is not shift.lead and HandOver.action_type not in bot.actions:
                return f"it is not allowed {HandOver.action_type}, so it could not bring you the {part.item}"
        if isinstance(tracker, Structure):
            return None if "build" in actions else "it takes the action build. Add that"
        facts = Baseline.now(bot.body).facts(bot.body)
        candidate = replace(bot.candidate(Counter(), 0, True), actions=actions)
        route = route_for(tracker.demand(facts), shift.rules, candidate.situation)
        if reason := tracker.flaw(facts) or ("" if self._repertoire.has_own_actions else route.reason):
            return f"it cannot be done: {reason}"
        last: Any = tracker.suggest(facts)
        needed = candidate.barred_from(route) or (last and as_written(last)["action_type"])
        if needed and needed not in actions and not any(name not in _BUILT_IN_ACTIONS for name in actions):
            return f"it takes the action {needed}. {'Add that' if needed in bot.actions else 'Choose another member'}"
        return None


_BUILT_IN_ACTIONS = frozenset(Repertoire().actions.classes)


def _amounts(items: dict[str, int]) -> str:
    return ", ".join(f"{count} {item}" for item, count in items.items())
