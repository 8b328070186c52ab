"""What the page is sent for one moment: the view, and what it takes to draw it."""

from dataclasses import replace
from typing import Any

from minebrain.journal import View
from minebrain.rules.looks import Colour, appearance
from minebrain.ui.pictures.land import TILE
from minebrain.ui.pictures.subjects import bots, is_monster, subjects
from minebrain.ui.web.timeline import Timeline
from minebrain.ui.wording import resume_command


def page_contents(timeline: Timeline, view: View) -> dict[str, Any]:
    crew = list(bots(view))
    held = {item for bot, _ in crew if bot.state for item in bot.state.inventory}
    held.update(view.result.inventory if view.result else ())
    dimensions = {bot.dimension for bot, _ in crew}
    return replace(view, built={}, broken={}).to_json() | {
        "crew_colours": [_css(colour) for _, colour in crew],
        "colours": {item: _css(appearance(item).side) for item in held},
        "monsters": sorted({kind for bot, _ in crew for kind, _ in bot.mobs if is_monster(kind)}),
        "tile_size": TILE,
        "tiles": {dimension: timeline.land.tiles(dimension, view.events) for dimension in dimensions},
        "subjects": [subject._asdict() for subject in subjects(timeline.land, view)],
        "resume": resume_command(timeline.directory, view),
    }


def _css(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"
