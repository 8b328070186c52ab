"""Portals in the simulator, by primitives alone."""

import pytest

from minebrain.world import Equip, Pos, Use, Wait, Walk
from minebrain.world.portals import PortalFrame
from tests.portals.scene import FRAME, PortalScene


def strike(scene, at):
    scene.stage.give("flint_and_steel")
    scene.body.do(Equip("flint_and_steel"))
    scene.body.do(Use(at))


@pytest.mark.parametrize(
    ("width", "height", "lights"), [(2, 3, True), (21, 21, True), (1, 3, False), (2, 2, False), (22, 3, False)]
)
def test_a_frame_lights_from_two_by_three_to_twenty_one_square(width, height, lights):
    scene = PortalScene()
    frame = scene.frame(PortalFrame(Pos(0, 65, 2), "x", width, height), lit=False)
    strike(scene, frame.corner)
    assert scene.is_lit(frame) == lights


def test_it_needs_no_corners_and_goes_out_when_a_side_is_broken():
    scene = PortalScene()
    frame = scene.frame(PortalFrame(Pos(0, 65, 2), "x"), lit=False)
    strike(scene, frame.corner)
    for at in frame.corners:
        scene.level("overworld").break_block(at)
    assert scene.is_lit(frame)
    scene.level("overworld").break_block(frame.rim[-1])
    assert {scene.block(*at) for at in frame.inside} == {"air"}


def test_four_seconds_in_it_lead_to_an_eighth_of_the_coordinates_and_the_far_end_leads_back():
    scene = PortalScene()
    frame = scene.frame(PortalFrame(Pos(800, 65, -400), "x"))
    scene.teleport(frame.corner)
    scene.body.do(Wait(79))
    assert scene.dimension == "overworld"
    scene.body.do(Wait(2))
    end = Pos(*scene.position)
    assert (scene.dimension, end, scene.block(*end)) == ("the_nether", (100, 64, -50), "nether_portal")
    scene.body.do(Wait(200))
    assert scene.dimension == "the_nether"  # not before it has stepped out
    for primitive in (Walk((end.offset(z=1),)), Wait(12), Walk((end,)), Wait(85)):
        scene.body.do(primitive)
    assert scene.dimension == "overworld" and scene.position in frame.inside


@pytest.mark.parametrize(("x", "shared"), [(120, True), (160, False)])
def test_portals_within_sixteen_blocks_of_the_nether_share_their_far_end(x, shared):
    scene, ends = PortalScene(), []
    for frame in (FRAME, PortalFrame(Pos(x, 65, 0), "z")):
        scene.stage.teleport(frame.cell(0, -1, 2), "overworld")
        scene.frame(frame)
        scene.body.do(Wait(12))
        scene.teleport(frame.corner)
        scene.body.do(Wait(85))
        ends.append(scene.position)
    assert (ends[0] == ends[1]) == shared
