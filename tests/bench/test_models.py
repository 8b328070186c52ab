"""A model on the bench: what it may spend, and how it is measured."""

import json
import re

import pytest

from minebrain.bench.budget import SharedBudget
from minebrain.bench.figures import Proportion
from minebrain.llm import Limits
from tests.bench.scene import STICKS, bench, make_sticks, records, write_suite
from tests.endpoint import FakeEndpoint, error, name_of, prompt_of


def test_max_calls_is_the_total_of_all_workers_and_of_a_bench_that_goes_on(tmp_path):
    with FakeEndpoint(make_sticks) as fake:
        arguments = [write_suite(tmp_path, STICKS), "--seeds", 4, "--jobs", 2, "--out", "out", "--json"]
        arguments += ["--model", "fake", "--base-url", fake.url]
        status, out, _ = bench(tmp_path, *arguments, "--max-calls", 8)
        assert status == 1
        assert len(fake.requests) == sum(record["model_calls"] for record in records(out)) == 8
        assert {record["cause"] for record in records(out)} == {None, "out of model budget"}
        assert bench(tmp_path, *arguments, "--max-calls", 8)[0] == 1
        assert len(fake.requests) == 8
        assert bench(tmp_path, *arguments, "--max-calls", 30)[0] == 0
    assert json.loads((tmp_path / "out" / "bench.json").read_text())["spent"]["model_calls"] == len(fake.requests)


@pytest.mark.parametrize("limits", [Limits(tokens=250), Limits(money=2.5)])
def test_a_request_that_is_never_settled_stays_counted_at_its_worst(limits):
    budget, worst = SharedBudget(limits), [100, 1.0]
    assert [bool(budget.answer([worst])) for _ in range(3)] == [False, False, True]
    budget.answer([worst, [10, 0.1]])
    assert budget.spent == {"model_calls": 2, "tokens": 110, "money": 1.1}
    after_a_stop = SharedBudget(limits, budget.spent)
    assert [bool(after_a_stop.answer([worst])) for _ in range(2)] == [False, True]


def test_a_model_that_cannot_be_used_stops_the_bench_at_once(tmp_path):
    with FakeEndpoint([error(401, "Incorrect API key", "invalid_api_key")]) as fake:
        arguments = ["--seeds", 50, "--model", "fake", "--base-url", fake.url, "--json"]
        status, out, err = bench(tmp_path, write_suite(tmp_path, STICKS), *arguments)
    assert (status, out, len(fake.requests)) == (3, "", 1)
    assert "key" in err


def test_two_configs_are_measured_side_by_side(tmp_path):
    craft = {"action_type": "craft", "item": "oak_planks", "count": 4}
    sloppy = [
        {"thinking": "no action at all"},
        {"thinking": "", "action": {"action_type": "fly"}},
        {"thinking": "", "action": craft},
        {"thinking": "", "action": craft | {"item": "unobtainium"}},
        json.dumps({"action": craft}) * 2,
        {"thinking": "", "action": {"action_type": "give_up", "reason": "too hard"}},
    ]

    def model(body):
        if "Be sloppy" not in prompt_of(body):
            return make_sticks(body)
        return {"title": "Wrong", "tasks": []} if name_of(body) == "plan" else sloppy.pop(0)

    (tmp_path / "sloppy.toml").write_text('[prompt]\nappend = "Be sloppy."')
    with FakeEndpoint(model) as fake:
        arguments = ["--compare", "sloppy.toml", "--model", "fake", "--base-url", fake.url, "--html", "report.html"]
        status, out, _ = bench(tmp_path, write_suite(tmp_path, STICKS), *arguments)
    assert status == 1
    shares = {line.split("  ")[0]: re.findall(r"\((\d+/\d+)\)", line) for line in out.splitlines()}
    assert shares["Replies with exactly one action"] == ["2/2", "4/6"]
    assert shares["Replies with a real action name"] == ["2/2", "3/6"]
    assert shares["Replies with valid arguments"] == ["2/2", "2/6"]
    assert shares["Plans sound at first try"] == ["1/1", "0/1"]
    assert shares["Plans repaired"] == ["0/1", "1/1"]
    assert shares["Episodes with a needless give_up"] == ["0/1", "1/1"]
    assert "Failed, the model gave up: 1" in out
    assert "only default completed 1, only sloppy 0" in out
    assert f"spent {len(fake.requests)} model calls" in out
    assert "33.3% (2/6)" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("share", "interval"),
    [(Proportion(81, 263), (0.2553, 0.3662)), (Proportion(0, 20), (0, 0.1611)), (Proportion(20, 20), (0.8389, 1))],
)
def test_the_interval_is_wilsons(share, interval):
    assert share.interval == pytest.approx(interval, abs=1e-4)


def test_a_share_is_never_rounded_up_to_all():
    assert str(Proportion(9999, 10_000)) == "99.9% (9999/10000)"
