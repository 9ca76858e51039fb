from hypothesis import given
from hypothesis import strategies as st

from commute.model.map import MAX_SPAN_M, MIN_SPAN_M, Camera, Drawn, Located, Looked, MapView

TAP, LINE = Drawn(((1, 2, 0),)), Drawn(((1, 2, 0), (1, 3, 1)))
COMMANDS = "zoom_in zoom_out north south east west car overview draw clear show"


def test_the_camera_follows_the_car_until_the_map_is_dragged():
    view = MapView().after(Located(50, 1), moving=False)
    assert view.camera.centre == (50, 1)
    view = view.after(Looked(Camera((51, 1))), moving=False).after(Located(50, 2), moving=False)
    assert view.camera.centre == (51, 1)
    assert view.commanded("car").after(Located(50, 3), moving=True).camera.centre == (50, 3)


def test_while_moving_only_the_last_tap_is_kept():
    view = MapView(ink=(LINE.stroke,))
    assert view.after(LINE, moving=True) == view.after(Looked(Camera((0, 0))), moving=True) == view
    assert view.after(TAP, moving=True).ink == (TAP.stroke,)


@given(st.floats(-90, 90), st.floats(-180, 180), st.lists(st.sampled_from(COMMANDS.split())))
def test_no_commands_take_the_camera_off_the_map(latitude, longitude, commands):
    view = MapView().after(Located(latitude, longitude), moving=False)
    for command in commands * 3:
        view = view.commanded(command)
    assert abs(view.camera.centre[0]) <= 85
    assert abs(view.camera.centre[1]) <= 180
    assert MIN_SPAN_M <= view.camera.span_m <= MAX_SPAN_M
