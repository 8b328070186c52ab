"""Configs as people write and save them."""

import tomllib
from pathlib import Path

import jsonschema
import pytest

import minebrain
from minebrain import BadInput, load_config
from minebrain.api import Bot, config_for
from minebrain.api.previews import published_schema
from minebrain.config import read_have

EXAMPLES = sorted((Path(__file__).parents[2] / "configs").glob("*.toml"))
CONFIG = """\
[world]
seed = 7
difficulty = "easy"
inventory = { oak_log = 3 }

[[goals]]
text = "craft 4 sticks"

[[goals]]
text = "Stock up, 快"
done_when = { type = "inventory", item = "#planks", count = 6 }
"""


def saved(folder, text):
    path = folder / "bot.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def test_goals_run_in_order_from_the_given_inventory(tmp_path):
    result = minebrain.run(saved(tmp_path, CONFIG))
    assert [goal["title"] for goal in result.goals] == ["craft 4 sticks", "Stock up, 快"]
    assert (result.status, result.world) == ("completed", "simulator, seed 7, easy")
    assert result.inventory == {"oak_log": 1, "oak_planks": 6, "stick": 4}


@pytest.mark.parametrize(
    "data",
    [
        CONFIG.encode("utf-8-sig"),
        CONFIG.replace("\n", "\r\n").encode(),
        CONFIG.replace("\n", "\r\n").encode("utf-16"),
        CONFIG.encode("utf-16-be"),
        ("\n\n" + CONFIG.replace("\n", "  \n\n")).encode(),
        CONFIG.replace("[world]", "[World]")
        .replace("seed", "Seed")
        .replace("easy", "Easy")
        .replace("oak_log", '"Oak Logs"')
        .encode(),
    ],
    ids=["bom", "crlf", "powershell", "utf-16 unmarked", "empty lines", "letter case"],
)
def test_however_it_was_saved_it_reads_the_same(tmp_path, data):
    assert load_config(saved(tmp_path, data)).model_dump() == load_config(saved(tmp_path, CONFIG)).model_dump()


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("seed", "sead", 'line 2: "world.sead" is not known. Did you mean seed'),
        ("[world]", "[wrold]", "line 1: .*Did you mean world"),
        ('"easy"', '"esay"', "line 3: .*Did you mean easy"),
        ("oak_log", "oak_lgo", "line 4: .*Did you mean oak_log"),
        ("oak_log = 3", "oak_log = 9999", "line 4: .*36 slots"),
        ("= 7", '= "seven"', "line 2: world.seed: .*integer"),
        ("4 sticks", "4 stiks", "line 7: .*Did you mean stick"),
        ("#planks", "#plankz", "line 11: .*Did you mean #planks"),
        ('"inventory"', '"inventroy"', "line 11: .*Did you mean inventory"),
        ('"craft 4 sticks"', "“craft 4 sticks”", "line 7: .*straight quotes"),
        ('"craft 4 sticks"', '"be happy"', "line 7: .*offline brain reads goals like.*--model NAME"),
        ("seed = 7", 'server = "localhost"', "line 1: .*'inventory' works only in the simulator"),
        ("seed = 7", "seed\xa0= 7", "line 2: .*non-breaking space"),
        (CONFIG, "", "has no settings"),
        ("[world]", "format = 3\n[world]", "newer than this minebrain"),
        ("[world]", '[model]\nname = "x"\nbase_url = "localhost:1"\n[world]', "line 3: .*such as http://"),
        ("[world]", '[model]\nname = "x"\napi_key_env = "sk-abc"\n[world]', "line 3: .*not the key itself"),
        ("[world]", '[model]\nname = "x"\n[model.planner]\nnmae = "y"\n[world]', "line 4: .*Did you mean name"),
        ("[world]", '[[world.faults]]\ntick = 1\nkind = "deth"\n[world]', "line 3: .*Did you mean death"),
        ("[world]", 'extensions = ["none.py"]\n[world]', "line 1: there is no Python file"),
        ("[world]", f"deep = {'[' * 5000}{']' * 5000}\n[world]", "nested more than 30 deep"),
        ("seed", "seed" + ".a" * 400_000, "line 2: A name has at most 10 parts"),
        ("[world]", "[world" + '. "a"' * 100_000 + "]", "line 1: A name has at most 10 parts"),
        ("oak_log", "oak_log" + ".a" * 400_000, "line 4: A name has at most 10 parts"),
        ("[world]", f"format = 0x{'f' * 9000}\n[world]", "huge number"),
        ("seed = 7", " " * 900_000 + "\nsead = 7", "line 3: .*Did you mean seed"),
        ("[world]", "prompt.append = '''\n[wrold]\n'''\n[wrold]", "line 4: .*Did you mean world"),
        ("[world]", "#" * 2_000_000, "larger than the limit"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_gets_its_line_its_cause_and_the_nearest_name(tmp_path, old, new, complaint):
    with pytest.raises(BadInput, match=complaint):
        Bot(load_config(saved(tmp_path, CONFIG.replace(old, new, 1))))


def test_flags_beat_the_file_which_beats_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("MINEBRAIN_MODEL", "environment")
    monkeypatch.setenv("MINEBRAIN_BASE_URL", "http://127.0.0.1:9/v1")
    path = saved(tmp_path, '[model]\nname = "file"')
    assert config_for("get a log", {}).model.name == "environment"
    assert config_for(path, {"model.name": None}).model.name == "file"
    flagged = config_for(path, {"model.name": "flag"}).model
    assert (flagged.name, flagged.base_url) == ("flag", "http://127.0.0.1:9/v1")


def test_have_is_read_loosely_and_its_mistakes_are_named():
    assert read_have(" oak_log = 3, stone pickaxe ,oak_log=1,") == {"oak_log": 4, "stone pickaxe": 1}
    with pytest.raises(BadInput, match="no whole number"):
        read_have("oak_log=three")


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_each_example_fits_the_schema_and_those_that_need_nothing_complete(path):
    jsonschema.validate(tomllib.loads(path.read_text("utf-8")), published_schema("config", None))
    config = load_config(path)
    if not (config.world.server or config.model.name):
        assert minebrain.run(config).completed


@pytest.mark.parametrize(
    "setting",
    ['prompt.replace = "{}"', 'prompt.skills = "{}"', 'extensions = ["{}.py"]', 'goals = [{{text = "build {}.txt"}}]'],
)
@pytest.mark.parametrize("path", ["a" * 300, "a\\u0000b", "~no-such-user/hut"], ids=["long", "null", "stranger"])
def test_a_path_that_no_file_could_have_is_named(tmp_path, setting, path):
    with pytest.raises(BadInput, match=r"Cannot use the path|Cannot read|there is no"):
        Bot(load_config(saved(tmp_path, setting.format(path))))


@pytest.mark.parametrize("written", ['"\\"{}"', "'{}'", '"""\n"{}\\""""', "'''\n{}\n'''", '"" # {}'])
def test_full_stops_in_text_and_comments_are_no_parts_of_a_name(tmp_path, written):
    assert load_config(saved(tmp_path, "prompt.append = " + written.format("Dig. " * 50)))


def test_of_many_misspelt_faults_only_the_first_is_looked_up(tmp_path):
    with pytest.raises(BadInput, match="Did you mean stick") as refusal:
        load_config(saved(tmp_path, '[[world.faults]]\ntick = 1\nkind = "lose"\nitem = "stik"\n' * 1000))
    assert str(refusal.value).count("stik") == 1


def test_both_formats_are_read_alike(tmp_path):
    crew = '[[crew]]\nname = "Ann"\n'
    assert load_config(saved(tmp_path, f"format = 2\n{crew}")).crew == load_config(saved(tmp_path, crew)).crew != []
