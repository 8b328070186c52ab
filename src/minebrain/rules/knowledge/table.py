"""A TOML table as an object with typed fields. Not pydantic's, so that `minebrain.solve` starts without it."""

from collections.abc import Mapping
from typing import Any, get_args, get_origin

from minebrain.rules.knowledge.pattern import Pattern

Names = tuple[str, ...]


class Table:
    """A subclass names its fields by annotations. One with no default must be given."""

    def __init__(self, **data: Any) -> None:
        own = type(self)
        fields = own.__annotations__
        unknown, missing = data.keys() - fields.keys(), fields.keys() - data.keys() - vars(own).keys()
        if unknown or missing:
            raise TypeError(f"{own.__name__} has no fields {sorted(unknown)}, and lacks values for {sorted(missing)}")
        vars(self).update({name: _read(fields[name], value) for name, value in data.items()})


def _read(kind: Any, value: Any) -> Any:
    if get_origin(kind) is Mapping:
        return {key: _read(get_args(kind)[1], entry) for key, entry in value.items()}
    if get_origin(kind) is tuple:
        return tuple(_read(get_args(kind)[0], entry) for entry in value)
    if kind is range:
        return range(*value)
    if kind in (Pattern, float):
        return kind(value)
    return kind(**value) if isinstance(value, dict) else value
