import io
import os
import wave

import numpy as np
import pytest

from commute.apps.music.demo.tunes import strongest_hz
from commute.model.audio import MAX_SECONDS, SAMPLE_RATE
from commute.model.errors import CommuteError
from commute.speech.decoding import read_audio
from tests.sounds import CODECS, write_tone


@pytest.mark.parametrize(
    ("suffix", "rate", "layout"),
    [
        *((suffix, 48_000, "stereo") for suffix in CODECS),
        (".wav", 8000, "mono"),
        (".flac", 44_100, "5.1"),
        (".wav", 96_000, "7.1"),
    ],
)
def test_any_format_keeps_its_pitch_level_and_length(tmp_path, suffix, rate, layout):
    audio = read_audio(write_tone(tmp_path / f"clip{suffix}", 1, rate, layout))
    assert audio.dtype == np.float32
    assert audio.shape == pytest.approx((SAMPLE_RATE,), rel=0.06)
    assert strongest_hz(audio, SAMPLE_RATE) == pytest.approx(440, abs=1)
    assert audio.std() == pytest.approx(0.5 / np.sqrt(2), rel=0.1)


def test_a_file_in_memory_and_a_name_like_a_url(tmp_path, monkeypatch):
    clip = write_tone(tmp_path / "take:1.flac")
    monkeypatch.chdir(tmp_path)
    assert np.array_equal(read_audio(io.BytesIO(clip.read_bytes())), read_audio("take:1.flac"))


def test_a_clip_with_no_samples_is_silence(tmp_path):
    with wave.open(str(tmp_path / "empty.wav"), "wb") as file:
        file.setparams((1, 2, 16_000, 0, "NONE", ""))
    assert len(read_audio(tmp_path / "empty.wav")) == 0


def test_the_limit_on_length(tmp_path):
    assert len(read_audio(write_tone(tmp_path / "at.wav", MAX_SECONDS, 8000, "mono")))
    with pytest.raises(CommuteError, match=f"over {MAX_SECONDS} seconds"):
        read_audio(write_tone(tmp_path / "past.wav", MAX_SECONDS + 1, 8000, "mono"))


@pytest.mark.parametrize("content", [b"", b"words" * 99, b"ffconcat version 1.0\nfile other.wav\n"])
def test_what_is_not_audio_is_refused(tmp_path, content):
    write_tone(tmp_path / "other.wav")
    (tmp_path / "clip").write_bytes(content)
    for source in (tmp_path / "clip", io.BytesIO(content)):
        with pytest.raises(CommuteError, match="not audio"):
            read_audio(source)


def test_an_absent_file_is_named(tmp_path):
    with pytest.raises(CommuteError, match=r"absent\.wav: no such file"):
        read_audio(tmp_path / "absent.wav")


def test_a_pipe_is_refused_and_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "clip.wav")
    with pytest.raises(CommuteError, match="it is a pipe"):
        read_audio(tmp_path / "clip.wav")
