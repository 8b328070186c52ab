import math

import pytest

from minebrain.sim import SimWorld
from minebrain.sim.terrain import make_terrain
from minebrain.world import Attack, Cause, Death, Eat, Equip, Hurt, Pos, RaiseShield, Slain, Vec, Wait, Walk
from tests.sim.scenes import EAST, FEET, MIDNIGHT, cause, do, eastwards, entities, events, everything, lawn, ticks, wait

MONSTERS = {"zombie", "skeleton", "spider", "creeper"}


def night(kind, at, **settings):
    world = lawn(**settings)
    world.stage.set_time(MIDNIGHT)
    world.stage.set_vitals(food=17)  # too hungry to heal
    world.stage.spawn(kind, at)
    return world


def until(world, kind, limit=2000):
    world.start(Wait(limit))
    while not (found := events(world, kind)):
        world.poll()
        assert world.observe().tick < limit
    return found[0]


def test_a_shield_goes_up_in_the_middle_of_a_jump_and_the_jump_still_takes_its_time():
    world = lawn(shield=1)
    do(world, Equip("shield", "off_hand"))
    world.stage.set_block(EAST, "stone")
    began = world.observe().tick
    world.poll_limit = began + 3
    world.start(Walk((EAST.offset(y=1),)))
    assert world.poll() is None
    world.poll_limit = began + 3 + 5
    world.start(RaiseShield(Vec(9, 65, 0), 20))
    assert world.poll() is None and world.player.shield_faces
    world.poll_limit = None
    do(world, Walk(()))
    assert world.observe().tick >= began + 2 + 9


def test_sprinting_makes_hungry_and_eating_mends_it():
    world = lawn("bread")
    assert cause(world, Eat()) == Cause.REFUSED
    do(world, Walk(eastwards(410)))
    assert world.observe().food == 15
    assert ticks(world, Eat()) == 32
    assert (world.observe().food, world.observe().carried) == (20, {})


@pytest.mark.parametrize(("food", "health"), [(18, 11), (17, 10)])
def test_only_a_fed_bot_heals_and_healing_costs_food(food, health):
    world = lawn()
    world.stage.set_vitals(10, food)
    seen = wait(world, 400)
    assert (seen.health, seen.food) == (health, 17)


@pytest.mark.parametrize(
    ("difficulty", "health", "deaths"), [("peaceful", 20, 0), ("easy", 10, 0), ("normal", 1, 0), ("hard", 20, 1)]
)
def test_starving(difficulty, health, deaths):
    world = lawn(difficulty=difficulty)
    world.stage.set_vitals(food=0)
    assert (wait(world, 3000).health, len(events(world, Death))) == (health, deaths)


@pytest.mark.parametrize(
    ("block", "why", "seconds"), [("water", "drowning", 25), ("lava", "lava", 2), ("sand", "suffocation", 9.5)]
)
def test_being_shut_in_kills_in_vanilla_s_time(block, why, seconds):
    world = lawn()
    world.stage.set_vitals(food=17)
    world.stage.set_block(FEET.offset(y=2), "stone")
    world.stage.fill(FEET, FEET.offset(y=1), block)
    assert until(world, Death).cause == why
    assert world.observe().tick == pytest.approx(seconds * 20, abs=25)


def test_a_waiting_bot_floats_up_and_breathes():
    world = lawn()
    world.stage.fill((0, 55, 0), (0, 63, 0), "water")
    world.stage.teleport((0, 55, 0))
    assert wait(world, 40).air < 300
    seen = wait(world, 100)
    assert (seen.cell.y, seen.air) == (63, 300)


def test_lava_sets_on_fire_and_water_puts_it_out():
    world = lawn()
    world.stage.set_block(EAST, "lava")
    world.stage.set_block((3, 64, 0), "water")
    do(world, Walk(eastwards(2)))
    assert world.observe().burning
    do(world, Walk((Pos(3, 64, 0),)))
    assert not world.observe().burning


def test_a_cactus_pricks_whoever_stands_on_it():
    world = lawn()
    world.stage.set_block(EAST, "cactus")
    do(world, Walk((EAST.offset(y=1),)))
    assert events(world, Hurt)


def test_the_dead_drop_everything_and_wake_at_the_spawn():
    world = lawn(diamond=3, iron_boots=1)
    do(world, Equip("iron_boots", "feet"))
    world.stage.teleport((30, 64, 0))
    world.stage.set_vitals(health=0)
    assert events(world, Death) == [Death(Pos(30, 64, 0), "a scripted fault")]
    assert (world.observe().cell, world.observe().health, world.observe().inventory) == (FEET, 20, {})
    assert everything(world) == {"diamond": 3, "iron_boots": 1}


@pytest.mark.parametrize(("difficulty", "damage"), [("easy", 2.5), ("normal", 3), ("hard", 4.5)])
def test_a_zombie_comes_from_afar_hits_and_knocks_back(difficulty, damage):
    world = night("zombie", (30, 64, 0), difficulty=difficulty)
    assert until(world, Hurt).by == entities(world, "zombie")[0].id
    assert world.observe().tick == pytest.approx(29 / 2.3 * 20, abs=20)
    assert (world.observe().health, world.observe().cell) == (20 - damage, (-1, 64, 0))


