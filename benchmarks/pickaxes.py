"""Median game time and actions to each pickaxe, from an empty inventory. Simulator, offline brain."""

import argparse
from functools import partial

from minebrain import Config
from minebrain.bench.campaign import Campaign
from minebrain.bench.figures import Figures
from minebrain.bench.pool import play_in_processes
from minebrain.bench.report import report
from minebrain.bench.side import Side
from minebrain.bench.suite import Suite
from minebrain.bench.task import SuiteTask

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    suite = Suite("pickaxes")
    for tier in ("wooden", "stone", "iron", "diamond"):
        suite.add(SuiteTask(f"{tier}_pickaxe", {f"{tier}_pickaxe": 1}, max_minutes=60, group=tier))
    campaign = Campaign(suite, [Side("default", Config())], range(arguments.seeds))
    list(campaign.play(partial(play_in_processes, jobs=arguments.jobs)))
    print(report(Figures(campaign)))
