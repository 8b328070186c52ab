"""Reading an endpoint's JSON, which may have any shape."""

from typing import Any


def at(data: Any, *steps: str | int) -> Any:
    for step in steps:
        if isinstance(step, str):
            data = data.get(step) if isinstance(data, dict) else None
        else:
            data = data[step] if isinstance(data, list) and data else None
    return data


def entries(data: object) -> list[Any]:
    return data if isinstance(data, list) else []
