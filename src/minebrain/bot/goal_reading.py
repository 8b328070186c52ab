"""What a model makes of a goal: a condition, with what it leaves out; or a refusal; or a question."""

from dataclasses import dataclass, replace
from typing import Any

from minebrain.actions.registry import Registry
from minebrain.body import Body
from minebrain.errors import BadInput
from minebrain.planning.baseline import Baseline
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers.standing import standing_parts
from minebrain.rules import Rules
from minebrain.text import listed, one_line

MAX_WORDS = 240  # characters
FILLERS = {"", "none", "null", "n/a", "no", "nothing", "false"}  # small models fill every field of a strict schema


@dataclass(frozen=True, slots=True)
class GoalReply:
    done_when: Tracker | None
    not_covered: tuple[str, ...] = ()
    cannot: str = ""
    ask: str = ""

    @classmethod
    def of(cls, done_when: Tracker | None, not_covered: list[str], cannot: str | None, ask: str | None) -> "GoalReply":
        return cls(done_when, tuple(filter(None, map(_meant, not_covered))), _meant(cannot), _meant(ask))

    @classmethod
    def read(cls, reply: dict[str, Any], trackers: Registry[Tracker], rules: Rules) -> "GoalReply":
        read = cls.of(None, reply.get("not_covered", []), reply.get("cannot"), reply.get("ask"))
        if "done_when" in reply and not (read.cannot or read.ask):
            return replace(read, done_when=trackers.read(reply["done_when"], rules))
        if not (read.refusal or read.ask):
            raise BadInput("The reply lacks done_when. Give that, or else cannot or ask.")
        return read

    @property
    def refusal(self) -> str:
        """Why nothing of it can be done, if so."""
        if self.cannot or self.done_when or not self.not_covered:
            return self.cannot.rstrip(".")
        return f"I have no way to do this: {listed(self.not_covered)}"


def holds_already(condition: Tracker, body: Body, speaker: str | None) -> str:
    """What to tell the model of a condition that would end its goal with nothing done; else nothing."""
    if any(standing_parts(condition)):
        return ""
    facts = Baseline.now(body).facts(body)
    facts = replace(facts, speaker=facts.where_is(speaker) if speaker else None)
    plots, places = dict(body.memory.plots), dict(body.memory.places)
    try:
        reading = condition.taken_up(facts, body).read(facts)
    except Blocked:
        return ""
    finally:  # taking up a field claims its plot, and this is only a trial
        for entries, before in ((body.memory.plots, plots), (body.memory.places, places)):
            entries.clear()  # in place, since a crew shares them
            entries.update(before)  # type: ignore[arg-type]
    return (
        f"That condition holds already ({one_line(reading.detail, 120)}), so nothing would be done. "
        "Give one that the work will make true, or the same again if nothing needs doing."
    ) * reading.done


def _meant(text: str | None) -> str:
    text = one_line(text or "", MAX_WORDS)
    return "" if text.casefold().strip(". ") in FILLERS else text
