"""How long `minebrain --help` takes, and whether it imports anything heavy. Exits 1 if it does."""

import subprocess
import sys
import time

HEAVY = {"openai", "numpy", "javascript", "distributed"}

if __name__ == "__main__":
    began = time.perf_counter()
    command = [sys.executable, "-X", "importtime", "-m", "minebrain", "--help"]
    log = subprocess.run(command, capture_output=True, text=True, errors="replace", check=True).stderr
    seconds = time.perf_counter() - began
    modules = [line.rpartition("|")[2].strip() for line in log.splitlines() if line.startswith("import time:")]
    assert "minebrain.cli" in modules
    heavy = sorted(HEAVY & {module.partition(".")[0] for module in modules})
    print(f"{seconds:.2f} s, {len(modules)} modules. Of {', '.join(sorted(HEAVY))}: {', '.join(heavy) or 'none'}")
    sys.exit(bool(heavy))
