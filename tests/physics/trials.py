"""The planner's moves, put to prismarine-physics: the physics that mineflayer plays by, which others wrote."""

import json
import os
import subprocess
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from minebrain.navigation.clearance import Preview
from minebrain.navigation.pathfinding import PathFinder
from minebrain.navigation.terrain import NavGrid
from minebrain.node_bridge.link import FACADE
from minebrain.node_bridge.packages import ensure_packages, find_node


def trial(blocks, start, *steps):
    """The blocks about the steps, as their digging, building and opening leave them."""
    terrain = NavGrid(blocks, start)
    preview, path = Preview(terrain), [start, *(step.to for step in steps)]
    for step in steps:
        preview.change(map(terrain.cell, step.digs), terrain.cell(step.fill) if step.fill else 0, step.toggles)
    xs, ys, zs = zip(*path, strict=True)
    box = product(range(min(xs) - 2, max(xs) + 3), range(min(ys) - 2, max(ys) + 5), range(min(zs) - 2, max(zs) + 3))
    palette, cells = {}, []
    for cell in box:
        if (state := preview.state_at(*cell)).id:
            cells.append([*cell, palette.setdefault(state, len(palette))])
    height = preview.height(start)
    return {
        "palette": [[state.block.name, dict(state.properties)] for state in palette],
        "blocks": cells,
        "path": path,
        "height": start.y if height is None else height,
    }


def trials_from(body, start):
    """One for every move that the planner allows from the cell."""
    return [(step, trial(body.blocks, start, step)) for step in PathFinder(body, start).first_steps()]


@contextmanager
def physics(version):
    """Gives a function from a trial to what went wrong in it, or None."""
    env = {**os.environ, "NODE_PATH": str(ensure_packages(FACADE) / "node_modules")}
    command = [find_node(), Path(__file__).with_name("walker.js"), version]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env, text=True) as process:

        def attempt(case):
            print(json.dumps(case), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield attempt
