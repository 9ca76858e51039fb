import os
import shutil
from dataclasses import replace

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.devices.player import Playback, Player
from commute.devices.playlist import Playable, Playlist
from commute.devices.sound import RATE
from commute.model.events import FaultChanged, Noticed
from tests.virtual_audio import pitch, wait_for


def track(path, samples, rate=RATE, codec="flac"):
    path.parent.mkdir(exist_ok=True)
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec, rate, layout="stereo")
        pcm = np.repeat(np.round(samples * 32768).astype(np.int16), 2)[None]
        frame = av.AudioFrame.from_ndarray(pcm, "s16", "stereo")
        frame.sample_rate = rate
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return Playable(path.name, path.stem, "", "", str(path), len(samples) / rate)


def ramp(seconds):
    """Never zero, and each sample tells where it is."""
    return np.linspace(0.1, 0.9, round(seconds * RATE))


class Rig:
    def __init__(self):
        self.events = []
        self.player = Player(self.events.append)

    def load(self, *tracks, **changes):
        self.player.load(Playback(replace(Playlist().of(tracks, False), **changes)))

    def play(self, seconds=60):
        """Read as a speaker would: no faster than the files are decoded."""
        blocks = []
        while len(blocks) < seconds * 50:
            wait_for(self._decoded)
            if (block := self.player.read()) is None:
                break
            blocks.append(block[:, 0])
        return np.trim_zeros(np.concatenate(blocks), "b")

    def _decoded(self):
        decks = filter(None, (self.player._deck, self.player._next_deck))
        return all(d.stranded or d._chunks.full() or not d._decoder.is_alive() for d in decks)


@pytest.fixture
def rig():
    rig = Rig()
    yield rig
    rig.player.close()


def test_tracks_follow_each_other_without_a_gap(rig, tmp_path):
    whole = ramp(0.9)
    parts = np.split(whole, [10_001, 30_003])
    rig.load(*(track(tmp_path / f"{n}.flac", part) for n, part in enumerate(parts)))
    assert rig.play() == pytest.approx(whole, abs=1e-4)
    assert (rig.events[-1].index, rig.events[-1].playing.paused) == (0, True)


@pytest.mark.parametrize(
    ("name", "codec", "rate"),
    [("a.mp3", "mp3", 44_100), ("a.opus", "libopus", 48_000), ("a.m4a", "aac", 22_050)],
)
def test_seeking_in_lossy_formats_at_other_rates(rig, tmp_path, name, codec, rate):
    time = np.arange(rate) / rate
    tones = np.concatenate([0.5 * np.sin(2 * np.pi * hertz * time) for hertz in (300, 500)])
    rig.load(track(tmp_path / name, tones, rate, codec))
    rig.player.seek(1.25)
    played = rig.play()
    assert pitch(played) == pytest.approx(500, abs=3)
    assert len(played) / RATE == pytest.approx(0.75, abs=0.06)


def test_seeking_is_exact_and_replay_gain_applies(rig, tmp_path):
    whole = ramp(1)
    rig.load(replace(track(tmp_path / "a.flac", whole), gain_db=-6.0206))
    rig.player.seek(0.7)
    rig.player.seek(-0.2, relative=True)
    assert rig.play() == pytest.approx(whole[RATE // 2 :] / 2, abs=1e-4)


@pytest.mark.parametrize(("repeat", "levels"), [("one", [1, 1, 1, 1]), ("all", [1, 2, 1, 2])])
def test_repeat(rig, tmp_path, repeat, levels):
    rig.load(*(track(tmp_path / f"{n}.flac", np.full(RATE // 10, n / 4)) for n in (1, 2)))
    rig.player.set_repeat(repeat)
    assert list(rig.play(0.4)[:: RATE // 10] * 4) == levels


def test_a_bad_file_is_mentioned_and_skipped_and_a_bad_queue_stops(rig, tmp_path):
    good = track(tmp_path / "good.flac", ramp(0.1))
    (tmp_path / "bad.mp3").write_text("not music")
    bad = replace(good, title="Bad", path=str(tmp_path / "bad.mp3"))
    rig.load(bad, good)
    assert np.count_nonzero(rig.play()) == RATE // 10
    assert Noticed("Could not play Bad") in rig.events

    rig.load(bad, bad, repeat="all")
    assert not rig.play().any() and rig.player.playback.paused


def test_a_file_whose_name_is_not_text_plays(rig, tmp_path):
    song = track(tmp_path / "a.flac", ramp(0.1))
    renamed = (tmp_path / "a.flac").rename(tmp_path / os.fsdecode(b"caf\xe9: 100%.flac"))
    rig.load(replace(song, path=str(renamed)))
    assert len(rig.play()) == RATE // 10


def test_a_song_waits_for_its_drive(rig, tmp_path):
    song = track(tmp_path / "drive" / "a.flac", ramp(0.1))
    shutil.move(tmp_path / "drive", tmp_path / "pocket")
    rig.load(song)
    assert not rig.play(0.1).any()
    assert rig.events[-1] == FaultChanged("track", "Waiting for this song's drive")
    shutil.move(tmp_path / "pocket", tmp_path / "drive")
    wait_for(lambda: rig.player.read().any())
    assert rig.events[-1] == FaultChanged("track", "")


@given(st.integers(1, 30), st.integers(0, 29))
def test_shuffling_keeps_the_current_track_and_loses_none(count, index):
    plain = replace(Playlist().of(tuple(range(count)), False), index=index % count)
    shuffled = plain.shuffled(True)
    assert shuffled.current == plain.current
    assert sorted(shuffled.ahead()) == list(plain.tracks)
    assert shuffled.shuffled(False) == plain


@given(st.integers(1, 9), st.integers(0, 8), st.booleans())
def test_what_is_queued_comes_next_whether_or_not_the_order_is_shuffled(count, index, shuffle):
    before = replace(Playlist().of(tuple(range(count)), shuffle), index=index % count)
    after = before.with_next(Playlist().of(("a", "b"), False))
    assert after.ahead() == [before.current, "a", "b", *before.ahead()[1:]]
    assert after.shuffled(False).ahead()[:3] == [before.current, "a", "b"]


@pytest.mark.parametrize(("taken_back", "levels"), [(False, [1, 3, 2]), (True, [1, 2])])
def test_queueing_and_taking_it_back_leave_the_song_playing(rig, tmp_path, taken_back, levels):
    *songs, extra = (track(tmp_path / f"{n}.flac", np.full(RATE // 5, n / 4)) for n in (1, 2, 3))
    rig.load(*songs)
    before = rig.player.playback
    rig.player.play_next(Playlist().of((extra,), False))
    start = rig.play(0.1)
    if taken_back:
        rig.player.restore(before)
    assert list(np.concatenate([start, rig.play()]) * 4) == list(np.repeat(levels, RATE // 5))
