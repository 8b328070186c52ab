"""Running `minebrain bench` as a user does, and a fake model that plays."""

import json
import os
import re
import subprocess
import sys

from tests.endpoint import name_of, prompt_of

STICKS = {"id": "sticks", "item": "stick", "count": 4, "inventory": {"oak_log": 1}, "group": "bench"}
TABLE = {"id": "table", "item": "crafting_table", "count": 1, "max_minutes": 3, "group": "wood"}
RODS = {"id": "rods", "item": "end_stone", "count": 1, "group": "nether"}
COMMAND = [sys.executable, "-m", "minebrain", "bench"]


def write_suite(folder, *tasks):
    path = folder / "suite.jsonl"
    path.write_text("".join(json.dumps(task) + "\n" for task in tasks), encoding="utf-8")
    return str(path)


def environment(**more):
    own = {name: value for name, value in os.environ.items() if not name.startswith(("MINEBRAIN_", "OPENAI_"))}
    return own | {"PYTHONIOENCODING": "utf-8"} | more


def start(folder, *arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], cwd=folder, env=environment(), **pipes)


def bench(folder, *arguments):
    """The exit status, standard output and standard error."""
    with start(folder, *arguments) as process:
        try:
            out, err = process.communicate(timeout=180)
        finally:
            process.kill()
    assert "Traceback" not in err, err
    return process.returncode, out, err


def records(out):
    return sorted((json.loads(line) for line in out.splitlines()), key=lambda r: (r["id"], r["seed"], r["config"]))


def timeless(found):
    return [{key: value for key, value in record.items() if key not in ("wall_s", "run_dir")} for record in found]


def make_sticks(body):
    """Plans for sticks, then does what the summary suggests."""
    if name_of(body) == "plan":
        steps = [{"type": "inventory", "item": item, "count": 4} for item in ("oak_planks", "stick")]
        return {"title": "Sticks", "tasks": [{"title": step["item"], "tracker": step} for step in steps]}
    return {"thinking": "", "action": json.loads(re.findall(r"Would work now: (\{.*)", prompt_of(body))[-1])}
