from minebrain.world import Cause, Dig, Fly, PickCreative, Place, Use, Walk
from tests.contract.stages import ORIGIN, at


def creative(stage):
    stage.set_creative(True)
    stage.until(lambda: stage.seen.creative)


def test_survival_has_neither_flight_nor_a_creative_inventory(stage):
    assert stage.cause_of(PickCreative("stone")) == stage.cause_of(Fly((at(0, 1, 0),))) == Cause.REFUSED


def test_a_creative_block_is_never_used_up_and_breaks_at_once_with_no_drop(stage):
    creative(stage)
    stage.do(PickCreative("obsidian"))
    for cell in (at(2, 0, 0), at(2, 0, 1)):
        stage.do(Place(cell, cell.offset(y=-1)))
    assert stage.seen.carried == {"obsidian": 1}
    began = stage.seen.tick
    stage.do(Dig(at(2, 0, 0)))
    assert stage.seen.tick - began < 1000  # a hand takes 5,000
    assert [stage.blocks.name(at(2, 0, z)) for z in (0, 1)] == ["air", "obsidian"]
    stage.do(PickCreative(None))
    assert not stage.seen.carried and not stage.entities("item")


def test_the_bot_flies_hovers_while_it_builds_and_lands_when_it_walks(stage):
    creative(stage)
    stage.fill(at(3, 0, 0), at(3, 4, 0), "stone")
    stage.do(Fly((*(at(0, y, 0) for y in range(1, 6)), at(1, 5, 0))))
    stage.do(PickCreative("glass"))
    stage.do(Place(at(3, 5, 0), at(3, 4, 0)))
    assert stage.seen.cell == at(1, 5, 0)
    assert stage.cause_of(Fly((at(2, 5, 0), at(3, 5, 0)))) == Cause.BLOCKED
    stage.do(Walk(()))
    assert (stage.seen.cell.y, stage.seen.health) == (ORIGIN.y, 20)


def test_a_pot_takes_a_plant_a_lantern_hangs_and_a_vine_clings(stage):
    stage.set_block(at(2, 2, 0), "stone")
    stage.set_block(at(0, 0, 2), "stone")
    for item, cell, against in [
        ("flower_pot", at(-2, 0, 0), at(-2, -1, 0)),
        ("lantern", at(2, 1, 0), at(2, 2, 0)),
        ("vine", at(0, 0, 1), at(0, 0, 2)),
    ]:
        stage.hold(item)
        stage.do(Place(cell, against))
    stage.hold("poppy")
    stage.do(Use(at(-2, 0, 0)))
    assert stage.blocks.name(at(-2, 0, 0)) == "potted_poppy"
    assert stage.blocks.properties(at(2, 1, 0))["hanging"] == stage.blocks.properties(at(0, 0, 1))["south"] == "true"


def test_powder_hardens_in_water_and_not_on_dry_ground(stage):
    stage.set_block(at(2, -1, 0), "water")
    stage.hold("red_concrete_powder", 2)
    for cell in (at(2, -1, 0), at(-2, 0, 0)):
        stage.do(Place(cell, at(3, -1, 0) if cell.y < ORIGIN.y else cell.offset(y=-1)))
    assert (stage.blocks.name(at(2, -1, 0)), stage.blocks.name(at(-2, 0, 0))) == ("red_concrete", "red_concrete_powder")
