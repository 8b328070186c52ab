"""Orders as they are typed in chat."""

import random

import pytest

from minebrain import BadInput
from minebrain.api.previews import preview
from minebrain.language.chat import read_command
from minebrain.language.goals import (
    Context,
    NearMiss,
    NotAnOrder,
    NotYet,
    Speaker,
    Unreadable,
    examples,
    read_correction,
    read_goal,
)
from minebrain.language.verbs.later import LATER
from minebrain.rules import load_rules
from minebrain.rules.names import Ambiguous, UnknownName

RULES = load_rules()
HELD = {"raw_iron": 9, "iron_ingot": 3, "beef": 5, "oak_log": 20, "iron_helmet": 1, "iron_sword": 1}
EXAMPLES = [text for family in examples().values() for text in family]


def alex():
    return Speaker("Alex", chat=True, context=Context(HELD, ["home", "iron mine"], ["Alex", "Steve"]))


def short(tracker):
    """A tracker's values on one line."""
    if "of" in tracker:
        head = " ".join([tracker.get("share", tracker["type"]), *tracker.get("keep", ())])
        return f"{head}({'; '.join(map(short, tracker['of']))})"
    return " ".join(str(value) for name, value in tracker.items() if name not in ("within", "radius"))


def read(*lines):
    speaker = alex()
    for line in lines:
        corrected = read_correction(line, RULES, speaker)
        condition = corrected[1] if corrected else read_goal(line, RULES, speaker)
    return short(condition.to_json())


ORDERS = """
could you please chop some trees => collect #logs 16
we need more torches => collect torch 16
make 2 stacks of planks => collect #planks 128
craft a furnace and put it next to me => sequence(collect furnace 1; placed by Alex furnace 1)
place 3 torches in the house => placed in house torch 3
place a chest at 10 64 5 => placed 10 64 5 chest 1
get 10 logs >> put them in the chest => container #logs 10 put
mine 6 iron, smelt it and bring it to me => sequence(collect raw_iron 6; used raw_iron smelted 6; delivered Alex iron_ingot 6)
kill 2 cows and cook the beef => sequence(kill cow 2; all(used beef smelted 1))
put on your armor => state iron_helmet
take off your armor => state #armor
drop half your logs => half(used #logs dropped 1)
drop everything except the sword and the food => all #swords #food(used #everything dropped 1)
give me all the iron you mined => all(all(delivered Alex raw_iron 1); all(delivered Alex iron_ingot 1))
give Steve 10 logs and 5 coal => all(delivered Steve #logs 10; delivered Steve coal 5)
gimme ur sword => one(delivered Alex #swords 1)
can i have some food => delivered Alex #food 4
put 10 logs and the coal in the chest => all(container #logs 10 put; all(container coal 1 put))
store everything except food => all #food(container #everything 1 put)
take a stack of cobble from the chest at home => container home cobblestone 64 take
take half the coal out of the chest => half(container coal 1 take)
smelt all your ores => all(used raw_iron smelted 1)
smelt 16 sand into glass => used sand smelted 16 glass
cook some steak => collect cooked_beef 3
turn all the logs into planks => all(used #logs crafted 1 #planks)
make a pickaxe out of iron => collect iron_pickaxe 1
make a bucket and fill it with water => sequence(collect bucket 1; collect water_bucket 1)
mine for diamonds => collect diamond 3
mine all the iron around here => all(broken around here iron_ore 1)
destroy the chest at 4 64 2 => broken 4 64 2 chest 1
break 4 64 2 => block air [4, 64, 2]
tear down the house => area house air
get lots of wood => collect #logs 64
get 2 and a half stacks of dirt => collect dirt 160
a stack of cobble please => collect cobblestone 64
get 10 logs >> 5 more => collect #logs 5
make a stone pickaxe >> another one => collect stone_pickaxe 1
get 20 oak logs >> actually just 10 => collect oak_log 10
get 20 logs >> no spruce => collect spruce_log 20
get 20 oak logs >> sorry i meant planks => collect oak_planks 20
get 20 oak logs >> get stone instead => collect stone 20
get 20 oak logs >> not oak, birch => collect birch_log 20
make a stone pickaxe >> no, an axe => collect stone_axe 1
make a pickaxe >> no, stone => collect stone_pickaxe 1
get 10 stone >> no, sand => collect sand 10
kill 2 cows >> no, pigs => kill pig 2
build a stone house >> no, oak => structure house oak_planks
give me 5 logs >> no, Steve => delivered Steve #logs 5
go north 50 blocks >> no, south => location 50 south
get 10 logs >> do it again => collect #logs 10
kill the zombie => one(kill zombie 1)
kill the cows in the pen => all(kill cow 1 in pen)
kill all mobs nearby => all(kill monsters 1 around here)
harvest and replant the wheat => all(harvested wheat 1)
plant an oak tree here => placed here oak_sapling 1
go to steve => location Steve
go to x 100 z 200 => location 100 200
go down to y -58 => location y -58
go to the iron mine => location iron mine
go in the house => location in house
find me a desert => location desert
eat some food => used #food eaten 1
build a house out of cobble => structure house cobblestone
get 5 dimonds => collect diamond 5
fetch 10 logs for steve => delivered Steve #logs 10
put 10 sand in the furnace => used sand smelted 10
get wood, stone and coal => all(collect #logs 16; collect stone 16; collect coal 16)
get some wood so we can build a house => collect #logs 16
get 10 obsidian for a portal => collect obsidian 10
kill some cows for leather => kill cow 3
get 32 logs, any kind is fine => collect #logs 32
put the logs in the chest so we dont lose them => all(container #logs 1 put)
light this place up so mobs dont spawn => lit
im hungry can you give me some food => delivered Alex #food 4
its night go sleep => deed slept 1
get some torches because its dark => collect torch 16
watch my back while i mine => at_post Alex True
the wheat is ready, go harvest it => all(harvested wheat 1)
we're out of wood, go get a stack => collect #logs 64
my axe broke, make another one => collect #axes 1
i need torches, give me 10 => delivered Alex torch 10
in the chest put 10 coal => container coal 10 put
at home, build a pen => structure pen by home
make for me one iron sword => collect iron_sword 1
bring wood 20 pieces => delivered Alex #logs 20
make a bed pleeease => collect #beds 1
make a bed here => placed here #beds 1
make Steve a sword => delivered Steve #swords 1
make 3 buckets with that iron => craft bucket 3 iron_ingot
burn 4 logs for charcoal => used #logs smelted 4 charcoal
mine stone until you have 200 => inventory cobblestone 200
cut 8 stone stairs => collect stone_stairs 8
grow 2 trees => placed #saplings 2
share your logs with me => half(delivered Alex #logs 1)
sell half the logs => traded sold #logs 10 1
sell all but 5 logs => traded sold #logs 15 1
drop off the logs at home => all(container home #logs 1 put)
put everything you collected in the chest => all #tools #armor(container #everything 1 put)
get 10 coal >> give me what you mined => all(delivered Alex coal 1)
get rid of the chickens => all(kill chicken 1)
meet me at 100 64 200 => location [100, 64, 200]
come back when you're done => sequence(location Alex)
dig a tunnel 20 blocks east => earthwork tunnel east 20
patch the hole in the roof => home repair
"""  # noqa: E501
CASES = [line.split(" => ") for line in ORDERS.strip().splitlines()]


