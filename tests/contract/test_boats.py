from minebrain.world import Cause, RideBoat, Wait, Walk
from tests.contract.stages import at


def pond(stage):
    stage.fill(at(-6, -2, -3), at(7, -1, 3), "water")
    stage.teleport(at(-7, 0, 0))


def test_a_boat_is_launched_rowed_left_and_picked_up_again(stage):
    pond(stage)
    stage.hold("birch_boat")
    began = stage.seen.tick
    stage.do(RideBoat(at(-5, -1, 0), at(5, -1, 1)))
    assert stage.seen.tick - began >= 60
    stage.until(lambda: stage.seen.cell == at(5, -1, 1))
    stage.do(Wait(20))
    for drop in stage.entities("item"):
        stage.do(Walk((drop.position.cell._replace(y=at(0, -1, 0).y),)))
    stage.until(lambda: stage.seen.carried == {"birch_boat": 1})
    stage.do(Walk(()))


def test_a_bot_that_is_stopped_on_the_way_is_out_of_its_boat(stage):
    pond(stage)
    stage.hold("oak_boat")
    stage.world.start(RideBoat(at(-5, -1, 0), at(5, -1, 0)))
    while stage.seen.cell.x < at(-3, 0, 0).x:
        assert stage.world.poll() is None
    stage.world.cancel()
    stage.until(lambda: stage.entities("item") or stage.seen.carried)
    stage.do(Wait(20))
    stage.do(Walk((beside := stage.seen.cell._replace(y=at(0, -1, 0).y).offset(z=1),)))
    assert stage.seen.cell[::2] == beside[::2]


def test_rowing_that_cannot_work_says_why(stage):
    pond(stage)
    across = RideBoat(at(-5, -1, 0), at(5, -1, 0))
    assert stage.cause_of(across) == Cause.MISSING_ITEM
    stage.hold("oak_boat")
    assert stage.cause_of(RideBoat(at(0, -1, 0), at(5, -1, 0))) == Cause.OUT_OF_REACH
    stage.set_block(at(2, -1, 1), "stone")
    assert stage.cause_of(across) == Cause.BLOCKED
    assert stage.seen.carried == {"oak_boat": 1}
