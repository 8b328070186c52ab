"""The brain's own time from the end of one action to the start of the next: trackers, summary, prompt, validation.

A scripted model chooses every action by the summary's "Would work now" line, in the simulator. Its plans are
blank, so that the solver's are used. A decision that includes planning is shown apart.
"""

import argparse
import re
import sys
import time
from statistics import median, quantiles

from minebrain import Config, ScriptedModel
from minebrain.api import Bot
from minebrain.journal import Journal

clock = time.perf_counter if sys.platform == "win32" else time.thread_time  # there, CPU time is too coarse


def follow_the_summary(request):
    suggested = re.search(r"Would work now: (.*)", request.changing) if request.name == "action" else None
    return f'{{"thinking": "", "action": {suggested[1]}}}' if suggested else ""


class Stopwatch:
    def __init__(self):
        self.decisions, self.with_planning = [], []
        self._began, self._planned = None, False

    def see(self, event):
        now = clock()
        if event["type"] in ("run_started", "action_ended"):
            self._began, self._planned = now, False
        elif event["type"] == "plan":
            self._planned = True
        elif event["type"] == "action_started":
            (self.with_planning if self._planned else self.decisions).append(1000 * (now - self._began))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("goal", nargs="?", default="a diamond pickaxe")
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    watch = Stopwatch()
    for seed in range(arguments.seeds):
        journal, config = Journal(), Config(world={"seed": seed}, goals=[{"text": arguments.goal}])
        journal.subscribe(watch.see)
        result = Bot(config, model=ScriptedModel(follow_the_summary)).run(journal)
        assert result.completed, result.reason
    times = watch.decisions
    print(f"Simulator, scripted model: {len(times)} decisions")
    print(f"Median {median(times):.1f} ms, nine in ten under {quantiles(times, n=10, method='inclusive')[-1]:.1f} ms")
    print(f"With planning: median {median(watch.with_planning):.1f} ms over {len(watch.with_planning)}")
