"""Holding data against a published schema, and saying exactly what is wrong with it."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from referencing import Registry

from minebrain.llm.faults import Rejected
from minebrain.llm.schema import ACTION_TAG, Choice, Schema, alternatives, choice_of, fixed_values, resolve
from minebrain.llm.strict import is_map, strict_schema
from minebrain.text import listed, nearest, one_line

MAX_DEPTH = 40
MAX_VALUES = 5000  # several times those of the longest plan; each costs time to check
_FAULTS_TOLD = 3
_NAMES_TOLD = 30
_KINDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object",
    "null": "null",
}
_BOUNDS = {
    "minimum": "be at least {}",
    "maximum": "be at most {}",
    "exclusiveMinimum": "be more than {}",
    "exclusiveMaximum": "be less than {}",
    "minLength": "have at least {} characters",
    "maxLength": "have at most {} characters",
    "minItems": "have at least {} entries",
    "maxItems": "have at most {} entries",
    "pattern": "match {}",
}


def check(schema: Schema, data: object) -> None:
    """Raise Rejected unless the data fits. A schema is compiled once, so keep it and do not change it."""
    compiled(schema).check(data)


def compiled(schema: Schema) -> "CompiledSchema":
    return _first_seen(CompiledSchema(schema))


@lru_cache(maxsize=64)
def _first_seen(candidate: "CompiledSchema") -> "CompiledSchema":
    return candidate


class CompiledSchema:
    """A schema with what has been worked out about it. Two are equal when they hold the very same schema."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._choices: dict[int, Choice | None] = {}

    def __hash__(self) -> int:
        return id(self.schema)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CompiledSchema) and other.schema is self.schema

    @cached_property
    def strict(self) -> Schema:
        return strict_schema(self.schema)

    def fits(self, data: object) -> bool:
        return bool(self._validator.is_valid(data))

    def check(self, data: object) -> None:
        objects = objects_in(data)
        errors = list(islice(self._validator.iter_errors(data), _FAULTS_TOLD))
        if not errors:
            return
        if (actions := sum(ACTION_TAG in found for found in objects)) > 1:
            raise Rejected(f"The reply holds {actions} actions. Give exactly one.", "several")
        errors = [_deepest(error) for error in errors]
        reason = " ".join(dict.fromkeys(self._told(error) for error in errors))
        unknown = any(error.message == ACTION_TAG for error in errors)
        raise Rejected(reason, "unknown_action" if unknown else "arguments")

    def restored(self, data: Any, node: Schema | None = None) -> Any:
        """Data as the published schema has it: without the nulls and pairs that strict mode puts in."""
        if not isinstance(data, dict | list):
            return data
        node = self._fitting(data, resolve(self.schema if node is None else node, self.schema))
        if isinstance(data, list):
            if not (is_map(node) and all(_is_pair(pair) for pair in data)):
                return [self.restored(item, node.get("items", {})) for item in data]
            data = {pair["key"]: pair["value"] for pair in data}
        declared, required = node.get("properties", {}), node.get("required", ())
        return {
            key: self.restored(value, declared.get(key, node.get("additionalProperties", {})))
            for key, value in data.items()
            if value is not None or key in required or key not in declared
        }

    def _fitting(self, data: dict[str, Any] | list[Any], node: Schema) -> Schema:
        """The alternative that the data is meant as."""
        if "properties" in node or not alternatives(node):
            return node
        if choice := self._choice(node):
            return choice.chosen(data) or {}
        options = [self._fitting(data, resolve(option, self.schema)) for option in alternatives(node)]
        if isinstance(data, list):
            return next((option for option in options if option.get("type") == "array" or is_map(option)), {})
        return max(options, key=lambda option: len(data.keys() & option.get("properties", ())))

    def _choice(self, node: Schema) -> Choice | None:
        if id(node) not in self._choices:
            self._choices[id(node)] = choice_of(node, self.schema)
        return self._choices[id(node)]

    @cached_property
    def _validator(self) -> Any:
        def dispatching(keyword: str) -> Any:
            def validate(validator: Any, options: Any, data: Any, node: Schema) -> Iterator[ValidationError]:
                if (choice := self._choice(node)) is None:
                    yield from Draft202012Validator.VALIDATORS[keyword](validator, options, data, node)
                elif (chosen := choice.chosen(data)) is None:
                    yield ValidationError(choice.tag)
                else:
                    yield from validator.descend(data, chosen)

            return validate

        keywords = {keyword: dispatching(keyword) for keyword in ("oneOf", "anyOf")}
        extended = validators.extend(Draft202012Validator, keywords)  # type: ignore[no-untyped-call]
        # `$schema` would bring the plain validator back, and an empty registry fetches nothing.
        root = self.schema if "$schema" not in self.schema else self._without_dialect
        return extended(root, registry=Registry())

    @cached_property
    def _without_dialect(self) -> Schema:
        return {key: value for key, value in self.schema.items() if key != "$schema"}

    def _told(self, error: ValidationError) -> str:
        node: Any = error.schema
        allowed: Any = error.validator_value
        data: Any = error.instance
        where = _path(error.absolute_path)
        match error.validator:
            case "oneOf" | "anyOf" if choice := self._choice(node):
                return _unknown(choice, data, where)
            case "oneOf" | "anyOf" if error.context:
                kinds = [str(resolve(option, self.schema).get("type")) for option in allowed]
                return (
                    f"{where} must be {listed((_KINDS.get(k, 'an object') for k in kinds), 'or')}, not {_shown(data)}."
                )
            case "required":
                return f"{where} lacks {listed(name for name in allowed if name not in data)}."
            case "minProperties":
                return f"{where} lacks {listed(node.get('properties', ()), 'or')}."
            case "additionalProperties":
                known = list(node.get("properties", ()))
                extra = [_shown(name) for name in data if name not in known][:_FAULTS_TOLD]
                return f"{where} has no field {listed(extra, 'or')}; it takes {listed(known)}."
            case "type":
                kinds = [allowed] if isinstance(allowed, str) else allowed
                return f"{where} must be {listed((_KINDS[kind] for kind in kinds), 'or')}, not {_shown(data)}."
            case "enum" | "const":
                values = [value if isinstance(value, str) else json.dumps(value) for value in fixed_values(node)]
                offer = f" Use {listed(values, 'or')}." if len(values) <= _NAMES_TOLD else nearest(str(data), values)
                return f"{where} cannot be {_shown(data)}. {one_line(offer, 400)}"
            case str(keyword) if keyword in _BOUNDS:
                found = len(data) if keyword.endswith(("Length", "Items")) else _shown(data)
                return f"{where} must {_BOUNDS[keyword].format(allowed)}, not {found}."
        return f"{where} is not allowed: {one_line(error.message, 150)}."


