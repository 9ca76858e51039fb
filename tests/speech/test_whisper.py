"""The light model, on synthetic speech."""

import re

import huggingface_hub
import numpy as np
import pytest

from commute.model.audio import SAMPLE_RATE
from commute.model.errors import CommuteError
from commute.speech.whisper import hearing, recogniser
from commute.speech.whisper.convert import Checkpoint
from commute.speech.whisper.engine import Session, encode_whole_window
from commute.speech.whisper.recogniser import MODELS, Whisper
from tests.cabin import spoken

TEXT = "play the long and winding road"
WORDINGS = [TEXT, "play the long and windy road", "play the wrong and winding road", "play"]


@pytest.fixture(scope="module")
def whisper():
    return Whisper.load("light")


@pytest.fixture(scope="module")
def clip():
    return np.pad(spoken(TEXT), SAMPLE_RATE // 4)


def test_both_searches_hear_it_and_give_wordings_that_differ(whisper, clip):
    heard = whisper.hear(clip)
    assert heard.no_speech < 0.3
    for hypotheses in (heard.hypotheses, heard.more_hypotheses()):
        texts = [text.lower() for text, _ in hypotheses]
        assert texts[0] == TEXT and len(set(texts)) == len(texts)


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("it is two point five miles away", r"2\.5 miles"),
        ("I have twenty percent left", "20% left"),
        ("it costs twelve dollars ninety nine", r"\$12\.99"),
        ("the train leaves at nine forty five", "9[:.]45"),
    ],
)
def test_a_number_keeps_its_signs(whisper, said, written):
    heard = whisper.hear(np.pad(spoken(said), SAMPLE_RATE // 4))
    text, score = next((text, s) for text, s in heard.hypotheses if re.search(written, text))
    assert heard.score([text]) == pytest.approx([score], abs=0.5)


def test_there_is_no_punctuation_outside_numbers(whisper):
    heard = whisper.hear(np.pad(spoken("Room 12. Or is it 14, Anna?"), SAMPLE_RATE // 4))
    texts = [text for text, _ in (*heard.hypotheses, *heard.more_hypotheses())]
    assert texts and not any(re.search(r"[.,:?-](?!\d)|\D[.,:]", text) for text in texts)
    punctuated, bare = heard.score(["Gate 3. Or 9, Bob?", "Gate 3 Or 9 Bob"])
    assert punctuated == bare


def test_loudness_makes_no_difference(whisper, clip):
    loud, faint = (whisper.hear(clip * gain).score([TEXT]) for gain in (1, 0.01))
    assert faint == pytest.approx(loud, abs=0.3)


def test_wordings_score_in_one_tree_as_they_do_alone(whisper, clip):
    together = whisper.hear(clip).score(WORDINGS)
    alone = [whisper.hear(clip).score([text])[0] for text in WORDINGS]
    assert together == pytest.approx(alone, abs=1)  # rounding to 8 bits differs with the batch
    assert np.argmax(together) == 0


def test_prejudice_is_the_same_for_any_clip(whisper, clip):
    texts = ["thank you", "quiver aspic"]
    one, other = (whisper.hear(audio).prejudice(texts) for audio in (clip, clip[::-1]))
    assert one == pytest.approx(other) and one[0] > one[1]


def test_cached_silence_stands_in_for_the_whole_window(whisper, clip, tmp_path, monkeypatch):
    cached = whisper.hear(clip).score([TEXT])
    published = MODELS["light"].fetch("model.safetensors").parent
    whole = Session(Checkpoint(published).write_encoder(tmp_path))
    monkeypatch.setattr(recogniser, "encode", lambda _, audio: encode_whole_window(whole, audio))
    assert cached == pytest.approx(whisper.hear(clip).score([TEXT]), abs=0.7)


def test_a_loop_stops_at_a_bound_set_by_the_clips_length(whisper, monkeypatch):
    clip = spoken("six " * 12)
    assert whisper.hear(clip).hypotheses
    monkeypatch.setattr(hearing, "TOKENS_PER_SECOND", 0.3)
    bound = 4 + round(0.3 * len(clip) / SAMPLE_RATE)
    assert 0 < max(len(text.split()) for text, _ in whisper.hear(clip).more_hypotheses()) <= bound


def test_once_converted_it_needs_no_hub(whisper, clip, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", None)
    assert Whisper.load("light").hear(clip).hypotheses[0][0].lower() == TEXT


def test_a_models_folder_that_lacks_the_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with pytest.raises(CommuteError, match=r"lacks .*openai/whisper-base\.en/config\.json"):
        Whisper.load("light", tmp_path)
