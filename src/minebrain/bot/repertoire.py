"""All that a model may answer with: the actions and trackers, and the schemas made from them."""

from collections.abc import Collection, Iterable
from copy import copy
from functools import cached_property

from minebrain.actions import BUILT_IN
from minebrain.actions.base import Action
from minebrain.actions.ending import AskPlayer, GiveUp
from minebrain.actions.registry import Json, Registry, plain_schema
from minebrain.building.designs import Design
from minebrain.mechanics import Mechanic, mechanics_with
from minebrain.planning.replies import ASSIGN_REPLY, GOAL_REPLY, PLAN_REPLY, object_schema
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import tracker_registry, with_trackers


class Repertoire:
    def __init__(
        self,
        actions: Iterable[type[Action]] = (),
        trackers: Iterable[type[Tracker]] = (),
        mechanics: Iterable[type[Mechanic]] = (),
    ) -> None:
        actions = tuple(actions)
        self.has_own_actions = bool(actions)  # which may get what the rules know no way to
        self.actions: Registry[Action] = Registry("action_type", (*BUILT_IN, *actions, AskPlayer, GiveUp))
        self.trackers = tracker_registry(trackers)
        self.mechanics = mechanics_with(*mechanics)
        self._parts: dict[frozenset[str], Repertoire] = {}

    def only(self, names: Collection[str]) -> "Repertoire":
        """For a member of a crew, which may always give its task up."""
        if (key := frozenset(names)) not in self._parts:
            part = self._parts[key] = copy(self)
            kept = (action for name, action in self.actions.classes.items() if name in key or action is GiveUp)
            part.actions = Registry("action_type", kept)
            part._parts = {}
            for schemas in ("published", "sent"):
                vars(part).pop(schemas, None)
        return self._parts[key]

    @cached_property
    def published(self) -> dict[str, Json]:
        """The schemas that every reply is validated against, by the request's name."""
        return self._schemas(nested=True)

    @cached_property
    def sent(self) -> dict[str, Json]:
        """The same without recursion, for endpoints."""
        return self._schemas(nested=False)

    def _schemas(self, nested: bool) -> dict[str, Json]:
        return {
            "goal": with_trackers(GOAL_REPLY, self.trackers, nested),
            "plan": with_trackers(PLAN_REPLY, self.trackers, nested),
            "assign": with_trackers(ASSIGN_REPLY, self.trackers, nested),
            "design": plain_schema(Design),
            "action": object_schema(["action"], thinking={"type": "string"}, action=self.actions.schema),
        }
