import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minebrain import BadInput, solve
from minebrain.bench.suite import MAX_TASKS, load_suite
from minebrain.bench.task import SuiteTask

ROWS = [
    {"id": "café", "item": "stick", "count": 4, "inventory": {"oak_log": 1}, "max_minutes": 2.5, "group": "wood"},
    {"id": "logs", "item": "#logs", "count": 3},
]
TASKS = [SuiteTask("café", {"stick": 4}, {"oak_log": 1}, 2.5, "wood"), SuiteTask("logs", {"#logs": 3})]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "suite.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_suite(str(path))

    return load


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        LINES.strip(),
        LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        LINES.encode("utf-16"),
        LINES.encode("cp1252"),
        json.dumps(ROWS, indent=2),
        f"```json\n{LINES}```",
        f"# my goals\n// and more\n{LINES}",
        LINES.replace('"count": 4', '"Count": "4"').replace('"count": 3', '"count": 3.0, "group": null'),
        LINES.replace('"stick"', '"Sticks"').replace("oak_log", "minecraft:oak_log"),
    ],
)
def test_a_suite_reads_the_same_however_it_was_saved(load, content):
    assert list(load(content).tasks.values()) == TASKS


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('{"id": "x", "item": "iron_pikaxe"}', "iron_pickaxe"),
        ('{"id": "x", "item": "stick", "inventory": {"oak_lgo": 1}}', "oak_log"),
        ('{"id": "x", "item": "stick", "inventory": {"shears": 99}}', "slots"),
        ('{"id": "x", "item": "stick", "inventory": ["shears"]}', "Write it like"),
        ('{"id": "x", "item": "stick", "max_minute": 3}', "Did you mean max_minutes"),
        ('{"id": "x", "item": "stick", "max_minutes": NaN}', "above 0"),
        ('{"id": "x", "item": "stick", "count": 0}', "whole number"),
        ('{"id": "x", "item": "stick", "count": true}', "whole number"),
        ('{"id": "x", "item": "stick", "count": "1.000"}', "whole number"),
        ('{"id": "logs", "item": "stick"}', "used twice"),
        ('{"id": "x"}', '"item" is missing'),
        ('{"id": "x", "item": "stick"\n{"item": "bowl"}', "not JSON"),
        ("{“id”: “x”}", "straight"),
        ("stick", "not JSON"),
        pytest.param('{"id": ' + "[" * 100_000, "too deep", id="deep"),
    ],
)
def test_a_fault_is_told_with_its_line_and_its_mend(load, line, told):
    with pytest.raises(BadInput, match=f"line 3: .*{told}"):
        load(LINES + line)


def test_a_field_of_the_users_own_is_ignored_aloud(load):
    suite = load('{"item": "stick", "author": "me"}\n{"item": "bowl", "author": "me"}')
    assert list(suite.tasks) == ["stick", "bowl"]
    assert [note.split(":")[0] for note in suite.notes] == ['Ignored "author"']


def test_an_empty_a_huge_and_a_missing_suite_are_refused(load):
    with pytest.raises(BadInput, match="no task that can be played"):
        load("\n")
    with pytest.raises(BadInput, match="at most 20,000 tasks"):
        load("".join(f'{{"id": {n}, "item": "stick"}}\n' for n in range(MAX_TASKS + 1)))
    with pytest.raises(BadInput, match="over 200 unknown fields"):
        load(json.dumps({"item": "stick", **{f"field {n}": n for n in range(201)}}))
    with pytest.raises(BadInput, match="lists and objects"):
        load('{"item": "stick", "mine": [' + "{}," * 1_000_000 + "0]}")
    with pytest.raises(BadInput, match="or tech-tree"):
        load_suite("techtre")


def test_every_task_of_the_shipped_suite_has_a_route():
    tasks = load_suite("tech-tree").tasks.values()
    assert len(tasks) >= 20
    assert [task.id for task in tasks if not solve(task.wanted).possible] == []


KEYS = st.sampled_from(["id", "item", "count", "inventory", "max_minutes", "target", "timeout", "0", "stick"])
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just("stick")
VALUES = st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner, max_size=3), max_leaves=4)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.dictionaries(KEYS, VALUES, max_size=4))
def test_any_json_is_a_suite_or_bad_input(tmp_path_factory, value):
    path = tmp_path_factory.getbasetemp() / "fuzzed.json"
    path.write_text(json.dumps(value), encoding="utf-8")
    try:
        assert load_suite(str(path)).tasks
    except BadInput as error:
        assert str(path) in str(error)
