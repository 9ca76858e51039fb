import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.apps.messages.reported import direct
from commute.apps.messages.writing import punctuated


@pytest.mark.parametrize(
    ("heard", "written"),
    [
        ("i'll be there at 730", "I'll be there at 7:30."),
        ("see you at 7 30 on friday", "See you at 7:30 on Friday."),
        ("make it seven forty five", "Make it 7:45."),
        ("it lands 1015pm", "It lands 10:15pm."),
        ("meet at 9.15 tomorrow", "Meet at 9:15 tomorrow."),
        ("it lands 10.05pm", "It lands 10:05pm."),
        ("it weighs about 2.30", "It weighs about 2.30."),
        ("they sell at £5.50 or £7 30", "They sell at £5.50 or £7 30."),
        ("up by 1.25% or by 130%", "Up by 1.25% or by 130%."),
        ("ring me at 215-0130", "Ring me at 215-0130."),
        ("1130 works", "11:30 works."),
        ("I'm in room 730", "I'm in room 730."),
        ("it sold for 150", "It sold for 150."),
        ("about 130 miles to go", "About 130 miles to go."),
        ("we're at 215 Mill Road", "We're at 215 Mill Road."),
        ("ring me at 555 0130", "Ring me at 555 0130."),
        ("it was two fifty", "It was two fifty."),
        ("no I can't", "No, I can't."),
        ("no one is home", "No one is home."),
        ("no milk please", "No milk please."),
        ("ok thanks see you there", "OK, thanks, see you there."),
        ("are you home", "Are you home?"),
        ("is the shop open", "Is the shop open?"),
        ("sorry what time does it start", "Sorry, what time does it start?"),
        ("which train are you on", "Which train are you on?"),
        ("we're out of rice can you get some", "We're out of rice, can you get some?"),
        ("not today how about monday", "Not today, how about Monday?"),
        ("what a shame", "What a shame."),
        ("when you get home feed the cat", "When you get home feed the cat."),
        ("have a good day", "Have a good day."),
        ("do the dishes", "Do the dishes."),
        ("don't wait", "Don't wait."),
        ("will be late", "Will be late."),
        ("so do I", "So do I."),
        ("I know where you are", "I know where you are."),
        ("if I can you can", "If I can you can."),
    ],
)
def test_dictation_is_written_as_a_person_would(heard, written):
    assert punctuated(heard) == written


WORDS = "yes no ok sorry i can you not at by 7 30 730 0123 pm what is the miles well thanks"


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=12).map(" ".join))
def test_no_letter_or_digit_is_changed(heard):
    assert re.sub(r"\W", "", punctuated(heard).lower()) == heard.replace(" ", "")


@pytest.mark.parametrize(
    ("verb", "said", "texts"),
    [
        ("tell", "to call me", ["Call me"]),
        ("tell", "not to wait", ["Don't wait"]),
        ("tell", "I love her", ["I love her", "I love you"]),
        ("tell", "I'll call her sister", ["I'll call her sister"]),
        ("ask", "if she is home", ["Are you home?"]),
        ("ask", "if he isn't well", ["Aren't you well?"]),
        ("ask", "what time he finishes", ["What time do you finish?"]),
        ("ask", "where she parked", ["Can you tell me where you parked?"]),
        ("ask", "whether we need milk", ["Can you tell me whether we need milk?"]),
        ("", "to be fair I love her", ["to be fair I love her"]),
    ],
)
def test_reported_speech_is_made_direct(verb, said, texts):
    assert direct(verb, said) == texts
