"""A small set of actions, and a bot that asks for one."""

import json

from minebrain.journal import Journal
from minebrain.llm import Asker, Limits, Meter, Question


def action_schema(name, required, **optional):
    return {
        "type": "object",
        "properties": {**required, "action_type": {"const": name}, **optional},
        "required": ["action_type", *required],
        "additionalProperties": False,
    }


NAME = {"type": "string", "maxLength": 64}
COUNT = {"type": "integer", "minimum": 1, "maximum": 64, "default": 1}
ACTIONS = [
    action_schema("mine_block", {"block": NAME}, count=COUNT),
    action_schema("craft", {"item": NAME}, count=COUNT),
    action_schema("chat", {"text": NAME}),
    action_schema("tunnel", {"direction": {"enum": ["north", "south"]}}, depth={"anyOf": [COUNT, {"type": "null"}]}),
]
SCHEMA = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "type": "object",
    "properties": {"thinking": {"type": "string"}, "action": {"oneOf": ACTIONS}},
    "required": ["action"],
    "additionalProperties": False,
}
CRAFT = {"thinking": "sticks next", "action": {"action_type": "craft", "item": "stick", "count": 4}}
MINE = {"thinking": "", "action": {"action_type": "mine_block", "block": "oak_log"}}
CRAFT_TEXT, MINE_TEXT = json.dumps(CRAFT), json.dumps(MINE)


def acting(action_type, **arguments):
    return {"thinking": "", "action": {"action_type": action_type, **arguments}}


class Bot:
    def __init__(self, model, **limits):
        self.journal = Journal()
        self.meter = Meter(Limits(**limits))
        self.waits = []
        self.acted_on = []
        self.asker = Asker(model, self.meter, self.journal, sleep=self.waits.append)

    def ask(self, attempts=3, fixed="You play Minecraft.", changing="You hold 2 planks."):
        return self.asker.ask(Question("action", fixed, changing, SCHEMA, self._read), attempts)

    def events(self, kind):
        return [event for event in self.journal.events if event["type"] == kind]

    @property
    def notices(self):
        return " ".join(event["message"] for event in self.events("notice"))

    def _read(self, data):
        self.acted_on.append(data)
        return data
