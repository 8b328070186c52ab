"""Large jobs from an empty inventory, with the offline brain: `python -m benchmarks.bulk [GOAL [SEEDS [MINUTES]]]`."""

import statistics
import sys
import time

import minebrain


def main(goal: str = "get 128 glass", seeds: str = "11", minutes: str = "60") -> None:
    results, began = [], time.process_time()
    for seed in range(1, int(seeds) + 1):
        config = minebrain.Config(goals=[{"text": goal}], world={"seed": seed}, budget={"game_minutes": int(minutes)})
        results.append(result := minebrain.run(config))
        print(f"seed {seed}: {result.status} after {result.ticks / 1200:.1f} game minutes, {result.deaths} deaths")
    median = statistics.median(result.ticks / 1200 if result.completed else float("inf") for result in results)
    done = sum(result.completed for result in results)
    print(f"{done}/{seeds} completed, median {median:.1f} game minutes, {time.process_time() - began:.0f} CPU s")


if __name__ == "__main__":
    main(*sys.argv[1:])
