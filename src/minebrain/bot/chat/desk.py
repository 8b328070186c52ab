"""The goal desk: every change that a player makes to the queue, with its permissions and its need for a yes.

Each method answers with a sentence for the player, or raises BadInput with one. Plain commands and the model's tools
both come here, so no model can get round it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rapidfuzz import fuzz

from minebrain.body import Body
from minebrain.bot.agenda import Agenda
from minebrain.bot.chat.players import Players
from minebrain.errors import BadInput
from minebrain.language.chat import YES_NO
from minebrain.language.wording import read_back
from minebrain.planning.goal import Goal, GoalState
from minebrain.planning.schedule import GameTime
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import Confirmed
from minebrain.text import one_line

MAX_GOALS_EACH = 20  # open at once, for a player who is no owner
GOALS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class PendingQuestion:
    """A question that one player alone can answer: with their next line, unless it is patient."""

    question: str
    options: Sequence[str]
    take: Callable[[str], str]
    open_ended: bool = False  # any line answers it, not only an option
    patient: bool = False  # other lines may come between


class GoalDesk:
    def __init__(self, agenda: Agenda, players: Players, body: Body) -> None:
        self.agenda = agenda
        self.players = players
        self.pending: dict[str, PendingQuestion] = {}
        self._body = body
        self._held_by_owner = True

    @property
    def now(self) -> GameTime:
        return GameTime.of(self._body.seen)

    def add(self, player: str, goal: Goal, same_as: int | None = None) -> str:
        goal.owner, goal.from_owner = player, self.players.is_owner(player)
        self._check_priority(player, goal)
        if not self.players.is_owner(player) and len(self._changeable(player)) >= MAX_GOALS_EACH:
            raise BadInput(f"You have {MAX_GOALS_EACH} goals waiting. Cancel one first.")
        return self._unless_it_clashes(player, goal, same_as, "Add", lambda: self._queue(goal))

    def change(self, player: str, number: int, changes: dict[str, Any]) -> str:
        goal = self._own(player, number)
        changed = replace(goal, **changes)
        if "priority" in changes:
            self._check_priority(player, changed)

        def apply() -> str:
            self._own(player, number)
            for name, value in changes.items():
                setattr(goal, name, value)
            if "done_when" in changes:
                self.agenda.managers.pop(goal.id, None)
            self.agenda.note(goal)
            return f"Changed {goal}."

        if changed.done_when != goal.done_when:
            # Otherwise a model could complete any goal by giving it a condition that holds already.
            becomes = f"mean: {read_back(changed.done_when)}" if changed.done_when else f'be "{changed.title}"'
            clash = self._clash(player, changed, None)
            return self._needs_yes(player, f'{clash} Change "{goal.title}" to {becomes}?', apply)
        return self._unless_it_clashes(player, changed, None, "Change", apply)

    def cancel(self, player: str, number: int | None) -> str:
        goal = self._own(player, number)

        def apply() -> str:
            self.agenda.end(self._own(player, goal.id), GoalState.CANCELLED, f"cancelled by {player}", self.now)
            return f'Cancelled "{goal.title}".'

        return self._needs_yes(player, f'Cancel #{goal.id} "{goal.title}"?', apply)

    def ask_to_confirm(self, player: str, number: int) -> str:
        goal = self._own(player, number)
        manager = self.agenda.managers.get(goal.id)
        if goal.done_when and not any(isinstance(part, Confirmed) for part in goal.done_when.parts()):
            raise BadInput(f'"{goal.title}" completes by itself, once I {read_back(goal.done_when)}.')
        if manager is None:
            raise BadInput(f'I have not begun "{goal.title}".')

        def apply() -> str:
            manager.confirm()
            return "Thank you."

        return self._needs_yes(player, f'Is "{goal.title}" done?', apply)

    def hold(self, player: str, held: bool) -> str:
        """Stop, or go on. A player who is no owner may do so only while every waiting goal is theirs."""
        is_owner = self.players.is_owner(player)
        if not is_owner and self._changeable(player) != self.agenda.open:
            raise BadInput("Only an owner can stop and start me while others' goals wait.")
        if not is_owner and self.agenda.held and self._held_by_owner:
            raise BadInput("An owner stopped me, so an owner must let me go on.")
        self.agenda.held, self._held_by_owner = held, is_owner
        return 'Stopped. Say "go on" when I should.' if held else "Going on."

    def listing(self, player: str, day: int | None = None) -> str:
        goals = [goal for goal in self.agenda.open if self.players.may_see(player, goal)]
        if day is not None:
            goals = [goal for goal in goals if (goal.when.falls_on(day) if goal.when else day == self.now.day)]
        more = f"; and {len(goals) - GOALS_SHOWN} more" if len(goals) > GOALS_SHOWN else ""
        return "; ".join(map(str, goals[:GOALS_SHOWN])) + more or f"No goals{f' on day {day}' if day else ''}."

    def status(self, player: str) -> str:
        if self.agenda.held:
            return 'I am stopped. Say "go on" when I should.'
        if (goal := self.agenda.due(self.now)) is None:
            return f"I have nothing to do right now ({self.now})."
        if not self.players.may_see(player, goal):
            return "I am working for someone else."
        manager = self.agenda.managers.get(goal.id)
        if not (manager and manager.progress and (focus := manager.focus)):
            return f'I am planning "{goal.title}".'
        entries = manager.progress.entries
        task = f"task {entries.index(focus.entry) + 1} of {len(entries)}, {focus.entry.task.title}"
        return f'Working on "{goal.title}": {task} ({manager.live_reading(focus).detail}).'

    def find(self, player: str, words: str) -> int | None:
        """The goal that a number or a few words name; None for no words."""
        if not (words := words.strip().removeprefix("goal").strip(" #")):
            return None
        if words.isdecimal():
            return int(words[:9])
        own = [goal for goal in self._changeable(player) if fuzz.partial_ratio(words, goal.title.casefold()) >= 80]
        if len(own) != 1:
            raise BadInput(f"Which goal? Say cancel and its number: {self.listing(player)}")
        return own[0].id

    def _queue(self, goal: Goal) -> str:
        """New work lifts a stop, unless that was an owner's."""
        self.agenda.add(goal)
        self.agenda.held &= self._held_by_owner
        meant = f" I will {read_back(goal.done_when)}." if goal.done_when else ""
        return f"Added {goal}.{meant}" + ' I am stopped until an owner says "go on".' * self.agenda.held

    def _changeable(self, player: str) -> list[Goal]:
        return [goal for goal in self.agenda.open if self.players.may_change(player, goal)]

    def _own(self, player: str, number: int | None) -> Goal:
        """An open goal that the player may change: the one with this number, or else their first."""
        goals = self._changeable(player) if number is None else [g for g in self.agenda.open if g.id == number]
        if not goals:
            raise BadInput("You have no goal waiting." if number is None else f"No goal #{number} is waiting.")
        if not self.players.may_change(player, goals[0]):
            raise BadInput(f"Goal #{number} is not yours. Only its maker or an owner can do that.")
        return goals[0]

    def _check_priority(self, player: str, goal: Goal) -> None:
        if goal.priority == "urgent" and not self.players.is_owner(player):
            raise BadInput("Only an owner can make a goal urgent.")

    def _unless_it_clashes(
        self, player: str, goal: Goal, same_as: int | None, verb: str, apply: Callable[[], str]
    ) -> str:
        if clash := self._clash(player, goal, same_as):
            return self._needs_yes(player, f'{clash} {verb} "{goal.title}" anyway?', apply)
        return apply()

    def _clash(self, player: str, goal: Goal, same_as: int | None) -> str:
        for other in self.agenda.open:
            if other.id == goal.id:
                continue
            name = str(other) if self.players.may_see(player, other) else "another player's goal"
            if other.id == same_as or self._alike(goal, other):
                return f"That is much the same as {name}."
            if goal.when and other.when and goal.when.overlaps(other.when):
                return f"That overlaps with {name}."
        return ""

    def _alike(self, goal: Goal, other: Goal) -> bool:
        if goal.title.casefold() == other.title.casefold():
            return True
        if not (goal.done_when and other.done_when) or isinstance(goal.done_when, Confirmed):
            return False
        return goal.done_when == other.done_when or bool(self._items(goal.done_when) & self._items(other.done_when))

    def _items(self, condition: Tracker) -> set[str]:
        names = (getattr(part, "item", None) for part in condition.parts())
        return {item for name in names if isinstance(name, str) for item in self._body.rules.members(name)}

    def _needs_yes(self, player: str, question: str, apply: Callable[[], str]) -> str:
        question = f"{one_line(question, 400)} (yes/no)"
        self.pending[player] = PendingQuestion(
            question, YES_NO, lambda answer: apply() if answer == "yes" else "Left as it is."
        )
        return question
