import pytest

from tests.bridge.support import need_node
from tests.server import LocalServer


@pytest.fixture
def lawn():
    """The flat world, with a row of oaks."""
    need_node()
    with LocalServer(flat=True, view_distance=4) as server:
        for x in range(14, 38, 6):
            server.command(f"fill {x - 2} 67 6 {x + 2} 69 10 oak_leaves[persistent=false]")
            server.command(f"fill {x} 64 8 {x} 68 8 oak_log")
        yield server
