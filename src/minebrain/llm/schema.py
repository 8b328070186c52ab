"""Finding one's way around a JSON Schema."""

from typing import Any, NamedTuple

Schema = dict[str, Any]

ACTION_TAG = "action_type"
TAGS = (ACTION_TAG, "type")


class Choice(NamedTuple):
    """Alternatives that are told apart by the value of one property."""

    tag: str
    by_name: dict[str, Schema]

    def chosen(self, data: object) -> Schema | None:
        name = data.get(self.tag) if isinstance(data, dict) else None
        return self.by_name.get(name) if isinstance(name, str) else None


def resolve(node: Schema | bool, root: Schema) -> Schema:
    """What a node stands for, past any local reference."""
    if isinstance(node, bool):
        return {}
    if len(node.get("allOf", ())) == 1:
        return resolve(node["allOf"][0], root)
    if "$ref" not in node:
        return node
    target = root
    for step in node["$ref"].split("/")[1:]:
        target = target[step]
    return resolve(target, root)


def alternatives(node: Schema) -> list[Schema]:
    return list(node.get("oneOf") or node.get("anyOf") or ())


def fixed_values(node: Schema) -> list[Any]:
    return [node["const"]] if "const" in node else list(node.get("enum", ()))


def choice_of(node: Schema, root: Schema) -> Choice | None:
    """A node's alternatives by name, if each has names of its own."""
    options = [resolve(option, root) for option in alternatives(node)]
    for tag in TAGS:
        names = [fixed_values(resolve(option.get("properties", {}).get(tag, {}), root)) for option in options]
        by_name = {name: option for option, own in zip(options, names, strict=True) for name in own}
        if options and all(names) and len(by_name) == sum(map(len, names)):
            return Choice(tag, by_name)
    return None
