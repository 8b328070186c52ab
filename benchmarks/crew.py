"""A crew against one bot, with the offline brain in the simulator: `python -m benchmarks.crew [BOTS [SEEDS]]`."""

import sys

import minebrain

GOALS = ("get 192 logs", "build a simple wooden house", "get a full set of iron armor")


def main(bots: int = 3, seeds: int = 10) -> None:
    for goal in GOALS:
        alone, crew = ([minebrain.run(goal, seed=seed, bots=n) for seed in range(1, seeds + 1)] for n in (1, bots))
        ticks = [sum(result.ticks for result in results) for results in (alone, crew)]
        each = sorted(one.ticks / many.ticks for one, many in zip(alone, crew, strict=True))
        print(
            f"{goal}: {ticks[0] / seeds / 1200:.1f} game minutes alone, {ticks[1] / seeds / 1200:.1f} with {bots}, "
            f"{ticks[0] / ticks[1]:.2f} times as fast ({each[0]:.2f} to {each[-1]:.2f}); "
            f"{sum(result.completed for result in (*alone, *crew))} of {2 * seeds} completed",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
