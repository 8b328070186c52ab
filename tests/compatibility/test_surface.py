"""What was written against a release still works. Mend the product when these fail, never the recordings."""

import json
from pathlib import Path

import pytest

from tests.compatibility import surface
from tests.compatibility.v0_1_0 import program as for_0_1_0
from tests.compatibility.v0_2_0 import program as for_0_2_0
from tests.ui.support import request, served, until, write

PROGRAMS = (for_0_1_0, for_0_2_0)


@pytest.mark.parametrize("check", [check for program in PROGRAMS for check in program.CHECKS])
def test_a_program_written_for_the_release_runs(check, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check()


@pytest.mark.parametrize("part", surface.PARTS)
def test_what_the_release_accepted_is_still_accepted(part):
    now = part()
    for program in PROGRAMS:
        rows = map(json.loads, Path(program.__file__).with_name("surface.jsonl").read_text().splitlines())
        released = {name: form for of, name, form in rows if of == part.__name__}
        assert released
        assert list(surface.breaks(released, now)) == [], program.__name__


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"n": {"maximum": 8, "default": 1}},
        {"n": {"maximum": 9, "default": 2}},
        {"n": {"maximum": 9, "default": 1, "enum": [1]}},
        {"n": {"maximum": 9, "default": 1}, "new": {"required": True}},
    ],
)
def test_a_narrower_form_is_a_break_and_a_wider_one_is_not(form):
    released = {"wait": {"n": {"maximum": 9, "default": 1}}}
    assert list(surface.breaks(released, {"wait": form}))
    assert not list(surface.breaks(released, {"wait": {"n": {"maximum": 10, "default": 1}, "new": {}}, "more": {}}))


def test_a_script_still_steers_a_run_by_the_pages_routes(tmp_path):
    with served(tmp_path, "run", "--web", "--speed", "1000", "--json", "--have", "oak_log=1") as (process, address):

        def get(path):
            return json.loads(request(address, path).text)

        def view():
            return get(f"/api/view?at={get('/api/status')['events']}")

        assert request(address, "/").status == 200
        assert get("/api/status")["steerable"] is True
        assert write(address, "/api/say", b"craft 4 sticks").status == 204
        until(lambda: [goal["state"] for goal in view()["goals"]] == ["completed"])
        assert get("/api/event?at=1")["type"] == "run_started"
        assert write(address, "/api/quit").status == 204
        assert json.loads(process.stdout.read())["inventory"]["stick"] == 4
