from minebrain.skills.surroundings import situation_of
from minebrain.world import Cause
from tests.body.scene import Scene


def test_a_chest_is_placed_stocked_remembered_and_drawn_on():
    scene = Scene({"chest": 1, "oak_log": 5, "birch_log": 5})
    scene.act("use_chest", mode="put", item="#logs", count=10)
    assert scene.stage.inventory() == {}
    scene.act("move", position=[30, 64, 0])
    assert situation_of(scene.body).stored == {"oak_log": 5, "birch_log": 5}
    scene.act("use_chest", mode="take", item="oak_log", count=2)
    assert scene.has("oak_log") == 2
    assert "5 birch_log and 3 oak_log" in scene.act("use_chest", mode="look")


def test_taking_more_than_the_chest_holds_says_how_much_there_was():
    scene = Scene({"chest": 1, "coal": 3})
    scene.act("use_chest", mode="put", item="coal", count=3)
    assert "only 3 of 5" in str(scene.fails("use_chest", mode="take", item="coal", count=5))


def test_a_position_without_a_chest_is_refused():
    assert Scene().fails("use_chest", mode="look", position=[2, 63, 0]).cause == Cause.NOT_FOUND


def test_the_best_food_is_eaten():
    scene = Scene({"rotten_flesh": 1, "bread": 1, "cooked_beef": 1})
    assert "not hungry" in str(scene.fails("eat"))
    scene.stage.set_vitals(food=10)
    assert scene.act("eat") == "ate cooked_beef; food is 18 of 20"
    assert scene.body.seen.inventory == {"rotten_flesh": 1, "bread": 1}


def test_equipment_goes_where_it_belongs():
    scene = Scene({"iron_boots": 1, "shield": 1, "stone_axe": 1})
    for item in ("iron_boots", "shield", "stone_axe"):
        scene.act("equip", item=item)
    assert scene.body.seen.worn == {"feet": "iron_boots", "off_hand": "shield"}
    assert scene.body.seen.held == "stone_axe"


def test_no_more_is_tossed_than_is_held():
    scene = Scene({"dirt": 10})
    assert scene.act("toss_item", item="dirt", count=64) == "tossed 10 dirt"
    assert scene.has("dirt") == 0
