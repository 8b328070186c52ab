"""The tools that are not actions. Each one's `run` is quick, and is called on the bot's thread."""

from abc import abstractmethod
from dataclasses import asdict
from typing import ClassVar

from pydantic import BaseModel, ConfigDict, Field

from minebrain.actions.looking import look
from minebrain.actions.registry import Json
from minebrain.actions.where import FORMS, WhereText
from minebrain.api import Bot, factory
from minebrain.bot.chat import notebook
from minebrain.bot.crew.member import CrewMember
from minebrain.bot.designing import awaits_design, blueprint_of
from minebrain.building.designs import MAX_DESIGN_SIDE, Design
from minebrain.config.settings import GoalSettings
from minebrain.errors import BadInput
from minebrain.journal import View
from minebrain.mechanics import action_for, describe
from minebrain.planning.goal import MAX_TITLE, Goal, GoalState
from minebrain.planning.schedule import GameTime
from minebrain.planning.trackers.structure import DESIGN, with_structures
from minebrain.rules.names import read_amounts
from minebrain.skills.looking import lie_of_the_land, surroundings
from minebrain.skills.surroundings import situation_of
from minebrain.solver import find_route
from minebrain.world import Failure

RECENT = 8  # ended goals, actions and chat lines in a status
ENTITIES_SHOWN = 20
WAIT_SECONDS = 45  # clients cancel a call after 60, whatever progress it reports
DESIGN_HELP = (
    f"A building of your own. Corners are [x, y, z] from -1 to {MAX_DESIGN_SIDE - 1}; "
    "y = 0 stands on the ground. Later shapes are drawn over earlier ones. walls are hollow, a roof is gabled, and an "
    "opening is air or its block, such as a door. Every room needs a way in. To say where, give a done_when of type "
    "structure and kind design."
)


