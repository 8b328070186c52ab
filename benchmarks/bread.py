"""Five bread from an empty inventory, with the offline brain.

python benchmarks/bread.py [SEEDS [FIRST_SEED]]
"""

import statistics
import sys

import minebrain


def main(seeds: int = 10, first: int = 0) -> None:
    minutes, completed = [], 0
    for seed in range(first, first + seeds):
        config = minebrain.Config(goals=[{"text": "make 5 bread"}], world={"seed": seed}, budget={"game_minutes": 90})
        result = minebrain.run(config)
        minutes.append(result.ticks / 1200)
        completed += result.completed
        print(f"{seed}: {result.status}, {result.deaths} deaths, {minutes[-1]:.1f} min", flush=True)
    print(f"{completed}/{seeds} completed, median {statistics.median(minutes):.1f} game minutes")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
