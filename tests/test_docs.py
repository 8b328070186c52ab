"""The docs say what the code does."""

import re
import tomllib
from pathlib import Path

import pytest
from typer.main import get_command

from minebrain.cli import app
from minebrain.config.loading import validated
from tools.reference_docs import pages

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_generated_pages_are_up_to_date():
    stale = [path.name for path, text in pages().items() if path.read_text("utf-8") != text]
    assert not stale, "run: python -m tools.reference_docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_configs_are_valid(page):
    text = page.read_text("utf-8")
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', text):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
    for block in re.findall(r"```toml\n(.*?)```", text, re.DOTALL):
        if not block.lstrip().startswith("[project"):
            validated(tomllib.loads(block))


def test_every_command_and_flag_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    commands = get_command(app).commands
    flags = {flag for command in commands.values() for each in command.params for flag in each.opts if flag[0] == "-"}
    assert [word for word in (*commands, *flags) if not re.search(f"`{word}[ `]", manual)] == []


@pytest.mark.parametrize("path", [*PAGES, *sorted((ROOT / "examples").glob("*.py"))], ids=lambda path: path.name)
def test_samples_import_only_what_is_public(path):
    assert not re.findall(r"(?:from|import) minebrain\.(?!testing\b)\w+", path.read_text("utf-8"))
