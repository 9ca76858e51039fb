import pytest

from commute.model.effects import Prompt
from commute.model.errors import CommuteError
from commute.speech import voice as module
from commute.speech.voice import Voice
from commute.store.settings import Speech
from lm.spoken import SpokenForms

RATE = 16_000
PROMPT = Prompt("Playing", "Playing {} by {}", ("End of the Road - Remastered", "Boyz II Men"))


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "shared_cache", lambda: tmp_path / "cache")


def voice(**settings):
    return Voice(Speech(**settings), ["Playing"], SpokenForms())


def test_names_are_said_as_people_say_them(monkeypatch):
    speaker = voice()
    monkeypatch.setattr(speaker, "read", lambda text, rate: text)
    assert speaker.say(PROMPT, RATE).replace("boyz", "boys") in (
        "Playing end of the road by boys two men",
        "Playing end of the road by boys to men",
    )


def test_the_light_voice_says_fixed_prompts_with_no_model_at_hand(tmp_path):
    voice(model="light").prepare()
    offline = voice(model="light", models=tmp_path)
    speech = offline.say(PROMPT, RATE)
    assert 0.2 < len(speech) / RATE < 1.5 and abs(speech).max() > 0.5
    with pytest.raises(CommuteError, match=r"speech\.models"):
        offline.read("Anything else", RATE)
