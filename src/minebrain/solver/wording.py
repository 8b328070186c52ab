"""Steps in words."""

from minebrain.solver.route import Step


def describe(step: Step) -> str:
    """A short title, such as "Mine 3 oak_log"."""
    amount = f"{step.count} {step.item}"
    match step.kind:
        case "mine" if step.source != step.item:
            return f"Mine {step.source} for {amount}"
        case "kill" | "shear":
            return f"{step.kind.title()} {step.source} for {amount}"
        case "take":
            return f"Take {amount} from a chest"
        case "farm":
            return f"Grow {amount}"
        case _:
            return f"{step.kind.title()} {amount}"
