"""To the Nether and back from an empty inventory on normal, with the offline brain.

python benchmarks/nether.py rods|netherite|potion [SEEDS [FIRST_SEED]]
"""

import statistics
import sys
import time

import minebrain

GOALS = {
    "rods": "get 6 blaze rods",
    "netherite": "get a netherite ingot",
    "potion": "brew a potion of fire resistance",
}


def main(name: str, seeds: int = 10, first: int = 800_000) -> None:
    """A goal is completed only once the bot is back in the overworld."""
    results, began = [], time.process_time()
    for seed in range(first, first + seeds):
        config = minebrain.Config(goals=[{"text": GOALS[name]}], world={"seed": seed}, budget={"game_minutes": 120})
        results.append(result := minebrain.run(config))
        print(f"{seed}: {result.status}, {result.deaths} deaths, {result.ticks / 1200:.0f} min", flush=True)
    print(
        f"{sum(result.completed for result in results)}/{len(results)} completed,",
        f"{sum(result.deaths for result in results)} deaths,",
        f"median {statistics.median(result.ticks / 1200 for result in results):.0f} game minutes,",
        f"{(time.process_time() - began) / seeds:.0f} CPU s an episode",
    )


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
