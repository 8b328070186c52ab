"""Monsters' drops from an empty inventory on hard, with the offline brain.

python benchmarks/hunts.py [SEEDS [FIRST_SEED]]
"""

import statistics
import sys
import time

import minebrain

GOALS = ("get 10 bones", "get 10 string", "get 8 gunpowder")


def main(seeds: int = 10, first: int = 700_000) -> None:
    results, began = [], time.process_time()
    for seed in range(first, first + seeds):
        for goal in GOALS:
            world = {"seed": seed, "difficulty": "hard"}
            result = minebrain.run(minebrain.Config(goals=[{"text": goal}], world=world, budget={"game_minutes": 120}))
            results.append(result)
            print(f"{seed} {goal}: {result.status}, {result.deaths} deaths, {result.ticks / 1200:.0f} min", flush=True)
    minutes = [result.ticks / 1200 for result in results]
    print(
        f"{sum(result.completed for result in results)}/{len(results)} completed,",
        f"{statistics.mean(result.deaths for result in results):.2f} deaths an episode,",
        f"median {statistics.median(minutes):.0f} game minutes,",
        f"{(time.process_time() - began) / sum(minutes) * 40:.1f} CPU s for 40 game minutes",
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
