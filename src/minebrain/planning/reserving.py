"""What a goal under way keeps for itself, and what an owner's order allows."""

from contextlib import AbstractContextManager

from minebrain.body import Body
from minebrain.planning.manager import PlanManager
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import AtLocation, InChest, Saved


def reservation_for(manager: PlanManager, body: Body, from_owner: bool) -> AbstractContextManager[object]:
    goal, progress = manager.goal, manager.progress
    facts = manager.goal_facts() if from_owner else None
    allowing = [(part, facts) for part in goal.parts()] if facts and not facts.abroad else []
    entries = [progress.goal, *progress.entries] if progress else []
    return body.reserving(
        manager.needed_items(),
        {at for part, facts in allowing for at in part.lends(facts)},
        _pinned_places(goal, body),
        permits={permit for part, facts in allowing for permit in part.permits(facts)},
        storing=_put_in_chests(goal, body) if from_owner else (),
        packed={item for entry in entries for item in entry.packs},
    )


def _pinned_places(goal: Tracker, body: Body) -> set[str]:
    """No action may move these, since that would change what the goal means."""
    leaves = list(goal.leaves())
    named = {part.place for part in leaves if isinstance(part, AtLocation) and part.place}
    named |= {getattr(part, "place", "") for part in leaves} & body.memory.places.keys()
    return named - {part.place for part in leaves if isinstance(part, Saved)}


def _put_in_chests(goal: Tracker, body: Body) -> set[str]:
    parts = (part for part in goal.leaves() if isinstance(part, InChest) and part.mode != "take")
    return {item for part in parts for item in body.rules.members(part.item)}
