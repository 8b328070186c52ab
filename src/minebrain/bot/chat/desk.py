"""The goal desk: every change that a player makes to the queue, with its permissions and its need for a yes.

Each method answers with a sentence for the player, or raises BadInput with one. Plain commands and the model's tools
both come here, so no model can get round it.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rapidfuzz import fuzz

from minebrain.body import Body
from minebrain.bot.agenda import Agenda
from minebrain.bot.chat.players import Players
from minebrain.errors import BadInput
from minebrain.language.chat import YES_NO
from minebrain.language.mentions import terms
from minebrain.language.wording import for_player, read_back
from minebrain.language.wording.phrases import shortened
from minebrain.planning.baseline import Baseline
from minebrain.planning.goal import Goal, GoalState
from minebrain.planning.routes import CAPACITY
from minebrain.planning.schedule import GameTime
from minebrain.planning.stowing import into_chests, slots_asked_for
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import AtLocation, Confirmed, Supply
from minebrain.skills.seeking import player_in_sight
from minebrain.text import one_line
from minebrain.world import Pos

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
        self.last_order: dict[str, Goal] = {}  # by player

    @property
    def now(self) -> GameTime:
        return GameTime.of(self._body.seen)

    def add(self, player: str, goal: Goal, same_as: int | None = None) -> str:
        if offer := self._offer_of_a_chest(player, goal):
            return offer
        goal.owner, goal.from_owner = player, self.players.is_owner(player)
        self._check_priority(player, goal)
        goal.at_once = is_a_call(player, goal.done_when) and not goal.when and self.may_interrupt(player)
        if not goal.at_once:
            self.last_order.pop(player, None)
        elsewhere = None if player_in_sight(self._body, player) else self._body.memory.last_saw(player)
        if elsewhere and elsewhere.dimension != self._body.seen.dimension:
            goal.dimension, goal.site = elsewhere
        elif elsewhere or goal.standing or player_in_sight(self._body, player):
            goal.dimension, goal.site = self._body.seen.dimension, self.spot_of(player) if goal.standing else None
        if not self.players.is_owner(player) and len(self.changeable(player)) >= MAX_GOALS_EACH:
            raise BadInput(f"You have {MAX_GOALS_EACH} goals waiting. Cancel one first.")
        if goal.at_once or goal.post:
            return self._queue(player, goal)
        return self._unless_it_clashes(player, goal, same_as, "Add", lambda: self._queue(player, goal))

    def _offer_of_a_chest(self, player: str, goal: Goal) -> str | None:
        """For more than can be carried."""
        asked = goal.done_when
        if not asked or (slots := slots_asked_for(asked, self._body.rules)) <= CAPACITY:
            return None
        stored = replace(goal, done_when=into_chests(asked))
        question = f"That takes {slots} slots, and I can fill {CAPACITY} while I work. Put it in a chest instead?"
        return self._needs_yes(player, question, lambda: self.add(player, stored))

    def correct(self, player: str, title: str, condition: Tracker) -> str:
        """Put this in the place of the player's last order. What was done for that counts."""
        last = self.last_order.get(player)
        too_much = slots_asked_for(condition, self._body.rules) > CAPACITY
        if last is None or not last.is_open or too_much or is_a_call(player, condition):
            if last and last.is_open:
                self._end(player, last)
            reply = self.add(player, goal := Goal(title, condition))
            if last and goal.id and last.id in self.agenda.earlier_start and _same_kind(last, goal):
                self.agenda.earlier_start[goal.id] = self.agenda.earlier_start.pop(last.id)
            return reply
        self.agenda.drop_plan(last)
        if not _same_kind(last, Goal(title, condition)):
            self.agenda.earlier_start.pop(last.id, None)
        last.title, last.done_when, last.reason = title, condition, ""
        last.by_model, last.not_covered = False, ()
        self._release(player, last)
        self.agenda.note(last)
        return f"OK: I will {as_heard_by(player, read_back(condition))} instead.{self._still_stopped}"

    def offer_as_done(self, player: str, goal: Goal) -> str:
        """For a goal that ended with a part left out."""

        def agree() -> str:
            goal.state = GoalState.COMPLETED
            self.agenda.note(goal)
            return f'Then "{goal.title}" is done.'

        return self._needs_yes(player, "Is that enough?", agree)

    def outcomes(self, player: str | None) -> list[str]:
        """How the last goals ended, the newest last."""
        ended = (goal for goal in self.agenda.goals if not goal.is_open)
        seen = [goal for goal in ended if player is None or self.players.may_see(player, goal)]
        return [f"{one_line(goal.title, 60)}: {goal.state}, {goal.reason}" for goal in seen[-GOALS_SHOWN:]]

    def may_interrupt(self, player: str) -> bool:
        return self.players.is_owner(player) or (
            self.changeable(player) == self.agenda.open and not (self.agenda.held and self._held_by_owner)
        )

    def spot_of(self, player: str) -> Pos:
        """Where they stand; where the bot does, if it cannot see them."""
        seen = player_in_sight(self._body, player)
        return seen.position.cell if seen else self._body.seen.cell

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
                goal.at_once, goal.by_model, goal.not_covered = False, True, ()
            self.agenda.note(goal)
            return f"Changed {goal}."

        if changed.done_when != goal.done_when:
            # Otherwise a model could complete any goal by giving it a condition that holds already.
            becomes = f"mean: {read_back(changed.done_when)}" if changed.done_when else f'be "{changed.title}"'
            clash = self._clash(player, changed, None)
            return self._needs_yes(player, f'{clash} Change "{goal.title}" to {becomes}?', apply)
        return self._unless_it_clashes(player, changed, None, "Change", apply)

    def cancel(self, player: str, number: int | None, sure: bool = False) -> str:
        goal = self._own(player, number)

        def apply() -> str:
            return self.cancel_at_once(player, [self._own(player, goal.id)])

        return apply() if sure else self._needs_yes(player, f'Cancel #{goal.id} "{goal.title}"?', apply)

    def cancel_all(self, player: str) -> str:
        self._own(player, None)
        goals = self.changeable(player)
        which = f'"{goals[0].title}"' if len(goals) == 1 else f"all {len(goals)} goals"
        return self._needs_yes(player, f"Cancel {which}?", lambda: self.cancel_at_once(player, goals))

    def cancel_at_once(self, player: str, goals: Sequence[Goal]) -> str:
        """For words that code has read, and that leave no doubt."""
        goals = [goal for goal in goals if goal in self.changeable(player)]
        for goal in goals:
            self._end(player, goal)
        titles = [f'"{goal.title}"' for goal in goals]
        return f"Cancelled {shortened(titles, 'more')}.{self.reminder(player)}"

    def reminder(self, player: str) -> str:
        """Of what was put off, once nothing else is left to do."""
        waiting = [goal for goal in self.changeable(player) if goal.id in self.agenda.put_off]
        if not waiting or self.agenda.direct(self.now):
            return ""
        titles = shortened([f'"{goal.title}"' for goal in waiting], "more")
        return f' Say "go on" when I should get back to {titles}.'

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
        if not is_owner and self.changeable(player) != self.agenda.open:
            raise BadInput("Only an owner can stop and start me while others' goals wait.")
        if not is_owner and (self.agenda.held or self.agenda.put_off) and self._held_by_owner:
            raise BadInput("An owner stopped me, so an owner must let me go on.")
        self.agenda.held, self._held_by_owner = held, is_owner
        self.agenda.errands.clear()
        self.agenda.put_off.clear()
        for call in [goal for goal in self.agenda.open if held and goal.at_once]:
            self._end(player, call)
        return (
            'Stopped. Say "go on" when I should.'
            if held
            else "Going on."
            if self.agenda.open
            else "I have nothing to go on with."
        )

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
            return f"{self._at_rest(player)}{self.reminder(player)}"
        if not self.players.may_see(player, goal):
            return "I am working for someone else."
        manager = self.agenda.managers.get(goal.id)
        if goal.standing and not manager:
            return f'Keeping to "{goal.title}".'
        if not (manager and manager.progress and (focus := manager.focus)):
            return f'I am planning "{goal.title}".'
        entries = manager.progress.entries
        title = for_player(focus.entry.task.title) or read_back(focus.entry.task.tracker)
        task = f"task {entries.index(focus.entry) + 1} of {len(entries)}, {title}"
        return f'Working on "{goal.title}": {task} ({for_player(manager.live_reading(focus).detail)}).'

    def find(self, player: str, words: str) -> int | None:
        """The goal that a number or a few words name; None for no words."""
        if not (words := words.strip().removeprefix("goal").strip(" #")):
            return None
        if words.isdecimal():
            return int(words[:9])
        own = self.named(player, words) or [
            goal for goal in self.changeable(player) if fuzz.partial_ratio(words, goal.title.casefold()) >= 80
        ]
        if len(own) != 1:
            raise BadInput(f"Which goal? Say cancel and its number: {self.listing(player)}")
        return own[0].id

    def named(self, player: str, words: str) -> list[Goal]:
        """The player's goals that the words are about."""

        def terms_of(goal: Goal) -> set[str]:
            meant = read_back(goal.done_when) if goal.done_when else ""
            follows, stocks = goal.post and goal.post.player, goal.standing and "chest" in meant
            return terms(f"{goal.title} {meant}{' follow' * bool(follows)}{' stock' * stocks}")

        wanted = terms(words) - terms(player)
        return [goal for goal in self.changeable(player) if wanted and wanted <= terms_of(goal)]

    def is_doing(self, words: str) -> bool:
        """Whether the words are about the task in hand."""
        goal = self.agenda.due(self.now)
        focus = manager.focus if goal and (manager := self.agenda.managers.get(goal.id)) else None
        return focus is not None and terms(words) <= terms(focus.entry.task.title)

    def _at_rest(self, player: str) -> str:
        now = self.now
        kept = [g for g in self.agenda.open if self.agenda.may_run(g, now) and self.players.may_see(player, g)]
        titles = [f'"{goal.title}"' + f" (not possible for now: {goal.reason})" * bool(goal.reason) for goal in kept]
        return f"Keeping to {shortened(titles, 'more')}." if kept else f"I have nothing to do right now ({now})."

    def _end(self, player: str, goal: Goal) -> None:
        self.agenda.end(goal, GoalState.CANCELLED, f"cancelled by {player}", self.now)

    def _queue(self, player: str, goal: Goal) -> str:
        agenda = self.agenda
        if any(other.post and other not in self.changeable(player) for other in agenda.open) and goal.post:
            raise BadInput("I am at a post for someone else. Only they or an owner can end that.")
        ended = [f'"{other.title}"' for other in agenda.replaced_by(goal) if other.post and other.title != goal.title]
        agenda.add(goal)
        agenda.count_kills_from(Baseline.now(self._body), goal)
        self._release(player, goal)
        if not goal.at_once:
            self.last_order[player] = goal
        if goal.post and not goal.when and (goal.post.player or not goal.post.guard) and self.may_interrupt(player):
            # "Follow me" and "wait here" mean now.
            agenda.put_off |= {other.id for other in agenda.open if not (other.standing or other.when or other.at_once)}
            agenda.errands.clear()
            self._held_by_owner = goal.from_owner
        notes = f" That ends {shortened(ended, 'more')}." * bool(ended) + self.reminder(player) * goal.standing
        return self._acknowledged(player, goal) + goal.caveat + notes + self._still_stopped

    def _acknowledged(self, player: str, goal: Goal) -> str:
        if goal.done_when is None:
            return f"Added {goal}."
        meant = "come to you" if is_a_call(player, goal.done_when) else as_heard_by(player, read_back(goal.done_when))
        meant += ", until you cancel it" * goal.standing
        if goal.when or goal.group or self.agenda.held or self.agenda.direct(self.now) not in (goal, None):
            return f"Added {goal}. I will {meant}."
        return f"OK: I will {meant}."

    def _release(self, player: str, goal: Goal) -> None:
        """An order after a stop is done, while what was stopped waits on. Only an owner's gets past an owner's stop."""
        agenda = self.agenda
        if agenda.held and (self.players.is_owner(player) or not self._held_by_owner):
            agenda.held, agenda.put_off = False, {other.id for other in agenda.open}
        agenda.put_off.discard(goal.id)

    @property
    def _still_stopped(self) -> str:
        return ' I am stopped until an owner says "go on".' * self.agenda.held

    def changeable(self, player: str) -> list[Goal]:
        return [goal for goal in self.agenda.open if self.players.may_change(player, goal)]

    def _own(self, player: str, number: int | None) -> Goal:
        """An open goal that the player may change: the one with this number, or else their first."""
        goals = self.changeable(player) if number is None else [g for g in self.agenda.open if g.id == number]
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
        if goal.standing or other.standing:
            return (goal.done_when, goal.site) == (other.done_when, other.site)
        if goal.title.casefold() == other.title.casefold():
            return True
        if not (goal.done_when and other.done_when) or isinstance(goal.done_when, Confirmed):
            return False
        return goal.done_when == other.done_when or (_same_kind(goal, other) and self.agenda.share_items(goal, other))

    def _needs_yes(self, player: str, question: str, apply: Callable[[], str]) -> str:
        question = f"{one_line(question, 400)} (yes/no)"
        self.pending[player] = PendingQuestion(
            question, YES_NO, lambda answer: apply() if answer == "yes" else "Left as it is."
        )
        return question


def is_a_call(player: str, condition: Tracker | None) -> bool:
    return isinstance(condition, AtLocation) and (condition.player or "").casefold() == player.casefold()


def as_heard_by(player: str, words: str) -> str:
    """With "you" for their name, where it stands for a person."""
    words = words.replace(f"where {player} stands", "where you stand")
    return re.sub(rf"\b(give|gave|to|by|follow|followed|guard) {re.escape(player)}\b", r"\1 you", words)


def _same_kind(goal: Goal, other: Goal) -> bool:
    """To get logs and to put logs away are not the same. To get them and to have them are."""

    def kinds(goal: Goal) -> set[str]:
        parts = goal.done_when.parts() if goal.done_when else ()
        return {"supply" if isinstance(part, Supply) else part.type for part in parts}

    return not kinds(goal).isdisjoint(kinds(other))
