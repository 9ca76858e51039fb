import pytest
from pytest import approx

from simulator.course import Sign
from simulator.drive import Sight
from simulator.protocol import Driving
from simulator.worlds import Pose
from ui.road.calibrating import questions
from ui.road.scenery import Camera, billboards

REST = {"0 axis 0": 100, "0 axis 1": 32767, "0 axis 2": 32767}


@pytest.fixture
def calibration():
    """Of a wheel that is off centre, with pedals that count down. Two answers are mistakes."""
    axes = dict(REST)
    asking = questions(axes, 900)
    next(asking)
    asking.send("enter")
    for axis, value in (0, 32767), (0, 32767), (0, -32768), (1, 32000), (1, -32768), (2, 0):
        axes.update(REST | {f"0 axis {axis}": value})
        asking.send("enter")
    with pytest.raises(StopIteration) as done:
        for name in "0 button 4", "0 button 4", "x", "0 button 1", *["enter"] * 3, "0 hat 0 up":
            asking.send(name)
    return done.value.value


def test_calibration_learns_each_axis_its_direction_and_the_buttons(calibration):
    assert calibration.controls(REST) == calibration.controls({}) == (0, 0, 0)
    assert calibration.controls({"0 axis 0": -32768, "0 axis 1": -32768}) == (-450, 1, 0)
    half = calibration.controls({"0 axis 0": 16433, "0 axis 2": 16383})
    assert half == approx((225, 0, 0.5), abs=0.02)
    assert calibration.buttons == {
        "0 button 4": "talk",
        "0 button 1": "select",
        "0 hat 0 up": "respond",
    }


def test_a_sign_is_blank_until_it_is_near_and_grows_in_perspective():
    def signs(distance_m):
        boards = billboards(
            Sight(signs=(Sign(100, 1),)), Pose(distance_m), Driving(), Camera(800, 450)
        )
        return [board for board in boards if board.sprite.startswith("sign")]

    far, near = signs(20), signs(60)
    assert [board.sprite for board in (*far, *near)] == ["sign", "sign", "sign 1", "sign 1"]
    assert near[0].size == approx(tuple(2 * length for length in far[0].size))
    assert not signs(101)
