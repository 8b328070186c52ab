"""Where experience comes from, and what enchantments do."""

from minebrain.sim import SimWorld
from minebrain.world import Attack, Components, Dig, Equip, Furnace, Pos, Wait
from tests.bridge.support import finish

CELL = Pos(1, 64, 0)


def holding(item, **levels):
    world = SimWorld(flat=True)
    world.stage.give(item, 1, Components(levels.items()))
    finish(world, Equip(item))
    return world


def dig(world, block, times=1):
    """The ticks that it took."""
    began = world.observe().tick
    for _ in range(times):
        world.stage.set_block(CELL, block)
        assert finish(world, Dig(CELL)).failure is None
    return world.observe().tick - began


def test_efficiency_quickens_a_dig_and_unbreaking_spares_the_tool():
    assert [dig(holding("iron_pickaxe", efficiency=level), "deepslate") for level in (1, 3)] == [12, 6]
    dig(world := holding("iron_pickaxe", unbreaking=3), "stone", 100)
    assert 15 <= 250 - world.observe().equipped["hand"].uses_left <= 35


def test_ore_gives_experience_unless_it_is_taken_whole():
    for levels, item in (({}, "diamond"), ({"silk_touch": 1}, "diamond_ore")):
        dig(world := holding("iron_pickaxe", **levels), "diamond_ore", 6)
        lying = {entity.stack.item for entity in world.observe().entities if entity.stack}
        assert lying | world.observe().carried.keys() == {"iron_pickaxe", item}
        assert (world.observe().level >= 2) if item == "diamond" else (world.player.experience.progress == 0)


def test_mending_takes_the_points_first():
    world = SimWorld(flat=True)
    world.stage.give_worn("iron_pickaxe", 10, Components([("mending", 1)]))
    dig(world, "diamond_ore", 6)
    assert world.observe().equipped["hand"].uses_left >= 10 + 6 * 5
    assert world.observe().level == 0


def test_kills_and_smelting_give_experience_and_death_takes_it():
    world = holding("diamond_sword", sharpness=5)
    for _ in range(7):
        finish(world, Attack(world.stage.spawn("cow", CELL)))  # 7 + 3 points of damage: one blow each
    assert world.stage.mobs() == [] and world.observe().level >= 1
    world.stage.set_vitals(health=0)
    assert world.observe().level == 0

    world = SimWorld(flat=True, inventory={"raw_gold": 7, "coal": 1})
    world.stage.set_block(CELL, "furnace")
    finish(world, Furnace(CELL, ("raw_gold", 7), ("coal", 1)))
    finish(world, Wait(1400))
    finish(world, Furnace(CELL, take=("output",)))
    assert world.observe().level == 1
