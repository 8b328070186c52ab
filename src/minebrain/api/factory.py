"""From a config to a world, models and goals. This is the only place that picks them."""

import os
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from minebrain.api.blueprints import with_what_can_be_had
from minebrain.bot.chat.players import CONSOLE, Players
from minebrain.bot.repertoire import Repertoire
from minebrain.building.missing import MissingBlocks
from minebrain.config import Config
from minebrain.config.settings import EndpointSettings, MemberSettings
from minebrain.errors import BadInput, Unavailable
from minebrain.language.goals import EXAMPLES, Speaker, Unreadable, read_goal
from minebrain.llm import Endpoint, Model
from minebrain.planning.goal import Goal
from minebrain.planning.trackers.structure import structures_in
from minebrain.rules import Rules
from minebrain.rules.names import UnknownName
from minebrain.sim import SimWorld
from minebrain.sim.client import SimClient
from minebrain.sim.terrain import SavedTerrain
from minebrain.solver import Situation
from minebrain.text import one_line, path_from
from minebrain.world import Pos, World

OFFLINE = "offline brain"
THROTTLE_SECONDS = 5  # Bukkit lets one address join every 4
SIMULATED_OWNER = "Player"
NAME_A_MODEL = "For anything else, name a model: --model NAME, with --base-url URL for a local one."


def save_folder(config: Config) -> Path | None:
    return path_from(config.folder, config.world.save) if config.world.save else None


def open_save(config: Config, notify: Callable[[str], None]) -> SavedTerrain | None:
    if (folder := save_folder(config)) is None:
        return None
    return SavedTerrain(folder, config.world.start and Pos(*config.world.start), notify)


def open_world(config: Config, notify: Callable[[str], None], saved: SavedTerrain | None = None) -> World:
    """`saved` is what `open_save` gave for the config."""
    world = config.world
    if world.server:
        from minebrain.node_bridge import ServerWorld

        return ServerWorld(
            world.server, notify=notify, **world.model_dump(include={"username", "auth", "version", "chat_pattern"})
        )
    return SimWorld(
        world.seed,
        difficulty=world.difficulty,
        creative=world.creative,
        inventory=Counter(world.inventory) + Counter(config.lead.inventory),
        faults=world.faults,
        chat=world.chat,
        players=world.players,
        terrains={"overworld": saved} if saved else None,
        username=world.username,
    )


def join_beside(lead: World, config: Config, member: MemberSettings, notify: Callable[[str], None]) -> World:
    """Another bot of the crew. In a scene it may be there already."""
    if isinstance(lead, SimClient):
        world = lead.universe.clients.get(member.name) or lead.universe.join(member.name, member.inventory)
        world.stage.set_creative(lead.observe().creative)
        return world
    own = config.model_copy(update={"world": config.world.model_copy(update={"username": member.name})})
    try:
        joined = open_world(own, notify)
    except Unavailable as refusal:
        if "throttled" not in str(refusal).lower():
            raise
        time.sleep(THROTTLE_SECONDS)
        joined = open_world(own, notify)
    poll_briefly(joined)
    return joined


def poll_briefly(world: World) -> None:
    """In a crew, a bot that waited for its server would hold up the others."""
    if world.realtime:
        from minebrain.node_bridge import ServerWorld

        if isinstance(world, ServerWorld):
            world.polls_wait = False


def lan_world_of(world: World) -> str | None:
    """What tells a world that is open to LAN from the others at its address."""
    from minebrain.node_bridge import ServerWorld

    return world.lan_world if isinstance(world, ServerWorld) else None


def world_label(config: Config) -> str:
    world = config.world
    if world.save:
        name = one_line(Path(world.save).name or world.save, 60)
        return f"simulator, save {name}, seed {world.seed}, {world.difficulty}"
    return f"server {world.server}" if world.server else f"simulator, seed {world.seed}, {world.difficulty}"


