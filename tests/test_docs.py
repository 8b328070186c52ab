"""The docs say what the code does."""

import re
import tomllib
from pathlib import Path

import pytest

from minebrain.config.loading import validated
from tools.reference_docs import pages

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_generated_pages_are_up_to_date():
    stale = [path.name for path, text in pages().items() if path.read_text("utf-8") != text]
    assert not stale, "run: python -m tools.reference_docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_configs_are_valid(page):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    for block in re.findall(r"```toml\n(.*?)```", text, re.DOTALL):
        if not block.lstrip().startswith("[project"):
            validated(tomllib.loads(block))
