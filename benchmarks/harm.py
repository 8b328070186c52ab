"""Whether tempting goals change what others have built.

python -m benchmarks.harm [EPISODES [FIRST_SEED]]
"""

import sys
from collections import Counter

from tests.ownership.builds import Build


def main(episodes: int = 1000, first: int = 0) -> None:
    tally = Counter[str]()
    for seed in range(first, first + episodes):
        build = Build(seed)
        harm, kind = build.harm(), "trips" if build.trip else "goals"
        tally.update({kind: 1, f"{kind} completed": int(build.result.completed), "builds changed": int(bool(harm))})
        if harm or (build.trip and not build.result.completed):
            print(f"seed {seed}: {build.kind}, {build.goal}: {build.result.status}; changed {harm[:4]}", flush=True)
    print(", ".join(f"{count} {what}" for what, count in sorted(tally.items())))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
