"""What each parser is fed. Each function gives the name of the input's file, what makes an input, and what reads it."""

import gzip
import io
import json
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import minebrain
from benchmarks.fuzz.damage import GOALS, damaged_tree, from_texts, from_trees
from minebrain import Config, ScriptedModel
from minebrain.actions.registry import Registry
from minebrain.api import Bot, Resumption, factory
from minebrain.api.previews import first_prompt
from minebrain.api.store import MemoryFile
from minebrain.bench.suite import SHIPPED, load_suite
from minebrain.bot.agenda import Agenda
from minebrain.bot.brain import Decision
from minebrain.bot.chat.conversation import Conversation
from minebrain.bot.chat.desk import GoalDesk
from minebrain.bot.chat.players import Players
from minebrain.bot.chat.tools import AddGoal
from minebrain.bot.repertoire import Repertoire
from minebrain.bot.thinking import rejecting
from minebrain.building.designs import Design
from minebrain.building.files import load_blueprint
from minebrain.building.text_format import packed
from minebrain.config import load_config
from minebrain.errors import MinebrainError
from minebrain.journal import Journal, View, read_events
from minebrain.language.goals import Speaker, read_goal
from minebrain.llm import Asker, Meter, Question
from minebrain.llm.client import ChatClient
from minebrain.mechanics import MECHANICS
from minebrain.planning.goal import Goal
from minebrain.planning.replies import object_schema, read_plan
from minebrain.planning.schedule import TimeWindow
from minebrain.planning.trackers import with_trackers
from minebrain.reflexes import body_with_reflexes
from minebrain.rules import load_rules
from minebrain.sim import SimWorld

CONFIGS = Path(__file__).parents[2] / "configs"
RULES = load_rules()


def all_of(part, *counts):
    return {"type": "all", "of": [all_of(part, *counts[1:])] * counts[0]} if counts else part


# The costliest inputs that are known, which chance seldom makes. They are tried first.
TOWERS = ", ".join(f"build a {side}x25x58 tower" for side in range(25, 17, -1))
AIR = "layer\n" + ("." * 64 + "\n") * 64
COSTLY = {
    "goals": [TOWERS],
    "chat": [TOWERS],
    "replies": [
        json.dumps({"done_when": all_of({"type": "inventory", "item": "irn pikax"}, 20, 20, 3)}),
        json.dumps({"done_when": {"type": "location", "position": ["a"] * 70_000}}),
        json.dumps(
            {
                "title": "",
                "tasks": [{"title": "", "tracker": {"type": "structure", "kind": "house", "width": 64, "length": 64}}]
                * 60,
            }
        ),
    ],
    "blueprints": ["minebrain blueprint 1\nP = stone\n" + AIR.replace(".", "P") + AIR * 8],
    "configs": [
        "a." * 400_000 + "a = 1",
        " " * 900_000 + "\n" + '[[goals]]\ntext = "get dirt"\n' * 200,
        "".join(f"k{n}.a.a.a.a.a.a.a.a.a=1\n" for n in range(36_000)),
    ],
    "journals": [('{"type":"said","tick":0,"text":[' + "{}," * count + "0]}\n") for count in (999_000, 5_000_000)],
}


def text_of(path):
    return path.read_bytes().decode("utf-8", "surrogatepass")


def as_lines(events):
    return "".join(f"{json.dumps(event)}\n" for event in events)


def goals():
    Path("cabin.blueprint").write_bytes(next(CONFIGS.glob("blueprints/*.blueprint")).read_bytes())
    speaker = Speaker("Alex", hand_over=True, folder=Path())
    return "goal.txt", from_texts(GOALS, 500), lambda path: read_goal(text_of(path), RULES, speaker).describe()


def desk_of(body):
    return GoalDesk(Agenda(body.journal, body.rules), Players(owners=["Alex"], groups={"miners": ["Alex"]}), body)


def chat():
    def read(path):
        body = body_with_reflexes(SimWorld(flat=True), Journal(), mechanics=MECHANICS)
        conversation = Conversation(desk_of(body), body, None, "Alex")
        for line in text_of(path).split("\n")[:12]:
            conversation.hear("Alex", line, typed=True)

    talks = [f"@minebrain, {goal}\nlist day 2\ncancel goal #1\nyes, please\nstop\nstatus" for goal in GOALS]
    return "chat.txt", from_texts([*talks, "get 2 dye\n1\nget dye\nred\nyes\ncancel dye\nno\ngo on\nhelp"], 1000), read


