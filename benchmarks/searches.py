"""How a search ends for what the world lacks: game minutes, CPU seconds and the reason. Simulator, offline brain."""

import argparse
import time

import minebrain
from minebrain import Config
from minebrain.api import Bot
from minebrain.sim import SimWorld

GOALS = ("get 1 jungle_log", "get 1 cactus", "get 1 cocoa_beans", "get 1 rabbit_hide", "find a mesa")


def report(place: str, goal: str, bot: Bot) -> None:
    began = time.process_time()
    result: minebrain.Result = bot.run()
    cpu = time.process_time() - began
    print(f"{place} | {goal} | {result.status} | {result.ticks / 1200:.1f} min | {cpu:.1f} CPU s | {result.reason}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("saves", nargs="*", help="each a folder, or FOLDER@X,Y,Z with a place to start")
    for save in (None, *parser.parse_args().saves):
        for goal in GOALS:
            if save is None:
                report("flat scene", goal, Bot(Config(goals=[{"text": goal}]), world=SimWorld(flat=True)))
                continue
            folder, _, start = save.partition("@")
            world = {"save": folder} | ({"start": [int(n) for n in start.split(",")]} if start else {})
            report(folder.rstrip("/").rpartition("/")[2], goal, Bot(Config(goals=[{"text": goal}], world=world)))
