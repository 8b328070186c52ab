"""From a file, flags and the environment to a Config. Flags beat the file, which beats the environment."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from minebrain.actions.registry import explain
from minebrain.config.lines import MAX_KEY_PARTS, line_of, line_with_long_key
from minebrain.config.settings import MAX_BOTS, Config, EndpointSettings
from minebrain.errors import BadInput
from minebrain.text import nearest, one_line, read_text

FORMAT = 2
MAX_NESTING = 30
FROM_ENVIRONMENT = {"name": ("MINEBRAIN_MODEL",), "base_url": ("MINEBRAIN_BASE_URL", "OPENAI_BASE_URL")}
# Settings whose keys are the user's own words, and those whose values are from a fixed set.
_OWN_KEYS = {"groups"}
_CHOICES = {"difficulty", "auth", "kind", "mode", "decide", "check", "size", "sources", "breaks", "sight", "time"}


def load_config(path: Path | str) -> Config:
    """Read a TOML config. Raises BadInput with the line, the cause and the mend."""
    path = Path(path)
    text = read_text(path)
    if line := line_with_long_key(text):
        raise BadInput(
            f'{path}, line {line}: A name has at most {MAX_KEY_PARTS} parts. Shorten it, or put text in "quotes".'
        )
    try:
        data = _in_lower_case(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(_toml_fault(path, text, str(error))) from None
    except (RecursionError, ValueError):
        raise BadInput(f"{path} is nested more than {MAX_NESTING} deep, or holds a huge number. Simplify it.") from None
    if not data:
        raise BadInput(f'{path} has no settings. Give it a goal: a line [[goals]], and under it text = "get 10 logs".')
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        raise BadInput(f"{path} is in format {version}, which is newer than this minebrain. Update minebrain.")
    return validated(data, path, text).coming_from(path, text)


def overridden(config: Config, settings: Mapping[str, Any], environment: bool = True) -> Config:
    """The config with settings such as {"world.seed": 7} put in. None leaves a setting as it is."""
    data = config.model_dump(exclude_unset=True)
    model = data.setdefault("model", {})
    for key, variables in FROM_ENVIRONMENT.items():
        if environment and key not in model and (value := next(filter(None, map(os.environ.get, variables)), None)):
            model[key] = value
    for dotted, value in settings.items():
        if value is not None:
            *sections, key = dotted.split(".")
            (data.setdefault(sections[0], {}) if sections else data)[key] = value
    return validated(data).coming_from(config._file, config._text)


def with_bots(config: Config, bots: int | None) -> Config:
    """With a crew of so many, the lead included: the first that the config names, and then numbered ones."""
    if bots is None:
        return config
    if not 1 <= bots <= MAX_BOTS:
        raise BadInput(f"A crew has from 1 to {MAX_BOTS} bots, with its lead. Ask for a number between those.")
    members, taken = config.members[: bots - 1], {member.name.casefold() for member in config.crew}
    if len(members) < bots - 1 and config.world.auth == "microsoft":
        raise BadInput("Each bot needs an account of its own. Name them in a config, each under [[crew]].")
    stem = re.sub(r"\W", "", config.world.username, flags=re.ASCII)[:14]
    numbered = (f"{stem}{number}" for number in range(2, 2 * MAX_BOTS + 2))
    fresh = [{"name": name} for name in numbered if name.casefold() not in {*taken, config.world.username.casefold()}]
    kept = [each.model_dump(exclude_unset=True) for each in config.crew if each in (config.lead, *members)]
    return overridden(config, {"crew": kept + fresh[: bots - 1 - len(members)]}, environment=False)


def read_have(text: str) -> dict[str, int]:
    """As in `--have oak_log=3,stone_pickaxe`."""
    have: dict[str, int] = {}
    for entry in filter(str.strip, text.split(",")):
        name, equals, count = (part.strip() for part in entry.partition("="))
        if equals and not (count.isascii() and count.isdecimal() and len(count) < 10):
            raise BadInput(f"--have: '{one_line(entry, 60)}' has no whole number. Write it like oak_log=3,stick=2.")
        have[name] = have.get(name, 0) + int(count or 1)
    return have


def validated(data: dict[str, Any], path: Path | None = None, text: str = "") -> Config:
    try:
        return Config.model_validate(data)
    except ValidationError as error:
        faults = [
            (f"{path}, line {line_of(text, fault['loc'])}: " if path else "") + _explained(fault)
            for fault in error.errors()[:5]
        ]
        raise BadInput("\n".join(faults)) from None


def _explained(fault: Mapping[str, Any]) -> str:
    message = explain(fault, _known_beside(fault["loc"]))
    if fault["type"] == "literal_error" and isinstance(fault["input"], str):
        message += "." + nearest(fault["input"], re.findall(r"'([^']+)'", fault["ctx"]["expected"]))
    if fault["type"] == "list_type" and fault["loc"] == ("goals",):
        message += ". Begin each goal with [[goals]], in double brackets."
    return message


def _known_beside(location: tuple[Any, ...]) -> list[str]:
    """The settings of the section in which a key stands."""
    section: type[BaseModel] = Config
    for key in location[:-1]:
        if key == "planner" or (key == "model" and section is not Config):
            section = EndpointSettings
        elif key in section.model_fields:
            kind = section.model_fields[key].annotation
            inner = (k for k in (kind, *get_args(kind)) if isinstance(k, type) and issubclass(k, BaseModel))
            section = next(inner, section)
    return list(section.model_fields)


def _in_lower_case(node: Any, key: str = "", depth: int = 0) -> Any:
    if depth > MAX_NESTING:
        raise RecursionError
    if isinstance(node, int) and node.bit_length() > 64:  # TOML's own limit; a far longer one cannot even be printed
        raise ValueError
    if isinstance(node, list):
        return [_in_lower_case(entry, key, depth + 1) for entry in node]
    if isinstance(node, dict) and key not in _OWN_KEYS:
        lowered = {name.lower(): _in_lower_case(value, name.lower(), depth + 1) for name, value in node.items()}
        return lowered if len(lowered) == len(node) else node  # two spellings of one key: let validation name one
    return node.strip().lower() if isinstance(node, str) and key in _CHOICES else node


def _toml_fault(path: Path, text: str, message: str) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", message)
    cause, number = (found[1], int(found[2])) if found else (message, text.rstrip().count("\n") + 1)
    line = text.split("\n")[number - 1]
    if re.search("[“”‘’]", line):
        mend = 'Use straight quotes (").'
    elif "\xa0" in line:
        mend = "The line has a non-breaking space. Type an ordinary one."
    elif "\\" in line:
        mend = "Write a Windows path with / or in 'single quotes'."
    else:
        mend = 'Each line is [section] or name = value, with text in "quotes".'
    return f"{path}, line {number}: {cause}. {mend}"
