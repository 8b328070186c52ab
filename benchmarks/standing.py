"""What standing orders cost while they all hold: python -m benchmarks.standing"""

import time

from minebrain.testing import Scene

ORDERS = ("keep the chest stocked with 64 logs", "harvest the wheat whenever it is ripe", "guard the base")
MINUTES = 60


def cpu_seconds(orders: tuple[str, ...]) -> float:
    scene = Scene({"bread": 16})
    scene.add_player("Alex", (3, 64, 3))
    scene.set_block((5, 64, 0), "chest")
    scene.stock((5, 64, 0), {"oak_log": 64})
    for line in ("hello", *orders):
        scene.say("Alex", line)
    began = time.process_time()
    scene.play(minutes=MINUTES)
    return time.process_time() - began


if __name__ == "__main__":
    print(
        f"CPU seconds in {MINUTES} game minutes: {cpu_seconds(()):.2f} idle, {cpu_seconds(ORDERS):.2f} with the orders"
    )
