from commute.model.map import MapView
from commute.model.view import Row, View
from ui.screen.layout import arrange
from ui.screen.scene import Box, Text


def test_a_narrow_row_drops_whole_parts_of_its_subtitle_and_first_what_all_rows_say():
    said = "50 m · restaurant · Mill Lane", "1.2 km · restaurant · 118 Commercial Street"
    rows = tuple(
        Row(target=f"row:{n}", title="Luigi's", subtitle=words, icon="place")
        for n, words in enumerate(said, 1)
    )
    scene = arrange(View("map", map=MapView(), rows=rows), Box(0, 0, 800, 480))
    shown = {shape.words for shape in scene.shapes if isinstance(shape, Text)}
    assert {"50 m · Mill Lane", "1.2 km · restaurant"} <= shown
