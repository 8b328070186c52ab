"""The action that carries out each of the solver's steps."""

from typing import Any

from minebrain.actions.arguments import MAX_CARRIED
from minebrain.rules.knowledge import BLOCKS
from minebrain.solver import Step


def action_for(step: Step) -> dict[str, Any]:
    count = min(step.count, MAX_CARRIED)
    match step.kind:
        case "mine" if step.item == step.source and step.tool != "shears":
            return {"action_type": "mine_block", "block": step.source, "count": count}
        case "mine":
            return {"action_type": "mine_block", "block": step.source, "count": count, "item": step.item}
        case "kill":
            return {"action_type": "kill_mob", "mob": step.source, "count": count, "item": step.item}
        case "craft" | "smelt":
            return {"action_type": step.kind, "item": step.item, "count": count}
        case "take":
            return {"action_type": "use_chest", "mode": "take", "item": step.item, "count": count}
        case "farm":
            return {"action_type": "farm", "item": step.item, "count": count}
        case "fill":
            target = "block" if step.source in BLOCKS.liquids else "mob"
            return {"action_type": "use", "item": "bucket", target: step.source, "count": count}
        case "shear":
            return {"action_type": "use", "item": "shears", "mob": step.source, "count": count, "gives": step.item}
