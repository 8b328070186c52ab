"""Winding a journal to any moment, and the timeline of decisions."""

import pytest

from minebrain import BadInput, ScriptedModel
from minebrain.bot.inbox import Inbox, Quit
from minebrain.journal import FILE_NAME, Journal, View, read_events
from minebrain.ui.web import timeline as timelines
from minebrain.ui.web.pacing import Pacer
from minebrain.ui.web.timeline import Timeline
from tests.journal.story import STORY, tell
from tests.play import act, have, lawn, plan_of, play


def test_any_moment_is_the_fold_of_the_events_up_to_it(tmp_path, monkeypatch):
    monkeypatch.setattr(timelines, "SNAPSHOT_EVERY", 7)
    tell(Journal(tmp_path), STORY * 2).close()
    events, timeline = list(read_events(tmp_path)), Timeline(tmp_path)
    timeline.catch_up()
    for count in [*reversed(range(len(events) + 2)), *range(len(events))]:
        assert timeline.view(count) == View.of(events[:count])
    assert [timeline.event(number) for number in range(len(events) + 2)] == [None, *events, None]


def test_a_line_half_written_is_taken_when_it_is_whole_and_damage_is_named(tmp_path):
    timeline = Timeline(tmp_path)
    with (tmp_path / FILE_NAME).open("wb", buffering=0) as file:
        for piece, length in [
            (b'{"type":"said","tick":1}\n{"type":"sa', 1),
            (b'id","tick":2,"text":"hi"}', 2),
            (b'\n{"type":"said","tick":3}\n', 3),
        ]:
            file.write(piece)
            timeline.catch_up()
            assert len(timeline) == length
        assert [timeline.event(number)["tick"] for number in (1, 2, 3)] == [1, 2, 3]
        file.write(b"nonsense\n")
    with pytest.raises(BadInput, match="damaged: line 4"):
        timeline.catch_up()


def test_a_decision_holds_its_rejected_replies_its_prompt_and_its_result():
    script = {"plan": [plan_of(have("oak_log"))], "action": [act("fly"), act("mine_block", block="oak_log")]}
    events = play("get 1 oak log", model=ScriptedModel(script), at=lawn()).journal.events
    view = View.of(events)
    plan, action = view.decisions
    assert (plan.kind, plan.ok, len(plan.calls)) == ("plan", True, 1)
    assert (action.title.split()[:2], action.ok) == (["mine_block", "oak_log"], True)
    assert "5 oak_log" in action.result
    assert [events[call - 1]["verdict"] for call, _ in action.calls] == ["unknown_action", "ok"]
    assert all("mine_block" in events[fixed - 1]["fixed"] for _, fixed in action.calls)
    assert "oak_log" in view.broken.values()

    at_the_rejection = View.of(events[: action.calls[0][0]]).decisions[-1]
    assert at_the_rejection.ok is False
    assert "fly" in at_the_rejection.result


class Watch:
    """A clock that only sleeping moves."""

    def __init__(self, speed):
        self.now, self.journal, self.inbox = 0.0, Journal(), Inbox()
        self._pacer = Pacer(self.journal, self.inbox, speed, lambda: self.now, self._sleep)

    def at_tick(self, tick):
        self.journal.clock = lambda: tick
        self._pacer()
        return self.now

    def _sleep(self, seconds):
        self.now += seconds


def test_the_pace_is_the_speed_and_lost_time_is_not_raced_after():
    watch = Watch(speed=5)
    assert watch.at_tick(200) == pytest.approx(2, abs=0.01)
    watch.now = 60
    watch.at_tick(201)
    assert watch.at_tick(401) == pytest.approx(62, abs=0.15)


def test_a_resumed_runs_past_is_not_paced_and_a_stop_is_heeded():
    watch = Watch(speed=1)
    watch.journal.quiet = True
    assert watch.at_tick(10_000) == 0
    watch.journal.quiet = False
    watch.inbox.quit()
    with pytest.raises(Quit):
        watch.at_tick(20_000)
    assert watch.now == 0
