"""Feed every parser damaged and oversized input, each in a process of its own with caps on memory and CPU time.

An input must be read, or refused with one of minebrain's own errors. Those that do anything else are kept, and the
exit status is 1. Nothing is connected to. Needs Linux, and nbtlib for schematics.
"""

import argparse
import os
import random
import resource
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

from benchmarks.fuzz.damage import encoded
from benchmarks.fuzz.parsers import COSTLY, PARSERS
from minebrain.errors import MinebrainError
from minebrain.llm import NoUsableReply


class TooSlow(BaseException):
    pass


def too_slow(*_):
    raise TooSlow


def stay_at_home(event, _):
    if event in ("socket.connect", "socket.getaddrinfo", "subprocess.Popen"):
        raise RuntimeError(f"An input led to {event}.")


def campaign(name, options):
    """Runs in the child, in an empty directory. Returns how many different faults there were."""
    resource.setrlimit(resource.RLIMIT_AS, (options.megabytes << 20,) * 2)
    signal.signal(signal.SIGPROF, too_slow)
    sys.addaudithook(stay_at_home)
    file_name, make, read = PARSERS[name]()
    path, faults, costly = Path(file_name), set(), COSTLY.get(name, [])
    tried = refused = slowest = slowest_size = 0
    end = time.process_time() + options.seconds
    while (now := time.process_time()) < end:
        tried += 1
        path.write_bytes(data := encoded(costly.pop()) if costly else make(random.Random(f"{options.seed} {tried}")))
        # A loop in C may never see the timer's signal, so the kernel ends the process a little later.
        resource.setrlimit(
            resource.RLIMIT_CPU, (int(now + options.cap) + 20, resource.getrlimit(resource.RLIMIT_CPU)[1])
        )
        began = time.process_time()
        try:
            signal.setitimer(signal.ITIMER_PROF, options.cap)
            try:
                read(path)
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        except (MinebrainError, NoUsableReply):
            refused += 1
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # pydantic's own panics are no Exception
            ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "minebrain" in frame.filename]
            where = (
                f"{type(error).__name__} at {Path(ours[-1].filename).name}:{ours[-1].lineno}" if ours else repr(error)
            )
            if where not in faults:
                faults.add(where)
                (kept := options.keep / f"{name}-{options.seed}-{tried}").mkdir(parents=True, exist_ok=True)
                (kept / file_name).write_bytes(data)
                print(f"  {where}: {str(error)[:100]!r}, from {kept}", file=sys.stderr)
        slowest, slowest_size = max((slowest, slowest_size), (time.process_time() - began, len(data)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"{name:11}{tried:8,}{refused:9,}{slowest:9.2f} s{slowest_size:12,} B{peak:6} MB{len(faults):8}")
    return len(faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parsers", nargs="*", help=f"of {', '.join(PARSERS)}; default: all")
    parser.add_argument("--seconds", type=float, default=15, help="of CPU time for each parser")
    parser.add_argument("--cap", type=float, default=5, help="CPU seconds for one input")
    parser.add_argument("--megabytes", type=int, default=1024, help="of address space")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=lambda text: Path(text).resolve(), default="runs/fuzz", help="for faulty inputs")
    parser.add_argument("--child", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.parsers) - set(PARSERS):
        parser.error(f"there is no parser {min(unknown)}; choose from {', '.join(PARSERS)}")
    if options.child:
        return campaign(options.child, options) > 0
    print(f"Caps: {options.cap:g} CPU seconds an input, {options.megabytes:,} MB of address space")
    print(f"{'':11}{'inputs':>8}{'refused':>9}{'slowest':>11}{'its size':>14}{'peak':>9}{'faults':>8}", flush=True)
    failed = False
    for name in options.parsers or PARSERS:
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-m", __package__, *sys.argv[1:], "--keep", options.keep, "--child", name]
            # NumPy reserves address space for each thread.
            settings = {"MINEBRAIN_HOME": folder, "OPENBLAS_NUM_THREADS": "1", "OPENAI_API_KEY": "none"}
            settings["PYTHONPATH"] = str(Path(__file__).parents[2])
            if (status := subprocess.run(command, cwd=folder, env=os.environ | settings).returncode) < 0:
                print(f"{name:11}ended by {signal.Signals(-status).name}", flush=True)
            failed |= status != 0
    return failed


if __name__ == "__main__":
    sys.exit(main())
