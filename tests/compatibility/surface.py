"""All that the installed minebrain accepts, as data: `python -m tests.compatibility.surface` prints it.

A *form* maps each argument to what it accepts: its type, choices, bounds and default, and whether it is required.
"""

import inspect
import json
import tempfile
from enum import EnumType
from typing import get_args, get_type_hints

from typer.main import get_command

import minebrain
from minebrain import testing
from minebrain.cli import app
from tests.ui.support import mcp_session, run_command

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def python():
    public = {name: getattr(module, name) for module in (minebrain, testing) for name in module.__all__}
    made_by_users = ("Guide", "Demand", "Reading", "Route", "Step", "Pos", "Scene", "ScriptedModel", "ActionFailed")
    callables = {name: each for name, each in public.items() if inspect.isfunction(each) or name in made_by_users}
    for owner in ("Scene", "Action", "Tracker"):
        members = {name: each for name, each in vars(public[owner]).items() if not name.startswith("_")}
        callables |= {f"{owner}.{name}": each for name, each in members.items() if inspect.isfunction(each)}
    return {name: {} for name in public} | {name: _signature(each) for name, each in callables.items()}


def commands():
    main = get_command(app)
    functions = {each.name or each.callback.__name__: each.callback for each in app.registered_commands}
    forms = {name: _flags(command, functions[name]) for name, command in main.commands.items()}
    return {"minebrain": _flags(main, app.registered_callback.callback), **forms}


def actions():
    return _variants(_schema("action"), "action_type")


def trackers():
    return _variants(_schema("goal"), "type")


def settings():
    schema = minebrain.Config.model_json_schema()
    return dict(_forms("config", schema, schema))


def mcp_tools():
    forms = {}

    async def session(client):
        for tool in (await client.list_tools()).tools:
            forms.update(_forms(tool.name, tool.input_schema, tool.input_schema))

    with tempfile.TemporaryDirectory() as folder:
        mcp_session(folder, session)
    return forms


PARTS = (python, commands, actions, trackers, settings, mcp_tools)


def breaks(released, now):
    """Each way in which something that was accepted no longer is."""
    for name, form in released.items():
        if name not in now:
            yield f"{name} is gone"
            continue
        for argument, was in form.items():
            if argument not in now[name]:
                yield f"{name}: {argument} is gone"
            else:
                yield from (f"{name}: {argument} {how}" for how in _narrowed(was, now[name][argument]))
        for argument, accepts in now[name].items():
            if accepts.get("required") and not form.get(argument, {}).get("required"):
                yield f"{name}: {argument} is now required"


def _narrowed(was, now):
    for key in ("types", "enum"):
        if key in now and not (key in was and set(was[key]) <= set(now[key])):
            yield f"takes only {now[key]}"
    for key in (*LOWER_BOUNDS, *UPPER_BOUNDS):
        if key in now and (key not in was or (now[key] > was[key] if key in LOWER_BOUNDS else now[key] < was[key])):
            yield f"has the {key} {now[key]}"
    for key in ("default", "position", "switch"):
        if was.get(key) is not None and now.get(key) != was[key]:
            yield f"has the {key} {now.get(key)}, not {was[key]}"


def _signature(function):
    form = {}
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        variadic = parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL)
        form[parameter.name] = _without_blanks(
            required=parameter.default is parameter.empty and not variadic,
            position=None if parameter.kind is parameter.KEYWORD_ONLY or variadic else position + 1,
            default=parameter.default if isinstance(parameter.default, str | int | float) else None,
        )
    return form


def _flags(command, function):
    form = {}
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    hints = get_type_hints(function, include_extras=True)
    for each in command.params:
        kind, declared = get_args(hints[each.name])
        choices = [choice.value for one in (kind, *get_args(kind)) if isinstance(one, EnumType) for choice in one]
        names = [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts + each.secondary_opts
        for name in names:
            form[name] = _without_blanks(
                required=each.required,
                switch=getattr(each, "is_flag", False),
                default=each.default if isinstance(each.default, str | int | float) else None,
                enum=choices or None,
                minimum=declared.min,
                maximum=declared.max,
            )
    return form


def _without_blanks(**accepts):
    return {key: value for key, value in accepts.items() if value is not None and value is not False}


def _schema(name):
    return json.loads(run_command("schema", name).stdout)


def _variants(schema, key):
    forms = {}
    for node in _objects(schema):
        tag = node["properties"].get(key, {})
        if len(names := tag.get("enum") or [tag.get("const")]) == 1 and names[0]:
            forms.update(_forms(names[0], node, schema))
    return forms


def _objects(node):
    if isinstance(node, dict) and isinstance(node.get("properties"), dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from _objects(child)


def _forms(name, node, schema):
    """An object's form, and those of the objects in it. Trackers within trackers have their own."""
    form = {}
    for argument, given in node.get("properties", {}).items():
        options = _options(given, schema)
        accepts = _without_blanks(required=argument in node.get("required", ()))
        if not isinstance(default := given.get("default"), dict | None):
            accepts["default"] = default
        if all("type" in option for option in options):
            types = {option["type"] for option in options}
            accepts["types"] = sorted(types | {"integer"} if "number" in types else types)
        if len(real := [option for option in options if option.get("type") != "null"]) == 1:
            accepts |= {key: real[0][key] for key in ("enum", *LOWER_BOUNDS, *UPPER_BOUNDS) if key in real[0]}
            if "const" in real[0] and argument == "format":  # the other constants are the forms' own names
                accepts["enum"] = [real[0]["const"]]
            inner = _options(real[0]["items"], schema) if real[0].get("items") else real
            if len(inner) == 1 and "properties" in inner[0]:
                yield from _forms(f"{name}.{argument}", inner[0], schema)
        form[argument] = accepts
    yield name, form


def _options(node, schema):
    if "$ref" in node:
        return _options(schema["$defs"][node["$ref"].rpartition("/")[2]], schema)
    if alternatives := node.get("anyOf") or node.get("oneOf"):
        return [option for each in alternatives for option in _options(each, schema)]
    return [node | {"type": each} for each in node["type"]] if isinstance(node.get("type"), list) else [node]


if __name__ == "__main__":
    for part in PARTS:
        for name, form in sorted(part().items()):
            print(json.dumps([part.__name__, name, form]))
