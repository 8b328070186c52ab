import json

import pytest

from minebrain.llm.tokens import estimate_tokens

ACTIONS = "\n".join(
    json.dumps({"thinking": "4 logs short", "action": {"action_type": "mine_block", "block": block, "count": 4}})
    for block in ("oak_log", "deepslate_iron_ore", "cobblestone")
)


# Each count is the larger of what SmolLM2's and GPT-2's tokenizers give.
@pytest.mark.parametrize(
    ("text", "counted"), [(ACTIONS, 113), ("请帮我做一把铁镐，然后回家。Привет, сделай кирку", 53)]
)
def test_the_estimate_is_a_little_over_a_real_count(text, counted):
    assert counted <= estimate_tokens(text) <= counted * 1.3