def replies():
    known = Repertoire()
    trackers = [read_goal(goal, RULES, Speaker("Alex")).to_json() for goal in GOALS if "cabin" not in goal]
    actions = [
        {"action_type": "mine_block", "block": "logs", "count": 3},
        {"action_type": "use_chest", "mode": "take", "item": "coal", "count": 1, "position": [1, 2, 3]},
        {"action_type": "ask_player", "question": "Which?", "options": ["oak", "birch"]},
    ]
    shapes = [
        {"shape": s, "start": [0, y, 0], "end": [4, 2, 4], "block": "#planks"} for s, y in (("box", 0), ("roof", 2))
    ]
    trees = [{"done_when": tracker} for tracker in trackers] + [{"thinking": "", "action": a} for a in actions]
    trees += [{"title": "All", "tasks": [{"title": "One", "tracker": t} for t in trackers]}, {"shapes": shapes}]
    timed = {"day": 2, "hours": "18:00-19:30", "daily": True, "group": "miners"}
    trees.append({"call": {"tool": "add_goal", "title": "Dig", "done_when": trackers[0], **timed}})
    tools, body = Registry("tool", [AddGoal]), body_with_reflexes(SimWorld(flat=True), Journal(), mechanics=MECHANICS)
    schemas = known.published | {"desk": with_trackers(object_schema(["call"], call=tools.schema), known.trackers)}

    def at_the_desk(reply):
        return tools.read(reply["call"], RULES, registry=known.trackers, depth=0).run(desk_of(body), "Alex")

    readers = {
        '"call"': ("desk", at_the_desk),
        '"shapes"': ("design", lambda reply: packed(Design.model_validate(reply).blueprint(RULES))),
        '"tasks"': ("plan", lambda reply: read_plan(reply, known.trackers, RULES)),
        '"done_when"': ("goal", lambda reply: known.trackers.read(reply["done_when"], RULES).describe()),
        "": ("action", lambda reply: Decision.validated(reply, "model", known, RULES)),
    }

    def read(path):
        text = text_of(path)
        name, reader = next(found for word, found in readers.items() if word in text)
        question = Question(name, "", "", schemas[name], rejecting(reader))
        Asker(ScriptedModel([text]), Meter(), Journal()).ask(question, attempts=1)

    make = from_trees(trees, 400_000, lambda tree: f"<think>So.</think>```json\n{json.dumps(tree)}\n```")
    return "reply.txt", make, read


def responses():
    message = {"content": [{"type": "text", "text": "<think></think>{}"}], "reasoning": "So.", "refusal": None}
    message["tool_calls"] = [{"function": {"arguments": "{}"}}]
    usage = {"prompt_tokens": 9, "total_tokens": 12, "completion_tokens_details": {"reasoning_tokens": 1}}
    trees = [{"choices": [{"message": message, "finish_reason": "stop"}], "usage": usage}]
    trees.append({"error": {"code": 429, "message": "Slow down.", "type": "rate"}})
    wire = ChatClient("http://localhost/v1", "", 1)  # nothing is sent
    return "response.json", from_trees(trees, 4_000_000), lambda path: wire._read(path.read_text("utf-8", "replace"))


def blueprints():
    texts = [path.read_text("utf-8") for path in sorted(CONFIGS.glob("blueprints/*.blueprint"))]
    texts.append("minebrain blueprint 1\nsunk: 1\nS = oak_stairs[facing=east]\nB = red_bed\nlayer\nSS?\nlayer\n.B.\n")
    return "any.blueprint", from_texts(texts, 1_000_000), lambda path: packed(load_blueprint(RULES, path).blueprint)


def schematics():
    import nbtlib

    def tag(value, key=""):
        if isinstance(value, dict):
            return nbtlib.Compound({name: tag(entry, name) for name, entry in value.items()})
        if isinstance(value, list) and all(type(entry) is int and abs(entry) < 128 for entry in value):
            return (nbtlib.LongArray if key == "BlockStates" else nbtlib.ByteArray)(value)
        if isinstance(value, list):
            return nbtlib.List([tag(entry) for entry in value])
        return {int: nbtlib.Long, float: nbtlib.Double}.get(type(value), nbtlib.String)(value)

    palette = {"minecraft:air": 0, "minecraft:stone": 1, "minecraft:oak_stairs[facing=east,half=top]": 2}
    sponge = {"Width": 2, "Height": 2, "Length": 2, "Palette": palette}
    states = [{"Name": "air"}, {"Name": "oak_log", "Properties": {"axis": "x"}}]
    region = {"Position": dict.fromkeys("xyz", 7), "Size": {"x": -2, "y": 2, "z": 2}, "BlockStatePalette": states}
    trees = [
        {"Version": 2, **sponge, "BlockData": [1, 1, 2, 1, 0, 0, 1, 0]},
        {"Schematic": {"Version": 3, **sponge, "Blocks": {"Palette": palette, "Data": [1, 1, 2, 1, 0, 0, 1, 0]}}},
        {"Regions": {"one": region | {"BlockStates": [85]}}},
    ]

    def make(rng):
        tree, file = rng.choice(trees), io.BytesIO()
        try:
            nbtlib.File(tag(damaged_tree(rng, tree, 1_000_000) if rng.random() < 0.7 else tree)).write(file)
        except Exception:  # not every tree can be written as tags
            return make(rng)
        data = bytearray(file.getvalue())
        for _ in range(rng.choice((0, 0, 1, 3))):
            data[rng.randrange(len(data))] = rng.choice((0, 1, 9, 10, 127, 255, rng.randrange(256)))
        return gzip.compress(data + bytes(20_000_000 * (rng.random() < 0.002)), 1, mtime=0)

    return "any.schem", make, lambda path: packed(load_blueprint(RULES, path).blueprint)


