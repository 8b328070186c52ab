"""Actions, trackers and mechanics from users' own files, and from installed packages."""

import importlib.util
import inspect
import sys
import traceback
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from minebrain.actions.base import Action
from minebrain.bot.repertoire import Repertoire
from minebrain.config import Config
from minebrain.errors import BadInput
from minebrain.mechanics import Mechanic
from minebrain.planning.tracker import Tracker
from minebrain.text import one_line, path_from

ENTRY_POINTS = "minebrain.extensions"
Extension = type[Action | Tracker | Mechanic]


def repertoire_for(config: Config, more: Sequence[Extension] = ()) -> Repertoire:
    loaded = [*_installed(), *(_from_file(config, *each) for each in enumerate(extension_files(config))), *more]
    classes = [found for thing in loaded for found in _classes_in(thing)]
    for found in classes:
        key = "action_type" if issubclass(found, Action) else "type" if issubclass(found, Tracker) else "kind"
        if not isinstance(getattr(found, key, None), str):
            raise BadInput(f'The extension {found.__name__} has no name. Give it {key} = "...".')
        if inspect.isabstract(found):
            raise BadInput(f"The extension {found.__name__} lacks its method {min(found.__abstractmethods__)}.")
    return _repertoire_of(*classes)


def installed_mechanics() -> list[type[Mechanic]]:
    return [found for thing in _installed() for found in _classes_in(thing) if issubclass(found, Mechanic)]


def extension_files(config: Config) -> list[Path]:
    return [path_from(config.folder, name) for name in config.extensions]


@lru_cache(maxsize=8)
def _repertoire_of(*classes: Any) -> Repertoire:
    """Bots with the same classes share one, since making its schemas takes longer than a short episode."""
    return Repertoire(*([each for each in classes if issubclass(each, base)] for base in (Action, Tracker, Mechanic)))


def _installed() -> Iterator[Any]:
    for entry in _entry_points():
        try:
            yield entry.load()
        except Exception as error:
            raise BadInput(f"The extension {entry.name} does not load: {error!r}. Mend or uninstall it.") from None


@cache
def _entry_points() -> list[EntryPoint]:
    return sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name)


def _from_file(config: Config, index: int, path: Path) -> ModuleType:
    place = config.place_of("extensions")
    spec = importlib.util.spec_from_file_location(f"minebrain_extension_{index}_{path.stem}", path)
    if not (path.is_file() and spec and spec.loader):
        raise BadInput(f"{place}there is no Python file {path}. Paths start at the config's folder.")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise BadInput(f"{_where(error, path)}: {type(error).__name__}: {one_line(str(error))}") from None
    if not _classes_in(module):
        raise BadInput(
            f"{place}{path} defines no subclass of minebrain.Action, minebrain.Tracker or minebrain.Mechanic."
        )
    return module


def _classes_in(thing: Any) -> list[Any]:
    own = [thing]
    if isinstance(thing, ModuleType):
        own = [found for found in vars(thing).values() if getattr(found, "__module__", None) == thing.__name__]
    return [found for found in own if isinstance(found, type) and issubclass(found, Action | Tracker | Mechanic)]


def _where(error: Exception, path: Path) -> str:
    lines = [
        frame.lineno for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename).name == path.name
    ]
    return f"{path}, line {lines[-1]}" if lines else str(path)
