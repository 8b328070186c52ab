"""The page in a real browser: Chromium from PATH, or the one that MINEBRAIN_BROWSER names."""

import json
import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import minebrain
from minebrain.journal import Journal
from tests.journal.story import STORY, tell
from tests.play import act, have, plan_of
from tests.ui.support import PATIENCE, served

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("MINEBRAIN_BROWSER"), "chromium", "chromium-browser", "google-chrome"]
    if not (path := next(filter(None, map(shutil.which, filter(None, names))), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install chromium, or name one in MINEBRAIN_BROWSER.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE, timeout=PATIENCE * 1000)


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(), []
    page.set_default_timeout(PATIENCE * 1000)
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


def say(page, line):
    page.get_by_label("A goal, or a message").fill(line)
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#line")).to_have_value("")


def test_a_live_run_is_watched_steered_wound_back_and_ended(page, tmp_path):
    arguments = ["run", "--seed", "3", "--have", "oak_log=3", "--web", "--speed", "20", "--json"]
    with served(tmp_path, *arguments) as (process, address):
        page.goto(address)
        goals, status = page.locator("#goals li"), page.locator("#status")
        expect(status).to_have_text("Live")

        say(page, "craft a stone pickaxe")
        expect(goals).to_contain_text([re.compile("craft a stone pickaxe.*completed")])
        expect(page.locator("#inventory")).to_contain_text("stone pickaxe")
        expect(page.locator("#decisions")).to_contain_text("mine_block")

        page.locator("#slider").fill("1")
        expect(status).to_have_text("Looking back")
        expect(goals).to_have_count(0)
        expect(page.locator("#inventory li")).to_have_count(0)
        page.get_by_role("button", name="Latest").click()
        expect(goals).to_have_count(1)

        say(page, MARKUP)
        expect(page.locator("#chat")).to_contain_text(MARKUP)
        expect(page.locator("main img")).to_have_count(0)

        say(page, "get 500 logs")
        expect(page.locator("#tasks li.active")).to_contain_text(re.compile(r"[1-9]\d*/500"))
        page.get_by_role("button", name="Pause").click()
        expect(status).to_have_text("Paused")
        page.get_by_role("button", name="Go on").click()
        expect(goals.first).to_contain_text("active")

        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="End run").click()
        output, _ = process.communicate(timeout=PATIENCE)
        assert (process.returncode, json.loads(output)["status"]) == (1, "stopped")
        expect(page.locator("#trouble")).to_contain_text("minebrain view")
    minebrain.replay(tmp_path / json.loads(output)["run_dir"])


def test_a_click_on_a_decision_shows_the_exact_prompt_reply_and_result(page, tmp_path):
    reply = act("craft", item="oak_planks", count=4) | {"thinking": MARKUP}
    model = minebrain.ScriptedModel({"plan": [plan_of(have("oak_planks", 4))], "action": ["no JSON", reply]})
    minebrain.run("get 4 oak planks", have={"oak_log": 1}, model=model, run_dir=tmp_path)
    with served(tmp_path, "view", ".") as (_, address):
        page.goto(address)
        expect(page.locator("#status")).to_have_text("completed")
        expect(page.locator("#say")).to_be_hidden()
        page.get_by_role("button", name="craft oak_planks").click()
        expect(page.locator("#detail")).to_contain_text("crafted 4 oak_planks")
        _, first, second = model.requests
        sent = [first.fixed, first.user_text, "no JSON", second.fixed, second.user_text, json.dumps(reply)]
        assert page.locator("#detail pre").all_text_contents() == sent
        expect(page.locator("#detail img")).to_have_count(0)


def test_an_old_journal_fits_a_phone_and_shows_repairs_and_a_map(page, tmp_path):
    story = [*STORY, ("heard", {"player": MARKUP, "text": "w" * 400}), ("from_the_future", {}), ("goal", {"id": []})]
    tell(Journal(tmp_path), story).close()
    page.set_viewport_size({"width": 360, "height": 700})
    with served(tmp_path, "view", ".") as (_, address):
        page.goto(address)
        expect(page.locator("#plan-panel")).to_contain_text(re.compile("dropped: Fly.*solver: added", re.DOTALL))
        expect(page.locator("#stats")).to_contain_text("4,200 tokens")
        assert page.evaluate("() => document.documentElement.scrollWidth") == 360

        def map_after(event):
            page.locator("#slider").fill(str(event))
            expect(page.locator("#count")).to_contain_text(f"event {event} of")
            return page.locator("#map").evaluate("(canvas) => canvas.toDataURL()")

        # Nothing, a table, a furnace, the table gone, a place, and the bot with a cow.
        assert len({map_after(event) for event in (4, 5, 6, 7, 8, 17)}) == 6
