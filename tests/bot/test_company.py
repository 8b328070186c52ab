"""The bot as company, with no model: it answers, comes, stops and takes corrections."""

import math

import pytest

from minebrain import Config
from minebrain.bot.chat.answers import help_with
from minebrain.language.chat import Intent, read_command
from minebrain.language.goals import examples
from minebrain.language.questions import Topic, read_question
from minebrain.testing import Scene

KIM, CHEST = (6, 64, 9), (9, 64, 9)


def yard(inventory=None, **config):
    scene = Scene(inventory, config=Config(**config))
    scene.add_player("Kim", KIM)
    for x in range(-18, 19, 6):
        scene.tree(x, -12, "spruce")
        scene.tree(x, 24, "birch")
    scene.set_block(CHEST, "chest")
    return scene


def ask(scene, text, minutes=2, player="Kim"):
    return " ".join(scene.say(player, text, minutes=minutes))


def busy(**config):
    scene = yard(**config)
    ask(scene, "chop 30 spruce logs", 0.2)
    return scene


def logs(scene, wood="spruce"):
    return scene.inventory().get(f"{wood}_log", 0)


MEANINGS = {
    Intent.STOP: "Stooop!|whoa whoa|wait a sec|can you stop please|that's enough|stop what you're doing|don't move",
    Intent.GO_ON: "carry on|ok, back to work|keep going|don't stop|continue what you were doing",
    Intent.NEVER_MIND: "nevermind|forget it|scratch that|oh, never mind|cancel that",
    Intent.CANCEL_ALL: "cancel everything|clear the queue|cancel all your jobs",
    Intent.STOP_DOING: "quit following me|leave me alone|stop digging",
    Intent.GIVE_UP: "you don't need to guard me|forget the logs",
    Intent.COME: "over here!|c'mere|can you come here for a sec|come closer|i need you here|come see this",
    Intent.FORBID: "don't hurt the sheep|leave the pigs alone|no digging",
    Topic.POSITION: "where u at|what are your coords?|tell me where you are|where did you go",
    Topic.INVENTORY: "inv|what are you carrying|how many logs have you got|do you have any coal on you?",
    Topic.CHEST: "what do we have in the chest|look in the home chest|can you check what's inside that barrel",
    Topic.NEARBY: "what do you see|anything nearby?|are there any zombies around",
    Topic.TIME: "time?|is it dark outside|how long until night",
    Topic.HEALTH: "you ok?|are you hungry|how's your health",
    Topic.RECIPE: "anvil recipe|what is a bow made of|do you know how to craft a clock",
    None: "help me build a house|wait 30 seconds|give me your items|"
    "get 5 logs|don't worry|build a house where you are|no, birch|come home",
}


@pytest.mark.parametrize(("meaning", "lines"), MEANINGS.items(), ids=map(str, MEANINGS))
def test_the_usual_wordings(meaning, lines):
    def read(text):
        command, query = read_command(text), read_question(text)
        return command.intent if command else query and query.topic

    assert {text: read(text) for text in lines.split("|")} == dict.fromkeys(lines.split("|"), meaning)


def test_it_answers_from_the_world_and_starts_nothing():
    scene = yard({"raw_iron": 4, "iron_axe": 1, "bread": 2})
    scene.teleport((6, 64, -1))
    scene.spawn("pig", (16, 64, -1))
    scene.set_time(15000)
    answers = {
        "any pigs nearby": "1 pig (10 blocks east)",
        "where are you?": "6 64 -1, in the plains, 10 blocks north of you",
        "how much iron do you have": "I have 4 raw iron and 1 iron axe.",
        "got any food?": "2 bread",
        "is it night": "21:0",
        "how are you": "health 20 of 20",
        "how do you make a bed": "3 white wool and 3 planks",
        "how is glass made": "Smelt sand",
        "thx": "welcome",
    }
    for question, answer in answers.items():
        assert answer in ask(scene, question), question
    assert not ask(scene, "what a view") + ask(scene, "creeper!")
    assert not scene.events("action_started")


def test_help_shows_only_orders_of_the_grammar():
    assert all(orders[0] in help_with("") for orders in examples().values())
    assert "guard me" in help_with("keep")


