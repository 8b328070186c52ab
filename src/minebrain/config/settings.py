"""Every setting. The descriptions become the config's JSON Schema and its page in the docs."""

import math
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PrivateAttr, field_validator, model_validator

from minebrain.body import Safety
from minebrain.bot.chat.players import Name, Players
from minebrain.bot.model_brain import PlanningSettings
from minebrain.building.missing import BuildingSettings
from minebrain.config.lines import line_of
from minebrain.llm import Limits
from minebrain.llm.endpoint import Mode
from minebrain.planning.goal import MAX_TITLE
from minebrain.prompts import PromptSettings
from minebrain.rules import load_rules
from minebrain.rules.names import read_item
from minebrain.sim import ChatLine, Fault
from minebrain.sim.terrain import MAX_Y, MIN_Y
from minebrain.text import one_line
from minebrain.world import SLOTS, WORLD_BORDER

SIMULATOR_ONLY = ("inventory", "faults", "chat", "players", "save", "start", "creative")
MAX_BOTS = 16


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def _read_items(given: dict[str, int]) -> dict[str, int]:
    rules, items = load_rules(), dict[str, int]()
    for name, count in given.items():
        members = rules.members(read_item(rules, name))
        if len(members) > 1:
            raise ValueError(f"'{name}' stands for several items. Name one, such as {members[0]}.")
        items[members[0]] = items.get(members[0], 0) + count
    if sum(-(-count // rules.items[item].stack_size) for item, count in items.items()) > SLOTS:
        raise ValueError(f"That is more than fits in {SLOTS} slots. Give less.")
    return {item: count for item, count in items.items() if count}


StartingItems = Annotated[dict[str, Annotated[int, Field(ge=0, strict=True)]], AfterValidator(_read_items)]


class WorldSettings(Section):
    seed: int = Field(0, ge=-(2**63), lt=2**63, description="The simulator's seed.")
    difficulty: Literal["peaceful", "easy", "normal", "hard"] = Field(
        "normal", description="The simulator's difficulty."
    )
    creative: bool = Field(False, description="Creative mode in the simulator. A server sets the mode itself.")
    inventory: StartingItems = Field({}, description="What the bot starts with in the simulator.")
    faults: list[Fault] = Field([], max_length=1000, fail_fast=True, description="Scripted trouble in the simulator.")
    chat: list[ChatLine] = Field([], max_length=1000, description="Scripted chat in the simulator.")
    players: list[Name] = Field([], max_length=50, description="More players to stand in the simulator.")
    save: str | None = Field(None, min_length=1, description="A Minecraft save's folder, for the simulator to play in.")
    start: tuple[int, int, int] | None = Field(None, description="Where in the save to start. Default: its spawn.")
    server: str | None = Field(None, description='"HOST[:PORT]" or "lan". Without it, the simulator.')
    username: str = Field("minebrain", min_length=1, max_length=254, description="The bot's name or account.")
    auth: Literal["offline", "microsoft"] = Field("offline", description="How the bot logs in to a server.")
    version: str | None = Field(None, description="The server's version, where it cannot be detected.")
    chat_pattern: str | None = Field(
        None, max_length=1000, description="Reads chat that a plugin resends. Names can then be forged."
    )

    @field_validator("chat_pattern")
    @classmethod
    def _check_pattern(cls, pattern: str | None) -> str | None:
        from minebrain.node_bridge.chat_pattern import ChatPattern

        if pattern is not None:
            ChatPattern(pattern)
        return pattern

    @field_validator("start", mode="before")
    @classmethod
    def _read_start(cls, given: object) -> tuple[int, ...] | None:
        """Also as the game's debug screen shows it: 12.5 / 64.0 / -3.7."""
        if given is None:
            return None
        parts: Any = re.split(r"[\s,/]+", given[:100].strip(" ()[]")) if isinstance(given, str) else given
        try:
            x, y, z = (math.floor(float(part)) for part in parts)
        except (ValueError, TypeError, OverflowError):
            raise ValueError("A start is three numbers, X,Y,Z. Write it like 120,64,-35.") from None
        if not MIN_Y <= y <= MAX_Y or max(abs(x), abs(z)) >= WORLD_BORDER:
            raise ValueError(f"That is outside the world. Y is from {MIN_Y} to {MAX_Y}, and comes second.")
        return x, y, z

    @model_validator(mode="after")
    def _keep_the_worlds_apart(self) -> Self:
        if self.server and (stray := [name for name in SIMULATOR_ONLY if getattr(self, name)]):
            raise ValueError(f"'{stray[0]}' works only in the simulator. Remove it, or the server.")
        if self.start and not self.save:
            raise ValueError("'start' is a place in a save. Name the save too, with --world or 'save'.")
        return self


class EndpointSettings(Section):
    name: str | None = Field(None, max_length=200, description="The model. Without one, the offline brain plays.")
    base_url: str | None = Field(None, description="Any OpenAI-compatible endpoint. Without it, OpenAI's.")
    api_key_env: str = Field("OPENAI_API_KEY", description="The environment variable that holds the key.")
    mode: Mode = Field("schema", description="The first way to ask for JSON replies.")
    temperature: float = Field(0.2, ge=0, le=2, description="It is left out if the model refuses it.")
    max_tokens: int = Field(2048, ge=16, le=32_768, description="A reply's limit. It is raised if one is cut off.")
    timeout: float = Field(180, gt=0, le=3600, description="Seconds to wait for a reply.")
    input_price: float = Field(0, ge=0, description="Per million input tokens. budget.money needs it.")
    output_price: float = Field(0, ge=0, description="Per million output tokens.")
    cached_price: float | None = Field(None, ge=0, description="Per million cached tokens. Default: input_price.")
    reasoning_effort: str | None = Field(
        None, pattern=r"^[a-z]{1,20}$", description='How long a reasoning model thinks, such as "low" or "high".'
    )

    @field_validator("base_url")
    @classmethod
    def _is_an_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url := url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("It must be an address such as http://localhost:11434/v1.")
        if parts.username or parts.password or not re.fullmatch(r"(api-version=[\w.-]{1,40})?", parts.query):
            raise ValueError("Leave keys out of the address, which is journalled. Use api_key_env.")
        return url

    @field_validator("api_key_env")
    @classmethod
    def _is_no_key(cls, name: str) -> str:
        if not name.isidentifier() or len(name) > 64:
            raise ValueError("Give the name of an environment variable, not the key itself.")
        return name


class ModelSettings(EndpointSettings):
    decide: Literal["model", "auto", "rules"] = Field(
        "model", description="With auto, the solver takes the obvious steps. With rules, it plans too."
    )
    planner: dict[str, Any] | None = Field(
        None, description="Another model for goals, plans and chat: these same settings, where they differ."
    )

    def planning(self) -> EndpointSettings:
        return self.but(self.planner or {})

    def but(self, own: dict[str, Any]) -> EndpointSettings:
        """Another model's settings, given where they differ."""
        shared = self.model_dump(exclude={"decide", "planner"})
        if own.get("base_url", self.base_url) != self.base_url:
            del shared["api_key_env"]  # one endpoint's key is not for another
        if own.get("name", self.name) != self.name and "input_price" in own:
            del shared["cached_price"]  # it goes with the other model's prices
        return EndpointSettings(**shared | own)

    @field_validator("planner")
    @classmethod
    def _has_known_settings(cls, given: dict[str, Any] | None) -> dict[str, Any] | None:
        return given and EndpointSettings.model_validate(given).model_dump(exclude_unset=True)


class MemberSettings(Section):
    name: str = Field(min_length=1, max_length=254, description="The bot's name or account. It may be the lead's.")
    actions: list[str] | None = Field(None, max_length=200, description="The only actions it may use. Default: all.")
    inventory: StartingItems = Field({}, description="What it starts with in the simulator.")
    model: dict[str, Any] | None = Field(None, description="Its own model: the settings of [model], where they differ.")

    @field_validator("model", mode="before")
    @classmethod
    def _has_known_settings(cls, given: Any) -> Any:
        given = {"name": given} if isinstance(given, str) else given
        return given and EndpointSettings.model_validate(given).model_dump(exclude_unset=True)


class GoalSettings(Section):
    text: str = Field(min_length=1, max_length=MAX_TITLE, description="The goal, in a person's words.")
    done_when: dict[str, Any] | None = Field(None, description="A tracker. Without one, the text is read.")


class Config(Section):
    format: Literal[1, 2] = Field(1, description="The file's format. 2 tells 0.1.0 that it has newer settings.")
    extensions: list[str] = Field(
        [], max_length=100, description="Python files that add actions, trackers or mechanics."
    )
    world: WorldSettings = WorldSettings()
    model: ModelSettings = ModelSettings()
    planning: PlanningSettings = PlanningSettings()
    prompt: PromptSettings = PromptSettings()
    budget: Limits = Limits()
    safety: Safety = Safety()
    building: BuildingSettings = BuildingSettings()
    players: Players = Players()
    goals: list[GoalSettings] = Field([], max_length=200, description="Run in order.")
    crew: list[MemberSettings] = Field([], max_length=MAX_BOTS, description="More bots. `world.username` leads them.")

    # Where it came from: paths start at its folder, and errors name its lines.
    _file: Path | None = PrivateAttr(None)
    _text: str = PrivateAttr("")

    @model_validator(mode="after")
    def _check_crew(self) -> Self:
        names = [member.name.casefold() for member in self.crew]
        if len(self.members) >= MAX_BOTS:
            raise ValueError(f"A crew has at most {MAX_BOTS} bots, with its lead. Name fewer.")
        for member in self.crew:
            name = one_line(member.name, 40)
            if names.count(member.name.casefold()) > 1:
                raise ValueError(f"Two bots of the crew are called {name}. Give each its own name.")
            if self.world.auth == "offline" and not re.fullmatch(r"\w{1,16}", member.name, re.ASCII):
                raise ValueError(f"'{name}' cannot be a bot's name. Use up to 16 letters, digits and underscores.")
            if self.players.known_as(member.name):
                raise ValueError(f"{name} is named both as a player and as a bot of the crew. Rename the bot.")
            if self.world.server and member.inventory:
                raise ValueError(f"{name}'s 'inventory' works only in the simulator. Remove it, or the server.")
        return self

    @property
    def members(self) -> list[MemberSettings]:
        """The crew without its lead."""
        return [member for member in self.crew if member.name.casefold() != self.world.username.casefold()]

    @property
    def lead(self) -> MemberSettings:
        own = (member for member in self.crew if member not in self.members)
        return next(own, MemberSettings(name=self.world.username))

    @property
    def folder(self) -> Path:
        return self._file.parent if self._file else Path()

    def place_of(self, *keys: str | int) -> str:
        """The start of an error about a setting, such as "bot.toml, line 12: "."""
        return f"{self._file}, line {line_of(self._text, keys)}: " if self._file and self._text else ""

    def coming_from(self, file: Path | None, text: str = "") -> Self:
        self._file, self._text = file, text
        return self
