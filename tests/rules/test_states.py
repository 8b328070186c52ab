import pytest

from minebrain.rules import load_rules, shipped_versions

RULES = load_rules()


def state(name, rules=RULES, **properties):
    return rules.states.of(rules.blocks[name], properties)


def top(name, **properties):
    return max((box.y1 for box in state(name, **properties).boxes), default=0)


def test_a_state_has_vanillas_shape():
    assert [top("oak_slab"), top("oak_slab", type="top"), top("oak_fence"), top("farmland")] == [0.5, 1, 1.5, 15 / 16]
    assert [top("snow", layers=layers) for layers in "128"] == [0, 1 / 8, 7 / 8]
    assert top("oak_fence_gate", open="true") == top("poppy") == 0
    step = [box for box in state("oak_stairs", facing="east").boxes if box.y1 == 1]
    assert [(box.x0, box.x1) for box in step] == [(0.5, 1)]


def test_a_state_says_what_it_does_to_a_body():
    assert [state("glow_lichen").fluid, state("glow_lichen", waterlogged="true").fluid] == [None, "water"]
    assert [state("kelp").fluid, state("lava", level="3").fluid] == ["water", "lava"]
    assert [state("campfire").harmful, state("campfire", lit="false").harmful] == [True, False]
    assert [state("ladder").climbable, state("oak_leaves").climbable] == [True, False]


def test_what_a_block_cannot_have_gives_its_default():
    assert state("oak_log", axis="w", colour="red") is state("oak_log", axis="y") is state("oak_log")


@pytest.mark.parametrize("version", [shipped_versions()[0], RULES.version, shipped_versions()[-1]])
def test_every_state_is_found_again_by_its_properties(version):
    rules = load_rules(version)
    states = rules.states
    assert len(states) < 2**16 - 1
    assert state("snow", rules).properties == {"layers": "1"}
    for block in rules.blocks_by_id:
        assert states.of(block).id == block.id
        assert len(states.layout(block).shapes) in (1, len(states.ids(block)))
        for number in states.ids(block)[::7]:
            assert states.of(block, states.by_id[number].properties).id == number


def test_a_block_that_only_the_server_knows_is_a_cube():
    narrow = RULES.narrowed([], ["oak_slab", "ruby_ore"])
    assert state("ruby_ore", narrow).boxes == state("stone").boxes
    assert state("oak_slab", narrow, type="top").boxes == state("oak_slab", type="top").boxes
