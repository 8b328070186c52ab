import json

from hypothesis import given, settings

from minebrain.journal import Journal, View
from minebrain.journal.view import MAX_BUILT, MAX_ENTRIES, MAX_LINES, MAX_TRAIL
from tests.journal.story import INVENTORY, STORY, garbled_stories, tell


def view_of(story):
    return View.of(tell(Journal(), story).events)


def test_a_run_folds_into_what_a_player_wants_to_see():
    seen = view_of([*STORY, ("from_the_future", {})]).to_json()
    assert seen == json.loads(json.dumps(seen))
    assert [(goal["title"], goal["state"]) for goal in seen["goals"]] == [
        ("craft a stone pickaxe", "active"),
        ("get 10 logs", "queued"),
    ]
    assert (seen["plan"]["verdict"], seen["plan"]["tasks"][2]["progress"]) == ("repaired", 0.67)
    assert seen["state"]["inventory"] == INVENTORY
    assert seen["trail"] == [[4, 61, -3]]
    assert seen["mobs"] == [{"kind": "cow", "position": [9, 64, 3]}]
    assert seen["places"] == {"home": [0, 64, 0]}
    assert seen["built"] == [{"block": "furnace", "at": [2, 64, 0]}]
    assert [(deed["action"], deed["ok"]) for deed in seen["actions"]] == [
        ("craft stone_pickaxe", False),
        ("mine_block stone count=3", None),
    ]
    assert [remark["source"] for remark in seen["chat"]] == ["Alex", ""]
    assert seen["cost"] == {"model_calls": 3, "tokens": 4200, "money": 0.0125}
    assert seen["result"]["status"] == "completed"


def test_the_next_goal_starts_without_the_last_ones_plan_and_a_resumed_run_without_a_result():
    view = view_of([*STORY, STORY[0], ("goal", {"id": 2, "state": "active"})])
    assert (view.goal.title, view.goal.owner, view.plan.tasks, view.result) == ("get 10 logs", "Alex", (), None)


def test_a_long_run_keeps_a_bounded_view_of_its_whole_way():
    view, last = View(), MAX_BUILT + 100
    for n in range(last + 1):
        for kind in ("state", "block_placed", "place_saved", "said"):
            view.apply({"type": kind, "tick": n, "position": [n, 0, 0], "at": [n, 0, 0], "name": str(n)})
    assert (view.trail[0], view.trail[-1]) == ((0, 0, 0), (last, 0, 0))
    assert len(view.trail) <= MAX_TRAIL
    assert len(view.built) <= MAX_BUILT
    assert len(view.places) <= MAX_ENTRIES
    assert len(view.chat) == MAX_LINES


@settings(derandomize=True, deadline=None, max_examples=60)
@given(garbled_stories())
def test_any_events_give_a_view_of_the_same_shape(story):
    seen = view_of(story).to_json()
    assert json.loads(json.dumps(seen, allow_nan=False)).keys() == View().to_json().keys()
