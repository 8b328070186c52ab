"""`python -m tests.server --port N` runs the test server until it is interrupted."""

import argparse
import signal
import sys

from minebrain.errors import MinebrainError
from tests.server import LocalServer


def cell(text):
    x, y, z = map(int, text.split(","))
    return x, y, z


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.server", description="A survival server on 127.0.0.1.")
    parser.add_argument("--port", type=int, default=25565)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--flat", action="store_true", help="an endless lawn, with the spawn at (0, 64, 0)")
    parser.add_argument("--world", metavar="DIR", help="serve a Minecraft save, which is only read")
    parser.add_argument("--start", type=cell, metavar="X,Y,Z", help="the spawn in that save")
    parser.add_argument("--difficulty", choices=["peaceful", "easy", "normal", "hard"], default="normal")
    parser.add_argument("--view-distance", type=int, choices=range(2, 13), default=6, metavar="CHUNKS")
    parser.add_argument("--world-dir", metavar="DIR", help="keep the world and its players here between runs")
    parser.add_argument(
        "--op", dest="ops", action="append", default=[], metavar="NAME", help="let this player send commands"
    )
    options = parser.parse_args()
    if not 0 < options.port < 65536:
        parser.error("--port must be from 1 to 65535")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with LocalServer(**vars(options)) as server:
            print("ready", flush=True)
            return server.wait()
    except KeyboardInterrupt:
        return 0
    except MinebrainError as error:
        print(error, file=sys.stderr)
        return error.exit_status


if __name__ == "__main__":
    sys.exit(main())
