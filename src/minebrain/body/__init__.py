"""The bot's body: what it senses, remembers and may do, and the skills that actions are made of."""

from minebrain.body.body import Body
from minebrain.body.conduct import Area, Conduct
from minebrain.body.interruptions import Abort, Died
from minebrain.body.ledger import Ledger
from minebrain.body.memory import Memory

__all__ = ["Abort", "Area", "Body", "Conduct", "Died", "Ledger", "Memory"]
