"""A closed set of choices for the model. Its JSON Schema, its text and its reading all come from the classes."""

import inspect
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from minebrain.errors import BadInput
from minebrain.rules import Rules
from minebrain.text import nearest, one_line

Choice = TypeVar("Choice", bound=BaseModel)
Json = dict[str, Any]

# No extension can have had these. Any later built-in gives way to an extension of its name, which may be the older.
ORIGINAL_NAMES = frozenset(
    """move find_block mine_block mine_at tunnel place_block build craft smelt use_chest eat equip toss_item kill_mob
    farm use give sleep wait set_location chat swim_to_land ask_player give_up inventory collect location block state
    kill delivered container lit switch deed waited saved structure all any sequence confirmed""".split()  # noqa: SIM905
)


def is_built_in(kind: type) -> bool:
    return kind.__module__.startswith("minebrain.")


class Registry(Generic[Choice]):
    """Pydantic classes, told apart by the class variable named `key`: "action_type" for actions."""

    def __init__(self, key: str, classes: Iterable[type[Choice]]) -> None:
        self.key = key
        self.classes: dict[str, type[Choice]] = {}
        self._hidden: dict[str, type[Choice]] = {}  # built in, but an extension has the name
        for choice in classes:
            name = getattr(choice, key)
            if (earlier := self.classes.setdefault(name, choice)) is choice:
                continue
            if name in ORIGINAL_NAMES or not is_built_in(earlier):
                raise BadInput(f'Two classes have the {key} "{name}". Give {choice.__name__} another.')
            self.classes[name], self._hidden[name] = choice, earlier

    @cached_property
    def schemas(self) -> dict[str, Json]:
        return {name: self._schema(name, choice) for name, choice in self.classes.items()}

    @cached_property
    def schema(self) -> Json:
        return {"oneOf": list(self.schemas.values())}

    def read(self, data: Any, rules: Rules, **context: Any) -> Choice:
        """The choice that `data` describes, with its names read by the rules."""
        if not isinstance(data, Mapping) or not isinstance(name := data.get(self.key), str):
            raise BadInput(f'It needs a "{self.key}", one of: {", ".join(self.classes)}.')
        if (choice := self.classes.get(name.strip().lower())) is None:
            raise BadInput(f'There is no {self.key} "{one_line(name, 60)}".{nearest(name, self.classes)}')
        arguments = {field: value for field, value in data.items() if field != self.key}
        context = {"rules": rules, "registry": self, **context}
        try:
            return choice.model_validate(arguments, context=context)
        except ValidationError as error:
            if hidden := self._hidden.get(getattr(choice, self.key)):  # code may have written it, as in a checkpoint
                with suppress(ValidationError):
                    return hidden.model_validate(arguments, context=context)
            raise BadInput("; ".join(explain(fault, choice.model_fields) for fault in error.errors()[:3])) from None

    def signature(self, name: str) -> str:
        """As in `craft(item, count=1)`: optional arguments end in "?", and a fixed set of values is listed."""
        schema = self.schemas[name]
        arguments = (
            _argument(field, spec, field in schema["required"])
            for field, spec in schema["properties"].items()
            if field != self.key
        )
        return f"{name}({', '.join(arguments)})"

    def _schema(self, name: str, choice: type[Choice]) -> Json:
        own = plain_schema(choice)
        return {
            "type": "object",
            "description": inspect.cleandoc(choice.__doc__ or name).splitlines()[0],
            "properties": {self.key: {"type": "string", "const": name}, **own["properties"]},
            "required": [self.key, *own.get("required", [])],
            "additionalProperties": False,
        }


def plain_schema(model: type[BaseModel]) -> Json:
    """A model's JSON Schema with its definitions written in place and without pydantic's titles."""
    schema = model.model_json_schema()
    definitions = schema.pop("$defs", {})

    def plain(node: Any) -> Any:
        if isinstance(node, list):
            return [plain(entry) for entry in node]
        if not isinstance(node, dict):
            return node
        target = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
        return {
            key: plain(value)
            for key, value in {**target, **node}.items()
            if key != "$ref" and not (key == "title" and isinstance(value, str))
        }

    return dict(plain(schema))


def explain(fault: Mapping[str, Any], known: Iterable[str]) -> str:
    """One of pydantic's faults in plain words."""
    field = one_line(".".join(map(str, fault["loc"])), 80)
    if fault["type"] == "extra_forbidden":
        return f'"{field}" is not known.{nearest(str(fault["loc"][-1]), known)}'
    if fault["type"] == "missing":
        return f'"{field}" is missing'
    message = str(fault["msg"]).removeprefix("Value error, ")
    return f"{field}: {message}" if field else message


def _argument(field: str, spec: Json, required: bool) -> str:
    default = spec.get("default")
    values = [value for option in spec.get("anyOf", [spec]) for value in option.get("enum", [])]
    if values:
        return f"{field}{'' if required else '?'}:{'|'.join(map(str, values))}"
    if default not in (None, "", []):
        return f"{field}={json.dumps(default)}"
    return field if required else f"{field}?"