def test_it_leaves_its_work_to_look_in_the_chest_each_time():
    scene = busy()
    for count in (11, 3):
        scene.stock(CHEST, {"coal": count, "flint": 2})
        assert f"The chest at 9 64 9 holds {count} coal." in ask(scene, "how much coal is in the chest?", 0.3)
    ask(scene, "status", 10)
    assert logs(scene) >= 30


def test_a_guest_cannot_have_it_open_a_chest_or_call_it_from_the_owners_work():
    scene = busy(players={"owners": ["Kim"], "listed": ["Lee"]})
    scene.add_player("Lee", (12, 64, 9))
    assert "Only an owner" in ask(scene, "what is in the chest", 0.1, "Lee")
    assert "Only an owner" in ask(scene, "hold on", 0.1, "Lee")
    assert "Here I am" not in ask(scene, "come here", 0.3, "Lee")


def test_after_a_stop_it_comes_and_does_new_orders_and_the_old_one_waits():
    scene = busy()
    ask(scene, "hang on")
    before = logs(scene)
    assert 'get back to "chop 30 spruce logs"' in ask(scene, "get over here")
    assert math.dist(scene.position, KIM) <= 4
    ask(scene, "chop 3 birch logs")
    assert (logs(scene), logs(scene, "birch") >= 3) == (before, True)
    ask(scene, "carry on", 10)
    assert logs(scene) >= 30


def test_a_correction_counts_what_was_got_and_outlives_a_call():
    scene = busy()
    assert "Here I am" in ask(scene, "come", 0.3)
    assert "get 10 spruce logs instead" in ask(scene, "actually just 10", 10)
    assert 10 <= logs(scene) <= 15  # the last tree is felled whole


def test_never_mind_after_a_refused_line_leaves_the_work_alone():
    scene = busy()
    ask(scene, "tame a horse", 0.05)
    ask(scene, "never mind", 10)
    assert logs(scene) >= 30


def test_work_is_cancelled_by_name_and_the_rest_goes_on():
    scene = yard({"iron_sword": 1})
    for x in range(4):
        scene.spawn("pig", (30 + x, 64, 0))
    ask(scene, "kill 4 pigs", 0.02)
    ask(scene, "chop 2 birch logs", 0.02)
    ask(scene, "stop killing the pigs")
    assert (len(scene.mobs()), logs(scene, "birch") >= 2) == (4, True)


def test_cancel_all_waits_for_a_yes():
    scene = busy()
    ask(scene, "get 5 dirt", 0.02)
    assert ask(scene, "cancel everything") == "Cancel all 2 goals? (yes/no)"
    ask(scene, "yeah go ahead")
    assert (ask(scene, "list"), logs(scene) < 30) == ("No goals.", True)


def test_a_ban_on_hunting_holds_until_it_is_lifted():
    scene = yard({"iron_sword": 1})
    scene.spawn("pig", (3, 64, 0))
    ask(scene, "don't kill pigs")
    ask(scene, "get a porkchop", 0.2)
    ask(scene, "never mind")
    assert "porkchop" not in scene.inventory()
    scene.teleport((0, 64, 0))
    ask(scene, "you can kill pigs again")
    ask(scene, "get a porkchop")
    assert "porkchop" in scene.inventory()


def test_a_line_may_steer_and_order_and_a_list_of_names_stays_whole():
    scene = busy()
    assert "not hunt cows and pigs" in ask(scene, "stop killing cows and pigs", 0.05)
    assert "Stopped" not in ask(scene, "wait, what time is it?", 0.05)
    ask(scene, "stop and chop 2 birch logs")
    ask(scene, "go and get 1 dirt")
    assert (logs(scene) < 15, logs(scene, "birch") >= 2, scene.inventory()["dirt"]) == (True, True, 1)


@pytest.mark.parametrize("text", ["stop " + "for a sec " * 24 + "x?", "no " * 80 + "x", "come, " * 40, "what is " * 30])
def test_a_line_of_repeats_is_read_to_its_end(text):
    assert len(yard().say("Kim", text, minutes=0.1)) <= 3