@pytest.mark.parametrize(("lines", "meant"), CASES, ids=[lines for lines, _ in CASES])
def test_an_order_means_what_was_said(lines, meant):
    assert read(*lines.split(" >> ")) == meant


@pytest.mark.parametrize("stranger", ["zorbly", "not", "never", "don't", "without", "except", "no"])
def test_an_unknown_or_a_negating_word_is_never_passed_over(stranger):
    chance = random.Random(stranger)
    for order in chance.sample([*EXAMPLES, *(lines for lines, _ in CASES if ">>" not in lines)], 40):
        words, plain = order.split(), read(order)
        for at in chance.sample(range(len(words) + 1), 2):
            try:
                spoilt = read(" ".join([*words[:at], stranger, *words[at:]]))
            except BadInput:
                continue
            assert spoilt != plain
            assert stranger == "zorbly" or stranger not in spoilt.split(), "a negation was taken for a name"


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_in_help_is_read(example):
    assert read_goal(example, RULES, alex()).describe()


@pytest.mark.parametrize(
    "line",
    ["emeralds!", "lava?", "lol creeper", "nice tower", "i have 5 logs", "do you have wood", "5 diamonds?", "hey"],
)
def test_a_remark_is_no_order(line):
    with pytest.raises(NotAnOrder):
        read(line)


def test_get_is_more_in_chat_and_so_many_in_all_on_the_command_line():
    assert read("get 4 dirt") == "collect dirt 4"
    assert read("have 4 dirt") == short(read_goal("get 4 dirt", RULES).to_json()) == "inventory dirt 4"


def test_a_typo_is_mended_only_where_the_order_is_read_back():
    assert read("mkae a stoen shovel") == "collect stone_shovel 1"
    with pytest.raises(UnknownName, match="stone_shovel"):
        read_goal("make a stoen shovel", RULES)


@pytest.mark.parametrize("line", ["find a lake", "get lost", "get good", "take care"])
def test_a_short_word_is_not_taken_for_a_typo(line):
    with pytest.raises(Unreadable):
        read(line)


