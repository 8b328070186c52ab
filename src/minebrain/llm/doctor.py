"""Whether a model can be used: the model's part of `minebrain doctor`."""

from collections.abc import Callable, Iterator

from minebrain.errors import Finding, Unavailable
from minebrain.journal import Journal
from minebrain.llm.asker import Asker, Question
from minebrain.llm.budget import Limits, Meter
from minebrain.llm.diagnosis import CONTEXT_MEND, MENDS
from minebrain.llm.endpoint import MODES, Endpoint
from minebrain.llm.faults import NoUsableReply, OutOfBudget
from minebrain.llm.tokens import estimate_tokens

MAX_CALLS = 12

_FIXED = 'This is a test. Reply with one JSON object: {"thinking": "", "action": {"action_type": "wave"}}'
_FILLER = "The bot walks to the forest, cuts four logs and makes a table.\n"
_WAVE = {
    "type": "object",
    "properties": {"action_type": {"const": "wave"}},
    "required": ["action_type"],
    "additionalProperties": False,
}
_SCHEMA = {
    "type": "object",
    "properties": {"thinking": {"type": "string"}, "action": {"oneOf": [_WAVE]}},
    "required": ["action"],
    "additionalProperties": False,
}


def check_model(endpoint: Endpoint, prompt_tokens: int, notify: Callable[[str], None]) -> Iterator[Finding]:
    """Ask one short question, then one as long as the run's prompt. What follows a failure is not tried."""
    journal = Journal()
    asker = Asker(endpoint, Meter(Limits(calls=MAX_CALLS)), journal)
    try:
        asker.ask(Question("action", _FIXED, "Wave.", _SCHEMA, dict))
        detail = f"It answers correctly when asked by {MODES[endpoint.mode]}."
        schema = Finding("model schema", True, detail)
    except Unavailable as error:
        yield Finding("model", False, *_cause_and_mend(error))
        return
    except (NoUsableReply, OutOfBudget) as error:
        schema = Finding("model schema", False, f"It gave no usable reply. {error}", "Choose a larger instruct model.")
    yield Finding("model", True, f"{endpoint.label} answers.")
    yield schema
    if schema.ok:
        notify(f"Trying a prompt of about {prompt_tokens:,} tokens. A model on a CPU may need minutes for it.")
        yield _context(asker, journal, prompt_tokens)


def _context(asker: Asker, journal: Journal, prompt_tokens: int) -> Finding:
    journal.events.clear()
    filler = _FILLER * (prompt_tokens // estimate_tokens(_FILLER) + 1)
    try:
        asker.ask(Question("action", f"{filler}\n{_FIXED}", "Wave.", _SCHEMA, dict), attempts=1)
    except (Unavailable, OutOfBudget) as error:
        return Finding("model context", False, *_cause_and_mend(error))
    except NoUsableReply:
        pass  # the prompt was taken, and that is the question here
    for event in journal.events:
        if event["type"] == "notice" and CONTEXT_MEND in event["message"]:
            return Finding("model context", False, event["message"].removesuffix(CONTEXT_MEND).strip(), CONTEXT_MEND)
    return Finding("model context", True, f"It takes a prompt of about {prompt_tokens:,} tokens.")


def _cause_and_mend(error: Exception) -> tuple[str, str]:
    mend = next((mend for mend in MENDS.values() if str(error).endswith(mend)), "")
    return str(error).removesuffix(mend).strip(), mend