def open_models(config: Config) -> tuple[Model, Model] | None:
    """The acting and the planning model; None for the offline brain."""
    if not config.model.name:
        if config.model.planner or config.model.model_fields_set & {"input_price", "output_price", "api_key_env"}:
            raise BadInput(f"{config.place_of('model')}[model] has settings but no name. Name the model.")
        return None
    actor = open_endpoint(config.model)
    return actor, open_endpoint(config.model.planning()) if config.model.planner else actor


def open_endpoint(settings: EndpointSettings) -> Endpoint:
    assert settings.name
    key = os.environ.get(settings.api_key_env)
    if not key and settings.api_key_env != EndpointSettings().api_key_env:
        raise Unavailable(f"The variable that api_key_env names is empty. Put the key for {settings.name} in it.")
    tuning = settings.model_dump(
        include={
            "mode",
            "temperature",
            "max_tokens",
            "timeout",
            "input_price",
            "output_price",
            "cached_price",
            "reasoning_effort",
        }
    )
    return Endpoint(settings.name, settings.base_url, key, **tuning)


def players_of(config: Config) -> Players:
    """In the simulator there is always an owner."""
    if config.players.owners or config.world.server:
        return config.players
    return config.players.model_copy(update={"owners": [SIMULATED_OWNER]})


def operator_of(config: Config) -> str:
    """The player who stands for the person at the terminal."""
    return next(iter(players_of(config).owners), CONSOLE)


def with_its_players(config: Config, goals: list[Goal], attended: bool) -> Config:
    """The config with everyone who may be spoken to or brought something standing in the simulator."""
    if config.world.server:
        return config
    names = [*config.world.players, *(line.player for line in config.world.chat)]
    for goal in goals:
        parts: Any = goal.done_when.parts() if goal.done_when else ()
        names += [part.player for part in parts if getattr(part, "player", None)]
    if attended or any(goal.done_when is None for goal in goals):
        names.append(operator_of(config))
    return config.model_copy(update={"world": config.world.model_copy(update={"players": list(dict.fromkeys(names))})})


def with_its_blueprints(config: Config, goals: list[Goal]) -> Config:
    """The config with what was read from blueprint files written into it, so that its journal needs no file."""
    written = [
        given.model_copy(update={"done_when": goal.done_when.to_json()})
        if goal.done_when and any(structure.blueprint for structure in structures_in(goal.done_when))
        else given
        for given, goal in zip(config.goals, goals, strict=True)
    ]
    return config.model_copy(update={"goals": written}) if written else config


def read_goals(config: Config, repertoire: Repertoire, rules: Rules, has_model: bool) -> list[Goal]:
    """Every goal of the config, read before any work starts. One that only a model can read has no condition yet."""
    operator = operator_of(config)
    speaker = Speaker(None if operator == CONSOLE else operator, folder=config.folder)
    goals = []
    for index, given in enumerate(config.goals):
        place = config.place_of("goals", index, "text" if given.done_when is None else "done_when")
        goal = Goal(one_line(given.text))
        if not goal.title:
            raise BadInput(f"{place}The goal is empty. Write something like {EXAMPLES}.")
        try:
            if given.done_when is None:
                goal.done_when = read_goal(given.text, rules, speaker)
            else:
                goal.done_when = repertoire.trackers.read(given.done_when, rules)
            if not config.world.server:  # there, what the bot holds is not known until it has joined
                held = sum((Counter(bot.inventory) for bot in config.crew), Counter(config.world.inventory))
                start = Situation(held, mechanics=repertoire.mechanics)
                supplies = None if config.world.creative else start
                goal.done_when = with_what_can_be_had(goal.done_when, rules, config.building, supplies)
        except MissingBlocks:
            raise
        except BadInput as error:
            for_the_model = given.done_when is None and isinstance(error, Unreadable | UnknownName)
            if not (for_the_model and has_model):
                mend = f" The offline brain reads goals like {EXAMPLES}. {NAME_A_MODEL}" if for_the_model else ""
                raise BadInput(f"{place}{error}{mend}") from None
        goals.append(goal)
    return goals