def objects_in(data: object) -> list[dict[str, Any]]:
    """Every object, at any depth. Raises Rejected for data that is too deep or too large to be checked."""
    objects, level, values = [], [data], 0
    for _ in range(MAX_DEPTH + 1):
        if (values := values + len(level)) > MAX_VALUES:
            raise Rejected(f"The JSON holds more than {MAX_VALUES:,} values. Be brief.", "arguments")
        objects += [value for value in level if isinstance(value, dict)]
        nests = [
            value.values() if isinstance(value, dict) else value for value in level if isinstance(value, dict | list)
        ]
        if not nests:
            return objects
        level = [value for nest in nests for value in nest]
    raise Rejected(f"The JSON is nested more than {MAX_DEPTH} deep.", "not_json")


def _is_pair(entry: object) -> bool:
    return isinstance(entry, dict) and entry.keys() == {"key", "value"} and isinstance(entry["key"], str)


def _deepest(error: ValidationError) -> ValidationError:
    """Of alternatives that all failed, the fault in one that was at least of the right type."""
    wrong_type = {
        sub.relative_schema_path[0] for sub in error.context or () if sub.validator == "type" and not sub.path
    }
    near = [sub for sub in error.context or () if sub.relative_schema_path[0] not in wrong_type]
    return _deepest(max(near, key=lambda sub: len(sub.path))) if near else error


def _unknown(choice: Choice, data: object, where: str) -> str:
    names = list(choice.by_name)
    if not isinstance(data, dict) or choice.tag not in data:
        return f"{where} must be one object whose {choice.tag} is {listed(names, 'or')}."
    name = data[choice.tag]
    what = "action" if choice.tag == ACTION_TAG else f"{choice.tag} for {where} called"
    return f"There is no {what} {_shown(name)}.{nearest(str(name), names)}"


def _path(steps: Iterable[str | int]) -> str:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    return one_line(path.removeprefix("."), 120) or "The reply"


def _shown(value: object) -> str:
    return one_line(json.dumps(value, ensure_ascii=False, default=str), 60)
