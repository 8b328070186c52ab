"""The settings that a bench plays with. A comparison has two sides."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from minebrain.api import Bot
from minebrain.api.extensions import extension_files
from minebrain.api.factory import OFFLINE
from minebrain.bench.budget import SHARED_LIMITS
from minebrain.config import Config
from minebrain.errors import BadInput
from minebrain.llm import ScriptedModel
from minebrain.sim import SIMULATOR_VERSION
from minebrain.text import one_line, read_text

RELEASE, SIMULATOR, PROMPT = "the version of minebrain", "the version of the simulator", "the prompt"


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    config: Config

    @property
    def brain(self) -> str:
        return self.config.model.name or OFFLINE

    def settings(self) -> dict[str, Any]:
        """All that shapes an episode, as this machine finds it. Raises BadInput for a config that cannot be used."""
        config = self.config.model_copy(update={"goals": []})
        if config.world.server:
            raise BadInput(f"{config.place_of('world', 'server')}A bench plays in the simulator. Remove the server.")
        # A stand-in, since the machine that hands out episodes need not hold the key.
        bot = Bot(config, model=ScriptedModel([]) if config.model.name else None)
        prompts = bot.prompts
        sections = config.model_dump(
            mode="json", exclude={"goals": True, "world": {"seed"}, "budget": set(SHARED_LIMITS)}
        )
        return {
            RELEASE: version("minebrain"),
            SIMULATOR: SIMULATOR_VERSION,
            **{
                f"{name}.{key}": value
                for name, section in sections.items()
                if isinstance(section, dict)
                for key, value in section.items()
            },
            "the save": bot.saved and bot.saved.save.fingerprint,
            "the extensions": digest(map(read_text, extension_files(config))),
            PROMPT: digest(part.text for part in (*prompts.acting, *prompts.planning) if config.model.name),
        }


def digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode("utf-8", "replace")).hexdigest()[:16]


def differences(ours: dict[str, Any], theirs: dict[str, Any]) -> list[str]:
    return [key for key in ours | theirs if ours.get(key) != theirs.get(key)]


def other_version(ours: dict[str, Any], theirs: dict[str, Any]) -> str | None:
    """The version that wrote stored settings, in words, unless it is this one."""
    if all(ours[key] == theirs.get(key) for key in (RELEASE, SIMULATOR)):
        return None
    return one_line(f"minebrain {theirs.get(RELEASE)} (simulator {theirs.get(SIMULATOR)})", 80)


def chosen_differences(ours: dict[str, Any], theirs: dict[str, Any]) -> list[str]:
    """Between two versions, only what a user chooses in both can be compared."""
    chosen = (key for key in ours if key in theirs and not key.startswith((RELEASE, SIMULATOR, PROMPT)))
    return [key for key in chosen if not _agree(ours[key], theirs[key])]


def _agree(ours: Any, theirs: Any) -> bool:
    """Whatever settings one version has added to a table are left out."""
    if isinstance(ours, dict) and isinstance(theirs, dict) and theirs:
        return all(key in ours and _agree(ours[key], theirs[key]) for key in theirs)
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(_agree, ours, theirs))
    return bool(ours == theirs)