class McpTool(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    tool: ClassVar[str]
    only_reads: ClassVar[bool] = False

    @abstractmethod
    def run(self, bot: Bot, view: View) -> Json: ...


class SetGoal(McpTool):
    """Give the bot a goal, which it plans and works on by itself. Prefer this to single actions."""

    tool = "set_goal"

    goal: str = Field(min_length=1, max_length=MAX_TITLE, description='In words, like "craft an iron pickaxe".')
    done_when: Json | None = Field(
        None, description='A tracker, like {"type": "inventory", "item": "#logs", "count": 3}. Default: from the words.'
    )
    wait: bool = Field(
        True,
        description=f"Best left out: then the answer comes at the goal's end, or after {WAIT_SECONDS} s while it goes "
        "on. false: at once. true, written out: only at its end.",
    )
    design: Design | None = Field(None, description=DESIGN_HELP)

    def run(self, bot: Bot, view: View) -> Json:
        building = {"type": "structure", "kind": DESIGN, "about": self.goal[:200]} if self.design else None
        goals = [GoalSettings(text=self.goal, done_when=self.done_when or building)]
        world = bot.config.world.model_copy(update={"inventory": bot.body.seen.inventory})
        # Blueprint files are found from the config's folder, but no line of the config is to blame for this goal.
        config = bot.config.model_copy(update={"goals": goals, "world": world}).coming_from(bot.config.folder / "mcp")
        has_model = bot.brain_label != factory.OFFLINE
        (goal,) = factory.read_goals(config, bot.repertoire, bot.body.rules, has_model)
        if self.design:
            if not (goal.done_when and awaits_design(goal.done_when)):
                raise BadInput("design would be ignored. Give done_when a structure of kind design, or leave it out.")
            drawn = {"blueprint": blueprint_of(self.design, bot.body)}
            goal.done_when = with_structures(
                goal.done_when, lambda part: part.model_copy(update=drawn) if part.awaits_design else part
            )
        elif goal.done_when and awaits_design(goal.done_when) and not has_model:
            raise BadInput("The bot has no model to draw that. Give its shapes as design.")
        bot.loop.agenda.add(goal)
        bot.loop.agenda.held = False
        return told(goal)


class GetStatus(McpTool):
    """The goals, the plan, health, food, the inventory, the last actions and chat, and the cost."""

    tool = "get_status"
    only_reads = True

    wait: bool = Field(False, description=f"First wait, {WAIT_SECONDS} s at most, for the goals to end.")

    def run(self, bot: Bot, view: View) -> Json:
        agenda, seen = bot.loop.agenda, bot.body.seen
        ended = [goal for goal in agenda.goals if not goal.is_open][-RECENT:]
        return {
            "brain": bot.brain_label,
            "world": view.world,
            "goals": [told(goal) for goal in (*ended, *agenda.open)],
            "held": agenda.held,
            "questions": [pending.question for pending in bot.desk.pending.values()],
            "plan": asdict(view.plan) if view.goal and view.goal.state == "active" else None,
            "position": list(seen.cell),
            "health": seen.health,
            "food": seen.food,
            "inventory": seen.inventory,
            "actions": [asdict(deed) for deed in view.actions][-RECENT:],
            "chat": [{"from": line.source or "the bot", "text": line.text} for line in view.chat][-RECENT:],
            "cost": asdict(view.cost),
        } | ({"crew": [_told_of(member) for member in bot.crew.members]} if bot.crew else {})


def _told_of(member: CrewMember) -> Json:
    seen = member.mate.seen
    return {
        "name": member.name,
        "assignment": member.assignment and member.assignment.brief,
        "absent": member.absence,
        "position": seen and list(seen.cell),
        "health": seen and seen.health,
        "inventory": member.inventory,
    }


class GetSurroundings(McpTool):
    """Where the bot is, the time, what is near, and the saved places."""

    tool = "get_surroundings"
    only_reads = True

    where: WhereText | None = Field(None, description=f"To look at a spot or a box instead. {FORMS}")

    def run(self, bot: Bot, view: View) -> Json:
        body, seen = bot.body, bot.body.seen
        if self.where:
            try:
                return {"seen": look(body, self.where)}
            except Failure as failure:
                raise BadInput(str(failure)) from None
        return {
            "position": list(seen.cell),
            "biome": seen.biome,
            "time": str(GameTime.of(seen)),
            "near": surroundings(body),
            "land": lie_of_the_land(body.blocks, seen.cell),
            "notes": [{"from": author, "text": note} for note, author in body.memory.of("overworld").notes.items()],
            "entities": [
                {"kind": entity.kind, "name": entity.name, "position": list(entity.position.cell)}
                for entity in seen.entities[:ENTITIES_SHOWN]
            ],
            "places": {name: list(at) for name, at in body.memory.places.items()},
        }


class GetRoute(McpTool):
    """The steps from what the bot holds to some items, each with the action that does it. Nothing is done."""

    tool = "get_route"
    only_reads = True

    items: str = Field(min_length=1, max_length=MAX_TITLE, description='Like "an iron pickaxe and 16 torches".')

    def run(self, bot: Bot, view: View) -> Json:
        rules, held = bot.body.rules, bot.body.seen.inventory
        wanted = {
            amount.item: amount.count + (rules.count(held, amount.item) if amount.more else 0)
            for amount in read_amounts(rules, self.items)
        }
        route = find_route(rules, wanted, situation_of(bot.body))
        known = bot.body.mechanics
        steps = [{"step": describe(step, known), "action": action_for(step, known)} for step in route.steps]
        return {"possible": route.possible, "reason": route.reason, "steps": steps}


class TellBot(McpTool):
    """Say a line to the bot as its owner, such as the answer to its question. Its reply is in get_status."""

    tool = "tell_bot"

    text: str = Field(min_length=1, max_length=256)

    def run(self, bot: Bot, view: View) -> Json:
        bot.inbox.send(self.text)
        return {"told": self.text}


class KeepNote(McpTool):
    """Have the bot remember a note, which get_surroundings shows, or forget one."""

    tool = "remember"

    note: str = Field(min_length=1, max_length=240)
    forget: bool = False

    def run(self, bot: Bot, view: View) -> Json:
        body, player = bot.body, factory.operator_of(bot.config)
        told = (
            notebook.forget(body, player, self.note, True)
            if self.forget
            else notebook.remember(body, player, self.note)
        )
        return {"result": told}


class Stop(McpTool):
    """Stop the running action and cancel your goals. Goals given in chat wait until the next set_goal."""

    tool = "stop"

    def run(self, bot: Bot, view: View) -> Json:
        agenda = bot.loop.agenda
        own = [goal for goal in agenda.open if goal.owner is None]
        for goal in own:
            cancel(bot, goal.id)
        agenda.held = bool(agenda.open)
        return {"cancelled": [goal.title for goal in own], "waiting": [goal.title for goal in agenda.open]}


TOOLS: tuple[type[McpTool], ...] = (SetGoal, GetStatus, GetSurroundings, GetRoute, TellBot, Stop)
NEWER_TOOLS: tuple[type[McpTool], ...] = (KeepNote,)  # an extension's action may have had the name first


def cancel(bot: Bot, number: int) -> None:
    agenda = bot.loop.agenda
    if goal := next((goal for goal in agenda.open if goal.id == number), None):
        agenda.end(goal, GoalState.CANCELLED, "cancelled by the MCP client", GameTime.of(bot.body.seen))


def told(goal: Goal) -> Json:
    standing = {"standing": True} if goal.standing else {}
    return {"id": goal.id, "title": goal.title, "state": goal.state.value, "reason": goal.reason, **standing}
