"""Reference data that tests compare with. It is not ours to ship, so it lies beside the checkout."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"


def reference(name):
    path = FOLDER / name
    if not path.exists():
        pytest.skip(f"the reference file {name} is not beside the checkout")
    return path
