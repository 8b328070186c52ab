"""The form that `doctor --report` writes, for telling others how the bot did on a real server."""

import json
import os
import platform
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

from minebrain.config import Config
from minebrain.errors import BadInput, Finding
from minebrain.journal import View
from minebrain.node_bridge.link import FACADE
from minebrain.text import one_line
from minebrain.world import TICKS_PER_MINUTE

MAX_ROWS = 30
QUESTIONS = (
    "Server software (vanilla, Open to LAN, Paper, ...) and its plugins:",
    "What I said to the bot:",
    "What I expected:",
    "What happened in the world:",
)
_ADDRESS = re.compile(r"\b\w+://\S+|\b\d{1,3}(?:\.\d{1,3}){3}\b")


def write_form(path: Path, config: Config, findings: Sequence[Finding], run: View | None) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:  # an earlier form may have been filled in
            file.write(_form(config, findings, run))
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Name a new file in a folder that exists.") from error


def _form(config: Config, findings: Sequence[Finding], run: View | None) -> str:
    """Markdown, with nothing that would let a reader into the server or the model's account."""
    packages = json.loads((FACADE / "package.json").read_bytes())["dependencies"]
    facts = [
        f"minebrain {version('minebrain')}, mineflayer {packages['mineflayer']}",
        f"Python {platform.python_version()} on {platform.system()} {platform.machine()}",
        *(f"{'ok' if finding.ok else 'FAILED'}: {finding.name}: {finding.detail}" for finding in findings),
    ]
    private = list(_private(config, run))
    sections = {"Versions and checks": facts, "The run": list(_results(run)) if run else ["None was named."]}
    lines = ["# A run of minebrain", "", *(f"**{question}**\n" for question in QUESTIONS)]
    for title, rows in sections.items():
        # Indented, so that a player's or a server's words stay text where the form is pasted.
        lines += [f"## {title}", "", *(f"    {one_line(_masked(row, private))}" for row in rows), ""]
    return "\n".join(lines)


def _results(run: View) -> Iterator[str]:
    ended = f"{run.result.status}: {run.result.reason}" if run.result else "not ended"
    yield f"{run.brain}; {run.tick / TICKS_PER_MINUTE:.1f} game minutes; deaths: {run.deaths}; {ended}"
    for goal in list(run.goals.values())[-MAX_ROWS:]:
        yield f"goal, {goal.state}: {goal.title}. {goal.reason}"
    failures = Counter(f"{action.action}: {action.message}" for action in run.actions if action.ok is False)
    notices = Counter(notice.text for notice in run.notices if notice.source != "reflex")
    for word, counts in (("failed", failures), ("notice", notices)):
        yield from (f"{word}, {count}x: {text}" for text, count in counts.most_common(MAX_ROWS))


def _private(config: Config, run: View | None) -> Iterator[str]:
    yield from (os.environ.get(model.api_key_env, "").strip() for model in (config.model, config.model.planning()))
    yield str(Path.home())
    servers = (config.world.server or "", run.world.partition("server ")[2] if run else "")
    yield from (server.rsplit(":", 1)[0] for server in servers if server != "lan")


def _masked(text: str, private: Iterable[str]) -> str:
    for secret in filter(None, private):
        text = re.sub(re.escape(secret), "***", text, flags=re.IGNORECASE)
    return _ADDRESS.sub("***", text)
