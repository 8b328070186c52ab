"""The page in a real browser: Chromium from PATH, or the one that MINEBRAIN_BROWSER names."""

import json
import os
import re
import shutil
import signal
import threading
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

import minebrain
from minebrain.journal import Journal, read_events
from tests.bridge.support import need_node
from tests.endpoint import FakeEndpoint, error, name_of
from tests.journal.story import STORY, tell
from tests.play import act, have, plan_of
from tests.server import LocalServer
from tests.ui.support import PATIENCE, served, until

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
SMALLEST_BUTTON = """() => Math.min(...[...document.querySelectorAll('button, select')]
  .filter((each) => each.offsetWidth).flatMap((each) => [each.offsetWidth, each.offsetHeight]))"""
FAINT_TEXT = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })
  const luminance = (colours) => {
    for (const fillStyle of colours) Object.assign(pen, { fillStyle }).fillRect(0, 0, 1, 1)
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
  }
  const behind = (each) => (each ? [...behind(each.parentElement), getComputedStyle(each).backgroundColor] : [])
  const hasText = (each) => each.offsetWidth && [...each.childNodes].some((node) => node.data?.trim())
  return [...document.body.querySelectorAll('*')].filter(hasText).filter((each) => {
    const ratio = luminance(behind(each)) / luminance([getComputedStyle(each).color])
    return Math.max(ratio, 1 / ratio) < 4.5
  }).map((each) => each.textContent)
}"""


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
    page, faults = browser.new_context().new_page(), []
    page.set_default_timeout(PATIENCE * 1000)
    page.on("dialog", lambda dialog: dialog.accept())
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    yield page
    page.context.close()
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
        expect(status).to_have_text("Idle")

        page.get_by_role("button", name="Pause").dblclick()
        expect(status).to_have_text("Paused")
        page.get_by_role("button", name="Go on").click()
        expect(status).to_have_text("Idle")

        page.locator("#line").fill("craft a stone pickaxe")
        page.get_by_role("button", name="Send").dblclick()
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
        expect(page.locator("#decisions li").first.locator(".mark")).to_have_class("mark halted")
        logs = re.search(r"(\d+)/500", page.locator("#tasks li.halted").inner_text())[1]
        held = page.locator("#inventory li", has_text=" log").locator("b").all_inner_texts()
        assert 0 < int(logs) <= sum(map(int, held))
        page.get_by_role("button", name="Go on").click()
        expect(goals.first).to_contain_text(re.compile("#2 get 500 logs.*active"))

        page.get_by_role("button", name="Cancel goal 2").click()
        expect(goals.first).to_contain_text("cancelled")
        expect(page.locator(".mark.active")).to_have_count(0)

        say(page, "get 400 logs")
        expect(status).to_have_text("Working")
        page.get_by_role("button", name="End run").click()
        output, _ = process.communicate(timeout=PATIENCE)
        assert (process.returncode, json.loads(output)["status"]) == (1, "stopped")
        expect(page.locator("#trouble")).to_contain_text("minebrain view")
        expect(page.locator("#ending")).to_contain_text(f"minebrain resume {json.loads(output)['run_dir']}")
        expect(goals.first).to_contain_text("unfinished")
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

        assert page.evaluate(SMALLEST_BUTTON) >= 44
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            assert page.evaluate(FAINT_TEXT) == []

        def map_after(event):
            page.locator("#slider").fill(str(event))
            expect(page.locator("#count")).to_contain_text(f"event {event} of")
            expect(page.locator("#map")).to_have_attribute("aria-busy", "false")
            return page.locator("#map").evaluate("(canvas) => canvas.toDataURL()")

        # Nothing, a table, a furnace, the table gone, a place, and the bot with a cow.
        assert len({map_after(event) for event in (4, 5, 6, 7, 8, 17)}) == 6


@pytest.fixture
def slow_model():
    """It answers nothing until the test is over."""
    over = threading.Event()
    with FakeEndpoint(lambda body: over.wait(PATIENCE) and "too late") as fake:
        yield fake
        over.set()


def steer_past_a_slow_model(page, process, model):
    status = page.locator("#status")
    expect(page.locator("#doing")).to_contain_text("Waiting for the model to plan")
    until(lambda: model.requests)
    say(page, "get 2 dirt")
    expect(page.locator("#goals")).to_contain_text("#2 get 2 dirt")
    page.get_by_role("button", name="Pause").click()
    expect(status).to_have_text("Paused")
    expect(page.locator("#doing")).to_be_hidden()
    say(page, "what a lovely day for a picnic")
    expect(page.locator("#doing")).to_contain_text("to answer chat")
    until(lambda: len(model.requests) == 2)
    page.get_by_role("button", name="End run").click()
    expect(status).to_have_text("stopped")
    assert process.wait(PATIENCE) == 1
    assert [name_of(body) for body in model.requests] == ["plan", "desk"]


@pytest.mark.slow
def test_the_controls_act_while_a_model_is_slow(page, tmp_path, slow_model):
    arguments = ["run", "get 3 logs", "--model", "any", "--base-url", slow_model.url, "--web", "--run-dir", "run"]
    with served(tmp_path, *arguments) as (process, address):
        page.goto(address)
        steer_past_a_slow_model(page, process, slow_model)
    assert minebrain.replay(tmp_path / "run")


@pytest.mark.slow
@pytest.mark.server
def test_on_a_server_the_land_is_shown_and_the_controls_act_while_a_model_is_slow(page, tmp_path, slow_model):
    need_node()
    with LocalServer(flat=True, view_distance=2) as server:
        model = ["--model", "any", "--base-url", slow_model.url]
        with served(tmp_path, "run", "get 3 logs", "--server", server.address, *model, "--web") as (process, address):
            page.goto(address)
            green = """(canvas) => {
              const [red, green, blue] = canvas.getContext('2d').getImageData(canvas.width / 2 + 30, 90, 1, 1).data
              return green > red && red > blue
            }"""
            until(lambda: page.locator("#map").evaluate(green))
            expect(page.locator("#picture canvas")).to_be_visible()
            steer_past_a_slow_model(page, process, slow_model)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "status", "reason", "more"),
    [([], "stopped", "key", "--web"), (["--max-calls", 0], "out of budget", "limit of 0", "--max-calls 100 --web")],
)
def test_a_failing_model_or_a_spent_budget_is_explained_with_the_way_on(page, tmp_path, flags, status, reason, more):
    with FakeEndpoint([error(401, "Incorrect API key provided")]) as fake:
        arguments = ["run", "--model", "any", "--base-url", fake.url, *flags, "--web", "--run-dir", "my run"]
        with served(tmp_path, *arguments) as (process, address):
            page.goto(address)
            say(page, "get 3 logs")
            process.wait(PATIENCE)
            expect(page.locator("#status")).to_have_text(status)
            expect(page.locator("#ending")).to_contain_text(reason)
            expect(page.locator("#ending code")).to_have_text(re.compile(f"minebrain resume .my run. {more}"))


@pytest.mark.slow
def test_a_tab_that_is_open_across_sigterm_and_a_resume_steers_again(page, tmp_path):
    with served(tmp_path, "run", "get 500 logs", "--web", "--run-dir", "run") as (process, address):
        page.goto(address)
        expect(page.locator("#status")).to_have_text("Working")
        process.send_signal(signal.SIGTERM)
        process.wait(PATIENCE)
        expect(page.locator("#ending")).to_contain_text("SIGTERM")
    with served(tmp_path, "resume", "run", "--web", port=urlsplit(address).port) as (_, address):
        expect(page.locator("#trouble")).to_contain_text("new address")
        expect(page.locator("#ending")).to_be_hidden()
        page.context.new_page().goto(address)
        page.get_by_role("button", name="Pause").click()
        expect(page.locator("#status")).to_have_text("Paused")


@pytest.mark.slow
def test_a_building_rises_with_the_slider_and_the_map_is_dragged(page, tmp_path):
    minebrain.run("build a cobblestone shelter", seed=3, have={"cobblestone": 128, "oak_door": 1}, run_dir=tmp_path)
    placed = [number for number, event in enumerate(read_events(tmp_path), 1) if event["type"] == "block_placed"]
    with served(tmp_path, "view", ".") as (_, address):
        page.goto(address)
        page.get_by_label("What to look at").select_option("shelter")
        expect(page.locator("#left")).to_be_hidden()
        left = []
        for event in (placed[-20], placed[-10]):
            page.locator("#slider").fill(str(event))
            expect(page.get_by_label(f"An isometric view of the site at event {event}")).to_be_visible()
            left.append(int(page.locator("#left").inner_text().split()[0]))
        assert left[0] > left[1] > 0
        page.locator("#map").drag_to(page.locator("#position"))
        expect(page.get_by_role("button", name="Follow")).to_have_attribute("aria-pressed", "false")
