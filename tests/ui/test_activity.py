"""The journal states how the bot is, and the controls act while a model thinks."""

import io
import threading

import pytest

import minebrain
from minebrain import Config, ScriptedModel
from minebrain.api import Bot
from minebrain.api.resuming import Resumption
from minebrain.bot.inbox import Inbox
from minebrain.journal import Journal, View, read_events
from minebrain.planning.goal import Goal
from minebrain.planning.schedule import TimeWindow
from minebrain.ui import catching_up
from minebrain.ui.wording import resume_command


def steered(directory, steps, config=None, model=None, goal=None):
    """`steps` pairs each activity that is awaited with what is then typed. None ends the run."""
    inbox = Inbox(attended=True)
    inbox.watched = True

    def react(event):
        if event["type"] == "activity" and steps and (event["state"], *event.get("model", ())) == steps[0][0]:
            for line in steps.pop(0)[1]:
                inbox.send(line) if line else inbox.quit()

    bot = Bot(config or Config(), model=model, inbox=inbox)
    with Journal(directory) as journal, bot.joined(journal):
        journal.subscribe(react)
        bot.begin()
        if goal:
            bot.loop.agenda.add(goal)
        bot.play()
    assert steps == []
    return View.of(read_events(directory) if directory else journal.events)


def test_a_pause_with_no_goal_is_a_pause_and_a_goal_for_later_is_none():
    steered(None, [(("idle",), ["stop"]), (("paused",), ["go on"]), (("idle",), [None])])
    view = steered(None, [(("waiting",), [None])], goal=Goal("get 2 dirt", when=TimeWindow(3, 540, 600)))
    assert (view.activity.until, view.goals["1"].when) == ("day 3, 09:00", "day 3, 09:00-10:00")


def test_lines_are_heard_while_a_model_thinks_none_is_lost_at_the_end_and_it_all_replays(tmp_path):
    asked, over = threading.Semaphore(0), threading.Event()
    inbox = Inbox(attended=True)
    inbox.watched = True
    model = ScriptedModel(lambda request: asked.release() or (over.wait(60) and "too late"))

    def type_along():
        for lines in (["get 2 dirt", "give up goal 1"], ["stop", "what a lovely day for a picnic"], ["stop", "go on"]):
            asked.acquire(timeout=60)
            for line in lines:
                inbox.send(line)
        asked.acquire(timeout=60)
        inbox.send("get 5 sand")
        inbox.quit()

    threading.Thread(target=type_along, daemon=True).start()
    with Journal(tmp_path) as journal:
        result = Bot(Config(goals=[{"text": "get 3 logs"}]), model=model, inbox=inbox).run(journal)
    over.set()
    assert [request.name for request in model.requests] == ["plan", "plan", "desk", "plan"]
    assert [goal["title"] for goal in result.goals] == ["get 3 logs", "get 2 dirt", "get 5 sand"]
    assert (result.status, result.goals[0]["state"], result.model_calls) == ("stopped", "cancelled", 4)
    assert minebrain.replay(tmp_path)


def test_a_resume_shows_its_progress_and_if_stopped_gives_the_totals_of_the_whole_run(tmp_path, monkeypatch):
    config = Config(goals=[{"text": "craft a stone pickaxe"}], world={"seed": 3}, budget={"game_minutes": 0.3})
    before = minebrain.run(config, run_dir=tmp_path)
    assert resume_command(tmp_path, View.of(read_events(tmp_path))).endswith(" --more-minutes 60")
    written = (tmp_path / "journal.jsonl").read_bytes()
    resumed, screen = Resumption(tmp_path, {}, print, more_minutes=5), io.StringIO()

    def interrupt():
        if resumed.journal.replayed > 0.3:
            raise KeyboardInterrupt

    resumed.bot.between_polls.append(interrupt)
    monkeypatch.setattr(catching_up, "PATIENCE", 0)
    with pytest.raises(KeyboardInterrupt), catching_up.showing_progress(resumed.journal, screen):
        resumed.run()
    for total in ("ticks", "actions", "inventory", "broken", "placed", "goals"):
        assert getattr(resumed.bot.result, total) == getattr(before, total)
    assert "[####" in screen.getvalue()
    assert (tmp_path / "journal.jsonl").read_bytes() == written
