"""Ask for a route, then play a goal in the simulator: `python examples/from_python.py`."""

import minebrain

route = minebrain.solve({"stone_pickaxe": 1}, have={"oak_log": 3})
for step in route.steps:
    print(step.kind, step.count, step.item)

result = minebrain.run("craft a stone pickaxe", seed=3, have={"oak_log": 3})
print(f"{result.status} by the {result.brain} in {result.actions} actions: {result.inventory}")
raise SystemExit(0 if result.completed else 1)
