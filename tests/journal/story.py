"""The events of a short run."""

from hypothesis import strategies as st

TASKS = [
    {"title": "Collect logs", "status": "done", "progress": 1},
    {"title": "Make a wooden pickaxe", "status": "done", "progress": 1, "change": "added"},
    {"title": "Mine cobblestone", "status": "active", "progress": 0.67, "detail": "2/3 cobblestone"},
    {"title": "Craft the pickaxe", "status": "pending", "progress": 0},
]
INVENTORY = {"oak_planks": 3, "stick": 2, "wooden_pickaxe": 1, "cobblestone": 2}
RESULT = {"status": "completed", "reason": "Made a stone pickaxe.", "inventory": {"stone_pickaxe": 1}}
STORY = [
    ("run_started", {"format": 1, "brain": "scripted model", "world": "simulator, seed 7"}),
    ("goal", {"id": 1, "title": "craft a stone pickaxe", "state": "active"}),
    ("goal", {"id": 2, "title": "get 10 logs", "state": "queued", "owner": "Alex"}),
    (
        "plan",
        {"goal": 1, "title": "Stone tools", "by": "model", "verdict": "repaired", "tasks": TASKS, "dropped": ["Fly"]},
    ),
    ("block_placed", {"block": "crafting_table", "at": (1, 64, 0)}),
    ("block_placed", {"block": "furnace", "at": (2, 64, 0)}),
    ("block_broken", {"block": "crafting_table", "at": (1, 64, 0)}),
    ("place_saved", {"name": "home", "at": (0, 64, 0)}),
    ("action_started", {"action": {"action_type": "craft", "item": "stone_pickaxe"}, "by": "model"}),
    ("action_ended", {"ok": False, "message": "Needs 3 cobblestone; you have 0."}),
    ("heard", {"player": "Alex", "text": "how is it going?"}),
    ("said", {"text": "One more stone."}),
    ("notice", {"message": "Reconnected."}),
    ("reflex", {"name": "eat", "message": "Ate an apple."}),
    ("status", {"goal": "craft a stone pickaxe", "plan": "Stone tools", "tasks": TASKS}),
    ("action_started", {"action": {"action_type": "mine_block", "block": "stone", "count": 3}, "thinking": "3 short"}),
    (
        "state",
        {"position": (4.5, 61, -2.5), "health": 17, "food": 12, "day": 1, "time_of_day": 1500}
        | {"inventory": INVENTORY, "entities": [{"kind": "cow", "position": (9.1, 64, 3)}]},
    ),
    ("cost", {"model_calls": 3, "tokens": 4200, "money": 0.0125}),
    ("run_ended", {"result": RESULT | {"actions": 2, "ticks": 1900, "deaths": 0, "wall_s": 1.5}}),
]

_FIELDS = st.sampled_from(sorted({name for _, fields in STORY for name in fields} | {*TASKS[2], *RESULT, "cause"}))
_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_FIELDS, inner, max_size=3),
    max_leaves=5,
)


@st.composite
def garbled_stories(draw):
    """The story with some events left out, and one field of each other event replaced by anything."""
    kept = [(kind, fields) for kind, fields in [("death", {"at": None}), *STORY] if draw(st.booleans())]
    return [(kind, fields | {draw(st.sampled_from(list(fields))): draw(_VALUES)}) for kind, fields in kept]


def tell(journal, story=STORY):
    for index, (kind, fields) in enumerate(story):
        journal.clock = lambda tick=index * 100: tick
        journal.log(kind, **fields)
    return journal