def test_armour_softens_a_blow():
    world = night("zombie", (5, 64, 0), iron_chestplate=1)
    do(world, Equip("iron_chestplate", "torso"))
    until(world, Hurt)
    assert world.observe().health == pytest.approx(20 - 3 * (1 - 4.5 / 25))


@pytest.mark.parametrize("kind", sorted(MONSTERS))
def test_a_bot_that_stands_still_is_killed_and_one_walled_in_is_not(kind):
    world = night(kind, (10, 64, 0))
    world.stage.set_vitals(health=15)
    assert until(world, Death).cause == kind
    world = night(kind, (10, 64, 0))
    world.stage.fill((-1, 64, -1), (1, 66, 1), "stone")
    world.stage.fill(FEET, FEET.offset(y=1), "air")
    assert wait(world, 1000).health == 20


def test_a_zombie_goes_round_a_low_fence():
    world = night("zombie", (6, 64, 0))
    world.stage.fill((3, 64, -2), (3, 64, 2), "oak_fence")
    assert until(world, Hurt, 300)


def test_a_skeleton_shoots_from_afar():
    world = night("skeleton", (12, 64, 0))
    until(world, Hurt)
    assert math.dist(entities(world, "skeleton")[0].position, world.observe().position) > 10


def test_a_creeper_blows_a_hole():
    world = night("creeper", (6, 64, 0))
    until(world, Hurt)
    holes = [at for at in world.blocks.find(["air"], FEET, 8) if at.y < 64]
    assert 10 < len(holes) < 80
    assert not entities(world, "creeper")


def test_by_day_the_undead_burn_in_the_open_and_spiders_are_calm():
    world = lawn()
    world.stage.spawn("zombie", (50, 64, 0))
    world.stage.set_block((-50, 67, 0), "stone")
    shaded = world.stage.spawn("zombie", (-50, 64, 0))
    world.stage.spawn("spider", (3, 64, 0))
    assert wait(world, 500).health == 20
    assert [zombie.id for zombie in entities(world, "zombie")] == [shaded]


def test_polls_are_short_when_a_monster_is_coming():
    world = night("zombie", (15, 64, 0))
    world.start(Wait(100))
    world.poll()
    assert world.observe().tick <= 6


def test_a_sword_kills_a_penned_cow_in_two_charged_swings():
    world = lawn("iron_sword")
    world.stage.fill((1, 64, -1), (3, 64, 1), "oak_fence")
    world.stage.fill((1, 64, 0), (2, 64, 0), "air")
    cow, far = world.stage.spawn("cow", (2, 64, 0)), world.stage.spawn("cow", (0, 64, 5))
    assert cause(world, Attack(far)) == Cause.OUT_OF_REACH
    do(world, Attack(cow))
    assert ticks(world, Attack(cow)) >= 12
    assert events(world, Slain) == [Slain(cow, "cow")]
    assert everything(world)["beef"] in (1, 2, 3)
    assert cause(world, Attack(cow)) == Cause.NOT_FOUND


def test_a_struck_animal_runs():
    world = lawn()
    do(world, Attack(world.stage.spawn("pig", EAST)))
    places = set()
    for _ in range(12):
        places.add(wait(world, 5).entities[0].position)
    assert len(places) > 5


def monsters_after(world, duration):
    """Those that appear on the surface, each where it was first seen."""
    first_seen, terrain = {}, make_terrain(4, world.rules)
    for _ in range(duration // 50):
        for entity in wait(world, 50).entities:
            x, y, z = entity.position.cell
            if entity.kind in MONSTERS and y > terrain.height(x, z):
                first_seen.setdefault(entity.id, entity.position)
    return list(first_seen.values())


@pytest.mark.parametrize(
    ("difficulty", "time", "torches", "some"),
    [
        ("normal", MIDNIGHT, False, True),
        ("normal", 0, False, False),
        ("peaceful", MIDNIGHT, False, False),
        ("normal", MIDNIGHT, True, False),
    ],
)
def test_monsters_spawn_only_in_the_dark_and_not_close(difficulty, time, torches, some):
    world = SimWorld(4, difficulty=difficulty)
    feet = world.observe().cell
    world.stage.set_time(time)
    world.stage.fill(feet.offset(-1, 0, -1), feet.offset(1, 2, 1), "stone")
    world.stage.fill(feet, feet.offset(y=1), "air")
    for x in range(-48, 49, 6) if torches else ():
        for z in range(-48, 49, 6):
            for y in range(58, 92, 8):
                world.stage.set_block((feet.x + x + 2, y, feet.z + z), "torch")
    spawned = monsters_after(world, 1500)
    assert len(spawned) >= 4 if some else not spawned
    assert all(math.dist(at, feet) > 19 for at in spawned)


def test_monsters_spawn_in_caves_by_day():
    world = SimWorld(4)
    feet = Pos(32, -20, 32)
    world.stage.fill(feet.offset(-1, -1, -1), feet.offset(1, 2, 1), "stone")
    world.stage.fill(feet, feet.offset(y=1), "air")
    world.stage.teleport(feet)
    met = {entity.id for _ in range(10) for entity in wait(world, 500).entities if entity.kind in MONSTERS}
    assert len(met) >= 3
