from minebrain.world import Attack, Cause, Container, Craft, Dig, Furnace, Place, Use
from tests.contract.stages import at


def test_nothing_is_dug_placed_or_used_through_a_wall(stage):
    stage.fill(at(1, 0, -4), at(1, 3, 4), "glass")
    for z, name in enumerate(["poppy", "chest", "furnace", "crafting_table"], -2):
        stage.set_block(at(3, -1, z), "dirt")
        stage.set_block(at(3, 0, z), name)
    stage.door(at(3, 0, 2), "east")
    stage.hold("oak_planks", 2)
    jobs = [
        Dig(at(3, 0, -2)),
        Container(at(3, 0, -1)),
        Furnace(at(3, 0, 0)),
        Use(at(3, 0, 2)),
        Place(at(2, 0, 3), at(2, -1, 3)),
        Place(at(2, 0, -1), at(1, 0, -1)),
        Craft((("oak_planks",), ("oak_planks",)), table=at(3, 0, 1)),
    ]
    assert [stage.cause_of(job) for job in jobs] == [Cause.BLOCKED] * len(jobs)
    stage.fill(at(1, 0, -4), at(1, 3, 4), "air")
    for job in [jobs[-1], *jobs[:4]]:
        stage.do(job)


def test_a_block_is_reached_over_a_slab_and_not_over_a_whole_block(stage):
    stage.fill(at(2, 0, -2), at(2, 0, 2), "stone")
    stage.set_block(at(3, 0, 0), "chest")
    stage.fill(at(2, 1, -2), at(2, 1, 2), "stone")
    assert stage.cause_of(Container(at(3, 0, 0))) == Cause.BLOCKED
    stage.fill(at(2, 1, -2), at(2, 1, 2), "air")
    stage.fill(at(2, 0, -2), at(2, 0, 2), "stone_slab")
    stage.do(Container(at(3, 0, 0)))


def test_nothing_is_seen_through_a_diagonal_seam(stage):
    stage.fill(at(1, 0, 0), at(1, 2, 0), "stone")
    stage.fill(at(0, 0, 1), at(0, 2, 1), "stone")
    stage.set_block(at(2, 0, 2), "dirt")
    stage.spawn("cow", at(1, 0, 1))
    [cow] = stage.until(lambda: stage.entities("cow"))
    assert stage.cause_of(Dig(at(2, 0, 2))) == Cause.BLOCKED
    assert stage.cause_of(Attack(cow.id)) == Cause.BLOCKED


def test_a_bridge_is_built_from_its_own_end(stage):
    stage.fill(at(1, -3, 0), at(2, -1, 0), "air")
    stage.hold("dirt")
    stage.do(Place(at(1, -1, 0), at(0, -1, 0)))
    assert stage.blocks.name(at(1, -1, 0)) == "dirt"
