"""The desk's tools for a model: one call a turn."""

from abc import abstractmethod
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from minebrain.actions.looking import look
from minebrain.actions.where import WhereText
from minebrain.body import Body
from minebrain.bot.chat import notebook
from minebrain.bot.chat.desk import GoalDesk
from minebrain.bot.goal_reading import GoalReply
from minebrain.language.times import DayPart, read_window
from minebrain.planning.goal import Goal, Priority
from minebrain.planning.replies import MAX_NOT_COVERED
from minebrain.planning.schedule import TimeWindow
from minebrain.planning.trackers.compound import Part as Condition
from minebrain.world import Failure

Title = Annotated[str, Field(min_length=1, max_length=120)]
Number = Annotated[int, Field(ge=1, le=1_000_000)]
Line = Annotated[str, Field(min_length=1, max_length=240)]


class ChatTool(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    tool: ClassVar[str]


class DeskTool(ChatTool):
    @abstractmethod
    def run(self, desk: GoalDesk, player: str) -> str:
        """`player` is who spoke, as the packet says. No argument can name another."""


class BodyTool(ChatTool):
    @abstractmethod
    def run(self, body: Body, desk: GoalDesk, player: str) -> str: ...


class TimedTool(DeskTool):
    day: Number | None = None
    hours: Annotated[str, Field(max_length=20)] | None = None
    part: DayPart | None = None
    daily: bool = False

    def when(self, desk: GoalDesk) -> TimeWindow | None:
        return read_window(desk.now, self.day, self.hours, self.part, self.daily)


class AddGoal(TimedTool):
    """Queue a goal. done_when is its tracker; same_as is a waiting goal that means the same."""

    tool = "add_goal"

    title: Title
    done_when: Condition | None = None
    details: Annotated[str, Field(max_length=300)] = ""
    priority: Priority = "normal"
    group: Annotated[str, Field(min_length=1, max_length=60)] | None = None
    same_as: Number | None = None
    not_covered: list[str] = Field([], max_length=MAX_NOT_COVERED)
    cannot: str | None = None
    ask: str | None = None

    @property
    def reading(self) -> GoalReply:
        return GoalReply.of(self.done_when, self.not_covered, self.cannot, self.ask)

    def run(self, desk: GoalDesk, player: str) -> str:
        group = desk.players.read_group(player, self.group) if self.group else None
        goal = Goal(self.title, self.done_when, self.details, self.priority, group=group, when=self.when(desk))
        goal.by_model, goal.not_covered = self.done_when is not None, self.reading.not_covered
        return desk.add(player, goal, self.same_as)


class ChangeGoal(TimedTool):
    """Change what is given and keep the rest. A new time replaces the whole of the old; now drops it."""

    tool = "change_goal"

    goal: Number
    title: Title | None = None
    done_when: Condition | None = None
    details: Annotated[str, Field(max_length=300)] | None = None
    priority: Priority | None = None
    now: bool = False

    def run(self, desk: GoalDesk, player: str) -> str:
        given = {name: getattr(self, name) for name in ("title", "done_when", "details", "priority")}
        changes: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
        if self.title:
            changes["done_when"] = self.done_when  # a new title with the old condition would report a false success
        if (when := self.when(desk)) or self.now:
            changes["when"] = when
        return desk.change(player, self.goal, changes)


class ListGoals(DeskTool):
    """The waiting goals that the player may see, or those of one game day."""

    tool = "list_goals"

    day: Number | None = None

    def run(self, desk: GoalDesk, player: str) -> str:
        return desk.listing(player, self.day)


class CancelGoal(DeskTool):
    """Cancel a goal, once the player says yes."""

    tool = "cancel_goal"

    goal: Number

    def run(self, desk: GoalDesk, player: str) -> str:
        return desk.cancel(player, self.goal)


class ConfirmGoal(DeskTool):
    """Ask whether a goal with no other tracker is done. The player's yes completes it."""

    tool = "confirm_goal"

    goal: Number

    def run(self, desk: GoalDesk, player: str) -> str:
        return desk.ask_to_confirm(player, self.goal)


class LookAbout(BodyTool):
    """See more of what is about the player, or where."""

    tool = "look"

    where: WhereText | None = None

    def run(self, body: Body, desk: GoalDesk, player: str) -> str:
        try:
            return look(body, self.where, desk.spot_of(player))
        except Failure as failure:
            return str(failure)


class Remember(BodyTool):
    """Keep a note for good, when the player asks for that."""

    tool = "remember"

    note: Line

    def run(self, body: Body, desk: GoalDesk, player: str) -> str:
        return notebook.remember(body, player, self.note)


class Forget(BodyTool):
    """Drop a note."""

    tool = "forget"

    note: Line

    def run(self, body: Body, desk: GoalDesk, player: str) -> str:
        return notebook.forget(body, player, self.note, desk.players.is_owner(player))


class Ask(ChatTool):
    """Ask the player to choose. The answer comes as their next message."""

    tool = "ask"

    question: Line
    options: list[Annotated[str, Field(min_length=1, max_length=40)]] = Field(min_length=2, max_length=5)


class Finish(ChatTool):
    """Say a short reply, and end the exchange."""

    tool = "finish"

    reply: Line


TOOLS: tuple[type[ChatTool], ...] = (
    AddGoal,
    ListGoals,
    ChangeGoal,
    CancelGoal,
    ConfirmGoal,
    LookAbout,
    Remember,
    Forget,
    Ask,
    Finish,
)
