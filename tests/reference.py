"""Reference data that tests compare with. It is not ours to ship, so it lies beside the checkout."""

import os
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"


def reference(name):
    path = FOLDER / name
    if not path.exists():
        pytest.skip(f"the reference file {name} is not beside the checkout")
    return path


def generated(name):
    """A file or folder of what Mojang's data generator writes for 1.21.4."""
    if not (folder := os.environ.get("MINEBRAIN_MCDATA")):
        pytest.skip("MINEBRAIN_MCDATA does not name a folder of Mojang's generated data")
    return Path(folder) / name
