import numpy as np
import pytest

from commute.model.context import Context
from commute.model.result import Result
from commute.runtime.conditions import Conditions, Treatment
from commute.speech.decoding import read_audio

SOUND = np.sin(np.arange(8000, dtype=np.float32) / 10) / 2


def echo(request, context):
    heard = request if isinstance(request, str) else "spoken"
    return Result(heard, "yes" if heard == "yes" else "play", "act", answer=context.replies)


@pytest.mark.parametrize(("said", "heard"), [("play x", "scripted"), ("yes", "yes"), ("", "")])
def test_a_script_stands_in_for_requests_only(said, heard):
    conditions = Conditions(echo)
    conditions.treatment = Treatment("dictation", "scripted")
    result = conditions.ask(said, Context())
    assert (result.heard, result.answer) == (heard, "dictation")


def test_a_turns_sound_is_kept_where_the_study_says_for_its_owner_alone(tmp_path):
    conditions = Conditions(echo)
    conditions.treatment = Treatment(clip=tmp_path / "turn.wav")
    assert conditions.ask(SOUND, Context()).heard == "spoken"
    assert read_audio(tmp_path / "turn.wav") == pytest.approx(SOUND, abs=1e-4)
    assert (tmp_path / "turn.wav").stat().st_mode & 0o077 == 0
