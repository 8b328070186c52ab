"""A world that is stored and read back goes on exactly as it would have."""

import ast
import json
import random
from pathlib import Path

import pytest

import minebrain.sim
from minebrain.journal.stored import DamagedData
from minebrain.rules.knowledge import BREWING, MOBS
from minebrain.sim import ChatLine, Fault, SimWorld, Universe
from minebrain.sim.snapshot import Graph, Remains, Unstorable, exact, freeze, thaw
from minebrain.world import Brew, Components, Furnace, Pos, Wait

# No object of these outlasts a call.
FLEETING = {"DoubleChest", "Habitat", "MechanicHost", "Mortal", "Occupant"}


def do(world, primitive):
    world.start(primitive)
    outcome = next(filter(None, (world.poll() for _ in range(1000))))
    assert outcome.failure is None, outcome.failure


def busy_world():
    """Every kind of mob, a field, a flood, a furnace and a stand at work, and a second bot in the Nether."""
    faults, chat = [Fault(tick=200, kind="lose", item="bread")], [ChatLine(tick=150, player="Alex", text="hello")]
    held = {"bread": 3, "raw_iron": 5, "coal": 1, "nether_wart": 1, "blaze_powder": 1}
    world = SimWorld(3, inventory=held, faults=faults, chat=chat)
    stage, level, here = world.stage, world.player.level, world.player.cell
    stage.fill(here.offset(-6, -1, -6), here.offset(6, -1, 6), "stone")
    stage.fill(here.offset(-6, 0, -6), here.offset(6, 3, 6), "air")
    for x, name in enumerate(("furnace", "brewing_stand", "chest", "farmland"), start=-1):
        stage.set_block(here.offset(x, 0, 1), name)
    stage.stock(here.offset(1, 0, 1), {"diamond": 2})
    stage.give("potion", 1, Components(potion="water"))
    do(world, Furnace(here.offset(-1, 0, 1), ("raw_iron", 5), ("coal", 1)))
    do(world, Brew(here.offset(0, 0, 1), (("potion", "water"),), "nether_wart", fuel=True))
    for at, name in {(2, 1, 1): "wheat", (5, 0, 5): "water", (-4, 3, 0): "sand", (0, 0, -4): "fire"}.items():
        level.set_block(here.offset(*at), name)
    level.farming.tend(here.offset(2, 1, 1))
    level.break_block(here.offset(4, -1, -4), "iron_pickaxe")
    world.player.vitals.drink(next(dose for dose in BREWING.doses.values() if dose.heals_every))
    stage.set_creative(True)
    stage.spawn_villager("farmer", here.offset(3, 0, -3))
    for kind in sorted({*MOBS.habits, "creeper"} & world.rules.mobs.keys()):
        stage.spawn(kind, here.offset(-5, 0, -5))
    other = world.universe.join("Other")
    other.stage.set_creative(True)
    other.stage.teleport((0, 70, 0), "the_nether")
    other.close()
    do(world, Wait(3))
    return world


def stored(world):
    remains = Remains.of(world.universe, lambda dimension, at: True)
    return freeze(world.universe, world).model_dump_json(), remains.model_dump_json()


def read_back(graph, remains):
    return thaw(Graph.model_validate_json(graph), Remains.model_validate_json(remains), Universe(3))


@pytest.fixture(scope="module")
def snapshot():
    return stored(busy_world())


def test_a_busy_world_goes_on_exactly_as_it_would_have():
    world = busy_world()
    copy = read_back(*(before := stored(world)))
    for each in (world, copy):
        each.stage.set_creative(False)
        while each.observe().tick < 450:
            each.poll()
    assert stored(copy) == stored(world) != before
    assert (copy.observe(), copy.events()) == (world.observe(), world.events())


def test_that_world_has_an_object_of_every_class(snapshot):
    """Stage a new class in `busy_world`, so that its attributes are known to be storable."""
    classes, _ = exact._of_the_simulator()
    there = [kind for kind in classes if kind.__name__ in json.loads(snapshot[0])["attributes"]]
    assert {kind.__name__ for kind in classes if not any(kind in each.__mro__ for each in there)} == FLEETING


def test_nothing_is_booked_that_a_snapshot_cannot_name():
    for path in Path(minebrain.sim.__file__).parent.rglob("*.py"):
        tree = ast.parse(path.read_text("utf-8"))
        functions = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and getattr(call.func, "attr", None) == "after":
                booked = call.args[1].args[0] if isinstance(call.args[1], ast.Call) else call.args[1]
                is_named = isinstance(booked, ast.Attribute) or getattr(booked, "id", None) in functions
                assert is_named, f"{path.name}:{call.lineno} should book a method, a module's function or a partial"


def test_what_cannot_be_stored_is_never_left_out_in_silence():
    world = SimWorld(flat=True)
    world.player.level.new_mechanic = object()
    with pytest.raises(Unstorable):
        freeze(world.universe, world)


@pytest.mark.parametrize(
    "root",
    [
        ["function", "os.system"],
        ["function", ".terrain.make_terrain"],
        ["function", ".script.Fault.parse_file"],
        ["record", "Path", "."],
        ["given", "__builtins__"],
        ["partial", "print", ["tuple"], ["tuple"]],
        {"a": 1},
    ],
)
def test_a_graph_can_name_nothing_outside_the_simulator(root):
    with pytest.raises(DamagedData):
        thaw(Graph(root=root, nodes=[], attributes={}), Remains(time=0, levels=[], players=[]), Universe(flat=True))


def test_a_class_that_has_gained_an_attribute_is_not_read(snapshot):
    graph = json.loads(snapshot[0])
    graph["attributes"]["Vitals"].pop()
    with pytest.raises(DamagedData, match="Vitals"):
        read_back(json.dumps(graph), snapshot[1])


def test_a_damaged_graph_is_read_or_refused_and_raises_nothing_else(snapshot):
    dice, remains = random.Random(0), Remains.model_validate_json(snapshot[1])
    graph, blank = Graph.model_validate_json(snapshot[0]), Universe(3)
    refused = 0
    for junk in (None, -1, "x", [], [[]], ["node", 10**9], {"__class__": 1}, 1e308):
        nodes = [list(node) for node in graph.nodes]
        dice.choice(nodes)[dice.randrange(3)] = junk
        try:
            thaw(graph.model_copy(update={"nodes": nodes}), remains, blank)
        except DamagedData:
            refused += 1
    assert refused


def test_the_remains_alone_give_back_what_a_player_would_miss():
    world = busy_world()
    here, pen = world.player.cell, world.player.cell.offset(-5, 0, -5)
    world.stage.give_worn("iron_pickaxe", 17, Components((("efficiency", 2),), name="Digger"))
    world.stage.set_time(15_000)
    remains = Remains.of(world.universe, lambda dimension, at: at == pen)
    new = SimWorld(3)
    Remains.model_validate_json(remains.model_dump_json()).put_back(new.universe)
    assert (new.observe().stacks, new.observe().time_of_day) == (world.observe().stacks, 15_000)
    assert new.universe.clients["Other"].observe().dimension == "the_nether"
    assert new.stage.contents(here.offset(1, 0, 1)) == {"diamond": 2} and ("cow", pen) in new.stage.mobs()
    assert new.blocks.name(here.offset(2, 1, 1)) == "wheat"
    new.universe.clients["Other"].close()
    do(new, Wait(1010))
    level = new.player.level
    assert level.furnaces[here.offset(-1, 0, 1)].slots["output"] == ("iron_ingot", 5)
    assert level.stands[Pos(*here.offset(0, 0, 1))].bottles[0].components.potion == "awkward"
