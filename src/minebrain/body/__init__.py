"""The bot's body: it runs primitives, and keeps what they did, what it remembers and what is reserved."""

from minebrain.body.body import Body, Reflex
from minebrain.body.ledger import Ledger
from minebrain.body.memory import Memory
from minebrain.body.preemption import Abort, Died, Interrupted
from minebrain.body.safety import Area, Safety

__all__ = ["Abort", "Area", "Body", "Died", "Interrupted", "Ledger", "Memory", "Reflex", "Safety"]
