"""A crew on a lawn."""

from tests.body.scene import Scene
from tests.play import play


def grove(trees=9, **world):
    scene = Scene(**world)
    for index in range(trees):
        scene.tree(8 + 7 * (index % 3), -7 + 7 * (index // 3))
    return scene.world


def member(name, actions=None, **inventory):
    return {"name": name, "inventory": inventory, **({"actions": actions} if actions else {})}


def with_crew(*goals, crew=("Ann", "Bob"), at=None, **settings):
    members = [member(each) if isinstance(each, str) else each for each in crew]
    return play(*goals, at=at or grove(), crew=members, **settings)


def by(run, name, kind):
    """The events of one member; None for the lead."""
    return [event for event in run.events(kind) if event.get("bot") == name]


def did(run, name):
    return [event["action"]["action_type"] for event in by(run, name, "action_started")]
