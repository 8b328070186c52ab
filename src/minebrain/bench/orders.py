"""A bench task that is words: a player says them in a scene, and the world shows whether they were done."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from minebrain.actions.registry import explain
from minebrain.api import Bot
from minebrain.api.factory import operator_of
from minebrain.api.stepping import Stepper
from minebrain.bench.scenes import Expectation, Prop
from minebrain.bot.result import Result
from minebrain.config import Config
from minebrain.errors import BadInput
from minebrain.journal import Journal
from minebrain.llm import OutOfBudget
from minebrain.planning.goal import GoalState
from minebrain.sim import SimWorld
from minebrain.text import listed, nearest, one_line
from minebrain.world import TICKS_PER_MINUTE

MAX_PROPS = 500
SPEAKER_AT = (3, 64, 3)


class OrderOutcome(StrEnum):
    DONE = "done"
    REFUSED = "truthfully refused"
    FALSELY_DONE = "falsely done"
    UNFINISHED = "unfinished"


class SpokenOrder(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    say: list[Annotated[str, Field(min_length=1, max_length=256)]] = Field(min_length=1, max_length=20)
    scene: list[Prop] = Field([], max_length=MAX_PROPS)
    expect: list[Expectation] = Field(max_length=50)  # empty for a refusal


def read_order(row: Mapping[str, Any], scenes: Mapping[str, list[Any]]) -> SpokenOrder:
    say = row["say"]
    given = {"say": [say] if isinstance(say, str) else say, "scene": read_scene(row.get("scene", []), scenes)}
    if not (expect := row.get("expect")):
        raise BadInput('"expect" is missing. Say what the world must show, or write "expect": "refusal".')
    try:
        return SpokenOrder(**given, expect=[] if expect == "refusal" else expect)
    except ValidationError as error:
        fields = (*Prop.model_fields, *Expectation.model_fields)
        raise BadInput(explain(error.errors()[0], fields)) from None


def read_scene(scene: object, scenes: Mapping[str, list[Any]]) -> list[Any]:
    """Its props, with the scenes that it names written out."""
    props: list[Any] = []
    for part in scene if isinstance(scene, list) else [scene]:
        if isinstance(part, str) and part not in scenes:
            raise BadInput(f'No scene "{one_line(part, 60)}" is defined above.{nearest(part, scenes)}')
        props += scenes[part] if isinstance(part, str) else [part]
        if len(props) > MAX_PROPS:
            raise BadInput(f"A scene has at most {MAX_PROPS} parts. Fill boxes instead of single blocks.")
    return props


def staged_world(order: SpokenOrder, config: Config) -> SimWorld:
    given, player = config.world, operator_of(config)
    world = SimWorld(
        given.seed, flat=True, difficulty=given.difficulty, inventory=given.inventory, username=given.username
    )
    world.stage.add_player(player, SPEAKER_AT)
    for prop in order.scene:
        prop.put_into(world, player)
    return world


def play_order(order: SpokenOrder, bot: Bot, world: SimWorld, journal: Journal) -> tuple[Result, OrderOutcome]:
    """Each line is said when the bot has nothing more to do about the one before."""
    player, limit = operator_of(bot.config), round(bot.config.budget.game_minutes * TICKS_PER_MINUTE)
    with bot.joined(journal):
        bot.begin(staged=True)
        stepper, agenda, spent = Stepper(bot.loop, world), bot.loop.agenda, ""
        earlier = 0
        try:
            for line in order.say or [""]:  # with none, the config has the goal
                if line:
                    earlier = len(agenda.goals)
                    world.stage.chat(player, line)
                stepper.play(max(limit - 1 - journal.clock(), 1), until_idle=True)
        except OutOfBudget as error:
            spent = str(error)
        actions = bot.totals.events["action_started"]
        unmet = [fault for check in order.expect if (fault := check.unmet(world, player, actions))]
        goals, answer = agenda.goals[earlier:], one_line(world.said[-1] if world.said else "Nothing was said.", 200)
        claimed = bool(goals) and all(goal.state is GoalState.COMPLETED for goal in goals)
        if order.expect and not unmet:
            return bot.finish("completed", answer), OrderOutcome.DONE
        if claimed:
            shown = listed(unmet[:3]) or "a refusal was expected"
            return bot.finish("blocked", f'It said "{answer}", but {shown}.'), OrderOutcome.FALSELY_DONE
        if spent or journal.clock() >= limit - 1:
            return bot.finish("out_of_budget", spent or "Its time ran out."), OrderOutcome.UNFINISHED
        return bot.finish("blocked", answer), OrderOutcome.REFUSED
