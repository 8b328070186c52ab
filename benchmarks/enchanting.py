"""Enchanted tools from an empty inventory, with the offline brain.

python benchmarks/enchanting.py [SEEDS [FIRST_SEED]]
"""

import sys
import time

import minebrain

GOALS = {
    "an enchanted pickaxe": {"type": "enchanted", "item": "#pickaxes"},
    "a Fortune pickaxe": {"type": "enchanted", "item": "#pickaxes", "enchantment": "fortune"},
    "coal ore, which takes Silk Touch": {"type": "inventory", "item": "coal_ore"},
}


def main(seeds: int = 3, first: int = 0) -> None:
    for seed in range(first, first + seeds):
        for text, condition in GOALS.items():
            goals, began = [{"text": text, "done_when": condition}], time.process_time()
            result = minebrain.run(minebrain.Config(goals=goals, world={"seed": seed}, budget={"game_minutes": 240}))
            cost = f"{result.ticks / 1200:.0f} game minutes, {result.deaths} deaths"
            cost += f", {time.process_time() - began:.0f} CPU s"
            print(f"{seed} {text}: {result.status}, {cost}. {'' if result.completed else result.reason}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
