"""The schema that is sent: a published schema, said in the part of JSON Schema that OpenAI's strict mode takes."""

from typing import Any

from minebrain.llm.schema import TAGS, Schema, alternatives, fixed_values, resolve

MAX_ENUM_VALUES = 1000  # in the whole schema
_MAX_ONE_ENUM = 250
_KEPT = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minItems", "maxItems")
_TYPE_NAMES = {str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"}
_NULL = {"type": "null"}


def strict_schema(published: Schema) -> Schema:
    """Whatever this has to leave out is still enforced by local validation."""
    writer = _Writer(published)
    top = writer.write(resolve(published, published))
    return {**top, "$defs": writer.definitions} if writer.definitions else top


def is_map(node: Schema) -> bool:
    """An object with free keys. Strict mode has none, so it travels as a list of `key` and `value` pairs."""
    return node.get("type") == "object" and not node.get("properties") and node.get("additionalProperties") is not False


class _Writer:
    def __init__(self, root: Schema) -> None:
        self._root = root
        self._enum_room = MAX_ENUM_VALUES
        self.definitions: dict[str, Schema] = {}

    def write(self, node: Schema | bool) -> Schema:
        if isinstance(node, bool):
            return self.write({})
        if "allOf" in node and "type" not in node:
            return self.write(node["allOf"][0])
        if "$ref" in node:
            return self._reference(node)
        written = self._shape(node)
        limit = f"At most {node['maxLength']} characters." if "maxLength" in node else ""
        if description := f"{node.get('description', '')} {limit}".strip():
            written["description"] = description
        return written

    def _reference(self, node: Schema) -> Schema:
        name = node["$ref"].rpartition("/")[2]
        if name == "#":
            return {"$ref": "#"}
        if name not in self.definitions:
            self.definitions[name] = {}  # it may refer to itself
            self.definitions[name] = self.write(resolve(node, self._root))
        return {"$ref": f"#/$defs/{name}"}

    def _shape(self, node: Schema) -> Schema:
        if "properties" in node and not is_map(node):
            return self._object(node)
        if options := alternatives(node):
            return {"anyOf": [self.write(option) for option in options]}
        if values := fixed_values(node):
            return self._enum(values)
        kind = node.get("type", ["string", "number", "boolean"])
        if isinstance(kind, list):
            return {"anyOf": [self._shape({**node, "type": one}) for one in kind]}
        if is_map(node):
            pair = {"key": {"type": "string"}, "value": node.get("additionalProperties", {})}
            return {"type": "array", "items": self._object({"properties": pair, "required": list(pair)})}
        if kind == "object":
            return self._object(node)
        written = {"type": kind} | {key: node[key] for key in _KEPT if key in node}
        if kind == "array":
            items = [self.write(item) for item in node.get("prefixItems") or [node.get("items", {})]]
            distinct = [item for index, item in enumerate(items) if item not in items[:index]]
            written["items"] = distinct[0] if len(distinct) == 1 else {"anyOf": distinct}
        return written

    def _enum(self, values: list[Any]) -> Schema:
        kinds = list(dict.fromkeys(_TYPE_NAMES[type(value)] for value in values))
        written: Schema = {"type": kinds[0] if len(kinds) == 1 else kinds}
        # Long lists may use only half of the room, so that the names of actions always fit.
        if len(values) == 1 or len(values) <= min(_MAX_ONE_ENUM, self._enum_room - MAX_ENUM_VALUES // 2):
            self._enum_room -= len(values)
            written["enum"] = values
        return written

    def _object(self, node: Schema) -> Schema:
        declared: Schema = node.get("properties", {})
        tags = [name for name in TAGS if len(fixed_values(resolve(declared.get(name, {}), self._root))) == 1]
        properties = {}
        # A model writes in the schema's order, and must choose the alternative before its arguments.
        for name in dict.fromkeys([*tags, *declared]):
            written = self.write(declared[name])
            properties[name] = written if name in tags or name in node.get("required", ()) else _nullable(written)
        return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _nullable(node: Schema) -> Schema:
    bare = {key: value for key, value in node.items() if key != "description"}
    options = bare.get("anyOf", [bare])
    described = {"description": node["description"]} if "description" in node else {}
    return {"anyOf": options if _NULL in options else [*options, dict(_NULL)], **described}
