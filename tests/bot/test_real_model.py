"""Opt-in: a real small model chooses every action. docs/models.md has the recipe."""

import os
from pathlib import Path

import pytest

import minebrain

URL = os.environ.get("MINEBRAIN_TEST_URL")
CONFIG = Path(__file__).parents[2] / "configs" / "local_model.toml"

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not URL, reason="MINEBRAIN_TEST_URL names no endpoint")]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_wooden_and_a_stone_pickaxe(seed, tmp_path):
    result = minebrain.run(CONFIG, seed=seed, base_url=URL, run_dir=tmp_path)
    print(result.status, result.replies, result.plans)
    assert result.completed, result.reason
    assert result.inventory.keys() >= {"wooden_pickaxe", "stone_pickaxe"}
    assert result.replies["action"]["ok"] >= result.actions