def configs():
    Path("notes").mkdir()
    Path("notes/role.md").write_text("Play.")
    texts = [path.read_text("utf-8") for path in sorted(CONFIGS.glob("*.toml"))]
    texts.append('extensions = ["none.py"]\nmodel.name = "a"\nmodel.planner.name = "b"\n')
    texts.append('[prompt]\nskills = "notes"\nreplace = "notes/role.md"\n[players.groups]\nminers = ["Alex"]\n')
    return "bot.toml", from_texts(texts, 1_000_000), lambda path: Bot(load_config(path))


def suites():
    rows = [json.loads(line) for line in (SHIPPED / "tech-tree.jsonl").read_text().splitlines() if line[:1] == "{"][:3]
    task = {"type": "techtree", "target": "stick", "number_of_target": 4, "initial_inventory": {"0": {"oak_log": 1}}}
    trees = [rows, [{"item": "torch", "inventory": {"coal": 2}}], [{"one": task | {"agent_count": 1, "timeout": 60}}]]
    return "suite.jsonl", from_trees(trees, 200_000, as_lines), lambda path: load_suite(str(path))


def notes():
    config = Config(prompt={"sources": ["project"]}, world={"difficulty": "peaceful"})
    texts = from_texts(["# House rules\r\n{{ owner }} says: {% never %} dig straight down.\n"], 100_000)

    def make(rng):
        return texts(rng).decode("utf-8", "replace").encode(rng.choice(("utf-8", "utf-16", "utf-32-be")))

    return "BOT.md", make, lambda path: first_prompt(config)


def recorded(directory, **world):
    """The events of a short run with a model, chat and something typed."""
    plan = {"title": "Sticks", "tasks": [{"title": "Make", "tracker": {"type": "craft", "item": "stick", "count": 4}}]}
    craft = {"action": {"action_type": "craft", "item": "stick", "count": 4}}
    model = None if world else ScriptedModel({"plan": [plan], "action": [craft]})
    config = Config(world=world, goals=[{"text": "get 4 sticks"}], players={"owners": ["Alex"]})
    bot = Bot(config.model_copy(update={"budget": config.budget.model_copy(update={"game_minutes": 0.1})}), model=model)
    bot.inbox.send("get 3 dirt" if world else "status")
    with Journal(directory) as journal:
        bot.run(journal)
    return list(read_events(directory))


def on_a_lawn():
    """Every world is now a small flat one, which also stands in for a server."""
    patch.object(factory, "open_world", lambda *_: SimWorld(flat=True, inventory={"oak_planks": 2})).start()


class Enough(BaseException):
    """The input was taken, and the bot has played on with it."""


def briefly(bot, play):
    def count():
        if bot.loop.looks > 50:
            raise Enough

    bot.between_polls.append(count)
    with suppress(Enough):
        play()


def journals():
    on_a_lawn()
    trees = [recorded(Path("model")), recorded(Path("offline"), seed=1), recorded(Path("server"), server="lawn")]
    trees.append(trees[-1][: max(n for n, event in enumerate(trees[-1]) if event["type"] == "action_started")])

    def read(path):
        json.dumps(View.of(read_events(path)).to_json(), allow_nan=False)
        with suppress(MinebrainError):
            minebrain.replay(path.parent)
        run = Resumption(path.parent, {}, print, more_minutes=1)
        briefly(run.bot, run.run)

    return "journal.jsonl", from_trees(trees, 1_000_000, as_lines), read


def memories():
    on_a_lawn()
    config = Config(world={"server": "lawn"}, players={"owners": ["Alex"]})
    recorded(Path("server"), server="lawn")
    tree = json.loads((stored := MemoryFile(config).path).read_text())
    tree["goals"] = [Goal("Sticks", read_goal("get 4 sticks", RULES), owner="Alex", when=TimeWindow(0)).to_json()]
    tree["memory"] |= {"places": [["home", [1, 64, 1]]], "chests": [[[2, 64, 2], {"dirt": 3}]]}
    tree["memory"] |= {"allowed_chests": [[2, 64, 2]], "stations": [[[3, 64, 3], "furnace"]]}

    def read(path):
        stored.write_bytes(path.read_bytes())
        bot = Bot(config)
        briefly(bot, bot.run)

    return "memory.json", from_trees([tree], 1_000_000), read


PARSERS = {
    parser.__name__: parser
    for parser in (goals, chat, replies, responses, blueprints, schematics, configs, suites, notes, journals, memories)
}
