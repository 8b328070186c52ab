"""OpenAI's rules for a strict-mode schema."""

KEYWORDS = {
    *("type", "description", "enum", "anyOf", "$ref", "$defs"),
    *("properties", "required", "additionalProperties", "items", "minItems", "maxItems"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
}
MAX_PROPERTIES = 5000
MAX_NESTING = 10
MAX_ENUM_VALUES = 1000
MAX_NAME_CHARS = 120_000


def strict_faults(schema):
    """Each way in which a schema breaks the rules."""
    faults = [] if schema.get("type") == "object" and "anyOf" not in schema else ["the root is not an object"]
    nodes = list(_nodes(schema, "#", 0))
    references = {"#", *(f"#/$defs/{name}" for name in schema.get("$defs", {}))}
    for node, path, depth in nodes:
        faults += [f"{path}: {fault}" for fault in _own_faults(node, depth, references)]
    properties = [name for node, _, _ in nodes for name in node.get("properties", ())]
    values = [str(value) for node, _, _ in nodes for value in node.get("enum", ())]
    totals = {
        "properties": (len(properties), MAX_PROPERTIES),
        "enum values": (len(values), MAX_ENUM_VALUES),
        "characters in names": (sum(map(len, properties + values)), MAX_NAME_CHARS),
    }
    return faults + [f"{count} {what}" for what, (count, most) in totals.items() if count > most]


def _own_faults(node, depth, references):
    yield from (f"{keyword} is not supported" for keyword in sorted(node.keys() - KEYWORDS))
    if "$ref" in node:
        if len(node) > 1 or node["$ref"] not in references:
            yield "a reference must stand alone and lead to a definition"
    elif "type" not in node and "anyOf" not in node:
        yield "no type"
    if node.get("type") == "array" and "items" not in node:
        yield "an array without items"
    if node.get("type") == "object":
        if node.get("additionalProperties") is not False:
            yield "additionalProperties is not false"
        if "properties" not in node or sorted(node.get("required", ())) != sorted(node["properties"]):
            yield "not every property is required"
        if depth >= MAX_NESTING:
            yield "nested too deeply"


def _nodes(node, path, depth):
    yield node, path, depth
    for name, child in node.get("properties", {}).items():
        yield from _nodes(child, f"{path}/{name}", depth + 1)
    for name, child in node.get("$defs", {}).items():
        yield from _nodes(child, f"#/$defs/{name}", 0)
    for index, child in enumerate(node.get("anyOf", ())):
        yield from _nodes(child, f"{path}/{index}", depth)
    if "items" in node:
        yield from _nodes(node["items"], f"{path}/items", depth)
