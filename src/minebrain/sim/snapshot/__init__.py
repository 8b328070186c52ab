"""A simulated world as data, in two forms.

`Remains` are what a player would miss, in a format that every later release reads. `freeze` keeps all the rest too,
down to the dice and the arrows in the air, but only a simulator with the same classes can `thaw` it.
"""

from minebrain.sim.snapshot.exact import freeze, thaw
from minebrain.sim.snapshot.graph import Graph, Unstorable
from minebrain.sim.snapshot.remains import Remains

__all__ = ["Graph", "Remains", "Unstorable", "freeze", "thaw"]
