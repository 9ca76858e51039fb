from base64 import b64encode

import numpy as np
import pytest

from commute.model.errors import CommuteError
from commute.model.result import Choice, Result
from commute.runtime.requests import parse_request, result_json
from tests.sounds import write_tone


def test_text_a_file_and_inline_audio(tmp_path):
    inline = b64encode(write_tone(tmp_path / "clips" / "a.wav").read_bytes()).decode()
    assert parse_request({"text": "next", "audio": None, "id": 7}, None) == "next"
    from_file = parse_request({"audio": "clips/a.wav", "text": "its transcript"}, tmp_path)
    assert len(from_file) == 3200
    assert np.array_equal(parse_request({"audio_base64": inline}, None), from_file)


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (["next"], "JSON object"),
        ({"said": "next"}, 'needs "text"'),
        ({"text": 5}, "must be a string"),
        ({"audio": "a.wav"}, "Files are not read"),
        ({"audio_base64": "é"}, "not base64"),
    ],
)
def test_bad_requests(request_, message):
    with pytest.raises(CommuteError, match=message):
        parse_request(request_, None)


def test_the_form_of_a_result():
    choice = Choice("key", "track", "Creep", "Radiohead", probability=0.97, scores={"lm": -2.5})
    result = Result("creep", "play", "act", (choice,), elapsed_ms=211.7)
    row = {"kind": "track", "name": "Creep", "artist": "Radiohead", "probability": 0.97}
    assert result_json(result) == {
        "heard": "creep",
        "intent": "play",
        "decision": "act",
        "choices": [row],
        "elapsed_ms": 212,
    }
    assert result_json(result, explain=True)["choices"] == [row | {"scores": {"lm": -2.5}}]
