"""Each scenario runs in the simulator and on a server: the test server, or the one in MINEBRAIN_CONTRACT_SERVER."""

import os
from contextlib import ExitStack, closing

import pytest

from minebrain.node_bridge import ServerWorld
from minebrain.sim import SimWorld
from tests.bridge.support import need_node
from tests.contract.stages import ServerStage, SimStage
from tests.server import LocalServer


@pytest.fixture(scope="package")
def server_stage():
    need_node()
    with ExitStack() as stack:
        theirs = os.environ.get("MINEBRAIN_CONTRACT_SERVER")
        address = theirs or stack.enter_context(LocalServer(flat=True, ops=["minebrain"], view_distance=3)).address
        yield ServerStage(stack.enter_context(closing(ServerWorld(address))), address, ours=not theirs)


@pytest.fixture(params=["sim", pytest.param("server", marks=pytest.mark.server)])
def stage(request):
    if request.param == "sim":
        yield SimStage(SimWorld(flat=True))
        return
    stage = request.getfixturevalue("server_stage")
    stage.reset()
    with stage.visitors:
        yield stage
