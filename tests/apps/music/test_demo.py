import av
import numpy as np

from commute.apps.music import demo
from commute.apps.music.library import Library
from commute.store.database import Database


def test_each_song_is_known_by_its_tune(demo_home):
    library = Library(Database(demo_home.database))
    tracks = [library.tracks(item.key)[0] for item in library.items() if item.kind == "track"]
    assert len(tracks) > 300
    for track in tracks:
        with av.open(track.path) as file:
            frame = next(file.decode(audio=0))
        quarter_second = frame.to_ndarray()[0, -frame.rate // 4 :]
        assert demo.identify(quarter_second, frame.rate) == (track.title, track.artist)


def test_pitches_name_songs_and_silence_names_none():
    tone = np.sin(2 * np.pi * demo.pitch_hz("Creep", "Radiohead") * np.arange(12_000) / 48_000)
    assert demo.identify(tone, 48_000) == ("Creep", "Radiohead")
    assert demo.identify(0 * tone, 48_000) is None


def test_installing_again_changes_nothing(demo_home):
    library = Library(Database(demo_home.database))
    revision = library.revision
    demo.install(demo_home)
    assert library.revision == revision
