"""Fields."""

from minebrain.world import Cause, Pos
from tests.body.scene import Scene
from tests.play import play


def by_a_stream(inventory):
    scene = Scene(inventory)
    scene.fill((20, 63, -15), (20, 63, 15), "water")
    return scene


def plants(scene, crop="wheat"):
    return list(scene.world.blocks.find([crop], Pos(0, 64, 0), 100))


def test_wheat_is_sown_in_rows_by_water_and_sown_again():
    scene = by_a_stream({"wooden_hoe": 1, "wheat_seeds": 6})
    scene.act("farm", item="wheat", count=4)
    field = plants(scene)
    assert (scene.has("wheat"), len(field)) == (4, 6)
    assert all(abs(at.x - 20) <= 4 for at in field)
    assert not any(at.offset(1, 0, z) in field for at in field for z in (-1, 1))


def test_the_field_is_used_again_and_its_harvest_counts_as_gained():
    scene = by_a_stream({"wooden_hoe": 1, "wheat_seeds": 8})
    played = play("grow 3 wheat", "grow 3 more wheat", at=scene.world)
    assert (played.result.status, scene.has("wheat"), len(plants(scene))) == ("completed", 6, 5)


def test_a_high_bank_is_dug_down_to_the_water():
    scene = by_a_stream({"wooden_hoe": 1, "carrot": 3})
    scene.fill((20, 63, -15), (20, 63, 15), "air")
    scene.fill((20, 62, -15), (20, 62, 15), "water")
    scene.act("farm", item="carrot", count=2)
    assert {at.y for at in plants(scene, "carrots")} == {63}
    assert scene.has("carrot") >= 5


def test_a_players_ripe_wheat_is_left():
    scene = by_a_stream({"wooden_hoe": 1, "wheat_seeds": 2})
    scene.put((19, 63, 0), "farmland")
    scene.put((19, 64, 0), "wheat", age="7")
    scene.act("farm", item="wheat")
    assert [19, 64, 0] not in [list(event["at"]) for event in scene.events("block_broken")]


def test_a_trampled_plot_is_mended():
    scene = by_a_stream({"wooden_hoe": 1, "wheat_seeds": 3})
    trampled = []

    def trample():
        if not trampled and scene.body.seen.tick > 2000:
            trampled.extend(plants(scene)[:1])
            scene.put(trampled[0], "air")
            scene.put(trampled[0].offset(y=-1), "dirt")

    scene.body.on_poll = trample
    scene.act("farm", item="wheat")
    assert trampled[0] in plants(scene)


def test_with_no_water_anywhere_a_dry_field_does():
    scene = Scene({"wooden_hoe": 1, "wheat_seeds": 2}, difficulty="peaceful")
    scene.act("farm", item="wheat")
    assert scene.has("wheat") == 1


def test_what_is_lacking_is_named():
    assert by_a_stream({"wheat_seeds": 1}).fails("farm", item="wheat").cause == Cause.MISSING_TOOL
    assert "short_grass" in str(by_a_stream({"wooden_hoe": 1}).fails("farm", item="wheat"))


def test_a_worn_hoe_is_spent_on_the_plots_and_then_renewed():
    scene = by_a_stream({"wooden_hoe": 1, "wheat_seeds": 20, "oak_log": 3})
    for x in range(56):
        scene.act("use", item="wooden_hoe", position=[-x // 8 - 2, 63, x % 8])
    scene.act("farm", item="wheat", count=8)
    assert (scene.has("wheat") >= 8, scene.has("oak_log") < 3) == (True, True)
