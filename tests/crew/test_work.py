"""A crew with no model."""

from tests.crew.crews import by, did, grove, member, with_crew
from tests.play import play


def test_three_fell_different_trees_and_the_lead_ends_with_the_logs():
    run, alone = with_crew("get 15 oak logs"), play("get 15 oak logs", at=grove())
    assert run.result.completed and run.result.inventory["oak_log"] >= 15
    trunks = [{tuple(e["at"][::2]) for e in by(run, name, "block_broken")} for name in (None, "Ann", "Bob")]
    assert all(trunks) and sum(map(len, trunks)) == len(set().union(*trunks))
    assert run.result.ticks < 0.6 * alone.result.ticks
    assert [bot["name"] for bot in run.result.bots] == ["minebrain", "Ann", "Bob"]
    assert sum(bot["actions"] for bot in run.result.bots) == run.result.actions


def test_what_the_others_hold_is_handed_over_and_nothing_is_gathered():
    crew = [member("Ann", iron_ingot=3, dirt=5), member("Bob", stick=2, crafting_table=1)]
    run = with_crew("get an iron pickaxe", crew=crew, at=grove(0))
    assert run.result.completed and run.result.inventory["iron_pickaxe"] == 1
    assert run.result.bots[1]["inventory"] == {"dirt": 5}


def test_chopping_means_new_logs_whatever_a_member_holds():
    run = with_crew("chop 10 oak logs", crew=[member("Ann", oak_log=20)])
    assert run.result.completed and run.result.broken["oak_log"] >= 10
    assert run.result.bots[1]["inventory"]["oak_log"] >= 20


def test_the_one_with_the_pickaxe_mines():
    world = grove(0)
    world.stage.fill((6, 64, 0), (8, 64, 2), "coal_ore")
    run = with_crew("get 4 coal", crew=["Ann", member("Bob", stone_pickaxe=1)], at=world)
    assert run.result.completed
    assert "mine_block" in did(run, "Bob") and not did(run, "Ann")


def test_each_builds_with_what_it_holds():
    crew = [member("Ann", cobblestone=20), member("Bob", cobblestone=20)]
    wall = {"type": "structure", "kind": "wall", "material": "cobblestone", "length": 1, "width": 12, "height": 3}
    run = with_crew({"text": "a wall", "done_when": wall}, crew=crew, at=grove(0))
    assert run.result.completed and run.result.placed == {"cobblestone": 36}
    assert all(bot["placed"] >= 10 for bot in run.result.bots[1:])


def test_kills_are_shared_and_counted_once():
    world = grove(0)
    for index in range(8):
        world.stage.spawn("cow", (6 + 3 * (index % 4), 64, 6 * (index // 4)))
    run = with_crew("kill 6 cows", at=world)
    assert run.result.completed and sum(kind == "cow" for kind, _ in world.stage.mobs()) == 2
    assert all("kill_mob" in did(run, name) for name in (None, "Ann", "Bob"))


def test_a_member_is_given_only_work_that_it_may_do():
    run = with_crew("get 10 oak logs", crew=[member("Ann", ["move", "give"]), "Bob"])
    assert run.result.completed and "mine_block" in did(run, "Bob") and "mine_block" not in did(run, "Ann")


def test_the_same_seed_gives_the_same_run():
    first, second = (with_crew("get 12 oak logs").journal.events[:-1] for _ in "12")
    assert first == second