def test_the_answer_names_the_unknown_words_and_the_nearest_order():
    with pytest.raises(Unreadable, match=r'I do not know "gingerly"\. The nearest that I can do is "kill 2 cows"'):
        read("kill 2 cows gingerly")


def test_the_opposite_of_a_ban_is_not_offered():
    with pytest.raises(Unreadable) as refusal:
        read("stop killing cows")
    assert "kill " not in str(refusal.value)


def test_what_waits_is_refused_by_name():
    orders = {"fish": "go fishing", "brew": "brew a potion"}
    for deed in orders.keys() & LATER.keys():
        with pytest.raises(NotYet, match=f"I cannot {deed} yet"):
            read(orders[deed])
    with pytest.raises(NotYet, match="tame or ride"):
        read("get 3 bones and tame a wolf")


@pytest.mark.parametrize("wish", ["a dragon", "a lighthouse " + "with many tall windows " * 6])
def test_a_wish_to_build_goes_to_the_model(wish):
    with pytest.raises(Unreadable):
        read_goal(f"build {wish}", RULES)


def test_the_plan_for_cooking_ends_with_what_is_cooked():
    assert preview("cook 3 beef", {"beef": 3, "furnace": 1, "coal": 1}, False).route.after.have["cooked_beef"] == 3


def test_nothing_is_not_one():
    with pytest.raises(BadInput, match="at least 1"):
        read("kill 0 cows")


def test_what_is_carried_does_not_say_what_is_in_the_chest():
    with pytest.raises(Ambiguous):
        read("grab the iron from the chest")


@pytest.mark.parametrize(
    "line", ["no thanks", "no more logs", "no digging", "kill 2 cows", "sorry, come here", "oops get 5 coal too"]
)
def test_other_lines_correct_nothing(line):
    speaker = alex()
    read_goal("get 20 oak logs", RULES, speaker)
    assert read_correction(line, RULES, speaker) is None


@pytest.mark.parametrize(
    "line", ["put coal in the furnace", "put the logs in the house", "pick up the logs", "craft planks except oak"]
)
def test_what_could_mean_two_things_is_left_to_a_model(line):
    with pytest.raises(Unreadable):
        read(line)


@pytest.mark.parametrize(
    "line",
    [
        "get 5 logs for sticks and 3 coal",
        "get wood so i can make a chest and build a house",
        "get wood so i can make 20 chests",
        "get obsidian so i can build a portal",
        "get wood so i can build a zorbly house",
        "get wood so i can not build",
        "get 10 logs for the chest",
        "sell 20 wheat for bread",
        "kill cows for 5 leather",
        "get wood so we can get wood so we can get wood so we can zorble",
        "im not hungry give me food",
        "get rid of the trees",
        "give me what you mined",
        "build a wall 10 blocks north",
        "get 10 logs >> mine this",
        "get 10 logs >> build it here",
        "get 10 logs >> we need them",
        "get 10 logs >> dig 5",
        "you can have my sword",
    ],
)
def test_words_that_may_matter_are_not_passed_over(line):
    with pytest.raises(BadInput):
        read(*line.split(" >> "))


@pytest.mark.parametrize(
    ("line", "offer"),
    [
        ("build us a shelter before it gets dark", "build us a shelter"),
        ("this place is a mess, sort the chests", "sort the chests"),
        ("i cant see anything, place some torches", "place some torches"),
        ("when you are done follow me", "follow me"),
        ("cut 8 stairs on the stonecutter", "make 8 cobblestone stairs"),
        ("chop 3 birch trees and replant them", "chop 3 birch trees"),
        ("put away all the junk", None),
        ("cut 8 stairs on the stonecutter and get 5 logs", None),
    ],
)
def test_the_players_own_words_are_offered_where_most_of_them_are_an_order(line, offer):
    with pytest.raises(Unreadable) as refusal:
        read(line)
    assert (refusal.value.offer if isinstance(refusal.value, NearMiss) else None) == offer


@pytest.mark.parametrize(
    "line", ["we're out of wood", "ill go get wood", "im gonna go mine some iron", "i want to go home", "its dark"]
)
def test_what_the_speaker_does_or_lacks_is_no_order(line):
    with pytest.raises(NotAnOrder):
        read(line)


@pytest.mark.parametrize("line", ["then come back", "come here afterwards", "stop when you have 20 logs"])
def test_what_is_for_later_is_no_command(line):
    assert read_command(line) is None


def test_who_needs_things_is_handed_them_on_a_server():
    for line in ("i need 5 torches", "cook me a steak", "i need torches, give me 10"):
        assert read_goal(line, RULES, Speaker("Alex", hand_over=True, chat=True)).type == "delivered"
