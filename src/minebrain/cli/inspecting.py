"""The commands that only look: plan, picture, schema, prompt and doctor."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from minebrain.cli import options
from minebrain.cli.output import print_json, warn
from minebrain.errors import BadInput, Unavailable
from minebrain.text import one_line


class SchemaName(StrEnum):
    action = "action"
    plan = "plan"
    goal = "goal"
    config = "config"


def plan(
    goal: Annotated[str, Argument(metavar="GOAL", help="Items to get or a building, in words.")],
    have: options.Have = None,
    crafting_only: Annotated[
        bool, Option("--crafting-only", help="No gathering; a table and a furnace are at hand.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Show the route to a goal, and a building's bill of materials, without playing it."""
    from minebrain.api.previews import preview
    from minebrain.config import read_have
    from minebrain.mechanics import describe

    route, materials, notes = preview(goal, read_have(have or ""), crafting_only)
    if materials and not as_json:
        print(f"Materials, {sum(materials.values()):,} in all:")
        print(*(f"{count:7,} {item}" for item, count in materials.items()), *notes, "", sep="\n")
    if as_json:
        steps = [{name: getattr(step, name) for name in step.__slots__} for step in route.steps]
        bill = {"materials": materials, "notes": notes} if materials else {}
        print_json({"possible": route.possible, "reason": route.reason, "steps": steps, **bill})
    elif route.steps:
        for number, step in enumerate(route.steps, start=1):
            means = [_amounts("from", step.uses), _amounts("burning", step.fuel), step.tool and f"with {step.tool}"]
            print(f"{number:3}. {describe(step, route.after.mechanics)}  {', '.join(filter(None, means))}".rstrip())
    else:
        print(f"No route: {route.reason}" if route.reason else "Nothing has to be gathered or made for this goal.")
    raise Exit(0 if route.possible else 1)


def picture(
    source: Annotated[
        str, Argument(metavar="DIR|BLUEPRINT|GOAL", help="A run, a blueprint file, or a building in words.")
    ],
    out: Annotated[Path, Option(metavar="FILE", help="Where to write it.")] = Path("picture.png"),
    of: Annotated[str | None, Option(metavar="NAME", help="A building or a bot. Default: what was built.")] = None,
    turn: Annotated[int, Option(metavar="N", min=0, max=3, help="Quarter turns to go round it.")] = 0,
    inside: Annotated[bool, Option("--inside", help="Leave out all that is over head height.")] = False,
) -> None:
    """Draw a run or a blueprint as a PNG, as the page shows it."""
    from minebrain.ui.pictures.files import write_picture

    write_picture(source, out, of, turn, inside)
    print(f"Wrote {out}")


def schema(
    name: Annotated[SchemaName, Argument(metavar="action|plan|goal|config")],
    config: Annotated[str | None, Option(metavar="FILE", help="A config whose extensions to include.")] = None,
) -> None:
    """Print a JSON Schema."""
    from minebrain.api.previews import published_schema

    print_json(published_schema(name.value, config), indent=2)


def prompt(goal: options.GoalOrConfig, seed: options.Seed = None, have: options.Have = None) -> None:
    """Show the exact prompt for a goal's first action, with the source and size of each part."""
    from minebrain.api import config_for
    from minebrain.api.previews import first_prompt
    from minebrain.llm.tokens import estimate_tokens

    parts = first_prompt(config_for(goal, options.world_settings(None, seed, have)))
    sizes = [estimate_tokens(part.text) for part in parts]
    for part, size in zip(parts, sizes, strict=True):
        print(f"----- {part.source}: {len(part.text):,} characters, about {size:,} tokens -----\n{part.text}\n")
    print(f"----- about {sum(sizes):,} tokens in all, of which {sizes[-1]:,} change between turns -----")


def doctor(
    config: options.ConfigFile = None,
    server: options.Server = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    report: Annotated[Path | None, Option(metavar="FILE", help="Also write a form for reporting a run.")] = None,
    run: Annotated[Path | None, Option(metavar="DIR", help="A run whose results go into that form.")] = None,
) -> None:
    """Check Node, the npm packages, the server and the model, and say what mends each."""
    from minebrain.api import config_for
    from minebrain.api.doctor import examine
    from minebrain.api.report_form import write_form
    from minebrain.journal import View, read_events

    if run and not report:
        raise BadInput("--run is for the form. Add --report FILE.")
    played = View.of(read_events(run)) if run else None
    settings = {"world.server": server, "model.name": model, "model.base_url": base_url}
    checked, findings = config_for(config, settings), []
    for finding in examine(checked, warn):
        findings.append(finding)
        print(one_line(f"{'ok' if finding.ok else 'FAILED'}: {finding.name}: {finding.detail}", 2000), flush=True)
        if finding.mend:
            print(f"    {one_line(finding.mend, 2000)}", flush=True)
    if report:
        write_form(report, checked, findings, played)
        print(f"Wrote {report}. Answer its questions, and read it before you send it.")
    raise Exit(0 if all(finding.ok for finding in findings) else Unavailable.exit_status)


def _amounts(word: str, items: Mapping[str, int]) -> str:
    return f"{word} {' + '.join(f'{count} {item}' for item, count in items.items())}" if items else ""
