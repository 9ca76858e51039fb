import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lm.spoken import SpokenForms, bare

forms = SpokenForms()


def said(written, forms=forms):
    return [" ".join(reading) for reading in forms.readings(written)]


@pytest.mark.parametrize(
    ("written", "likeliest", "others"),
    [
        ("blink-182", "blink one eighty two", "blink one hundred eighty two|blink one eight two"),
        ("1999", "nineteen ninety nine", ""),
        ("1905", "nineteen oh five", ""),
        ("2005", "two thousand five", "two thousand and five|twenty oh five"),
        ("10,000 Maniacs", "ten thousand maniacs", ""),
        ("007", "oh oh seven", "zero zero seven"),
        ("80's", "eighties", ""),
        ("1980s rock", "nineteen eighties rock", "eighties rock"),
        ("2010s", "twenty tens", ""),
        ("21st Century", "twenty first century", ""),
        ("2Pac", "two pac", ""),
        ("24K Magic", "twenty four k magic", ""),
        ("50%", "fifty percent", ""),
        ("2.0", "two point oh", ""),
        ("$20", "twenty dollars", ""),
        ("£1.50", "one pound fifty", ""),
        ("7:00", "seven", "seven o'clock"),
        ("9.05pm", "nine oh five p m", "nine point oh five p m"),
        ("-5°", "minus five degrees", ""),
        ("Mambo No. 5", "mambo number five", ""),
        ("deadmau5", "deadmau five", "deadmaus"),
        ("Chicago II", "chicago two", ""),
        ("Boyz II Men", "boyz two men", ""),
        ("Henry VIII", "henry eight", "henry the eighth"),
        ("Heartless, Pt. I", "heartless part one", ""),
        ("Lil Nas X", "lil nas x", ""),
        ("M.I.A.", "m i ay", "mia"),
        ("m i a", "m i ay", ""),
        ("AC/DC", "ay c d c", ""),
        ("INXS", "inxs", "i n x s"),
        ("RAC", "rac", "r ay c"),
        ("bts", "b t s", ""),
        ("DJ SNAKE", "d j snake", ""),
        ("OneRepublic", "onerepublic", "one republic"),
        ("R&B", "r and b", "r n b"),
        ("Florence + the Machine", "florence and the machine", ""),
        ("Ke$ha", "kesha", ""),
        ("A$AP Rocky", "asap rocky", ""),
        ("Ty Dolla $ign", "ty dolla sign", ""),
        ("P!nk", "pink", ""),
        ("Panic! at the Disco", "panic at the disco", ""),
        ("Ce\u0301line Dion", "celine dion", ""),
        ("Кино", "kino", ""),
        ("÷", "divide", ""),
        ("?", "question mark", ""),
        ("Don’t Stop Believin’", "don't stop believin", "don't stop believing"),
        ("Mr. Brightside", "mister brightside", ""),
        ("Dr. Dre", "doctor dre", ""),
        ("St. Vincent", "saint vincent", ""),
        ("Exile on Main St.", "exile on main street", ""),
        ("Hits, Vol. 2", "hits volume two", ""),
        ("Us vs. Them", "us versus them", ""),
        ("Little Feat", "little feat", ""),
        ("(I Can't Get No) Satisfaction", "satisfaction", "i can't get no satisfaction"),
        ("Escape (The Song) - 2009 Remaster", "escape", "escape the song"),
        ("Umbrella (feat. Jay-Z)", "umbrella", "umbrella featuring jay z"),
        ("Rihanna feat. Drake", "rihanna", "rihanna featuring drake"),
    ],
)
def test_readings(written, likeliest, others):
    assert said(written)[0] == likeliest
    assert set(filter(None, others.split("|"))) <= set(said(written))


@pytest.mark.parametrize("name", ["I Want You", "Mix", "GRIM REAPER", "Am I a Fool", "Hmm", "Vi"])
def test_ordinary_words_have_one_reading(name):
    assert said(name) == [name.lower()]


def test_a_sentence_keeps_every_word():
    words = forms.words("Play Help! (live) - by the Beatles, 1965.")
    assert " ".join(words) == "play help live by the beatles nineteen sixty five"
    assert len(forms.words("six 6 " * 2000)) == 4000


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Help! - Live (1965)", "Help!"),
        ("Help! [Mono (2009 - Remaster)] Again", "Help! Again"),
        ("Ob-La-Di", "Ob-La-Di"),
        ("Cut (Short", "Cut"),
        ("(Untitled)", "(Untitled)"),
        ("Smile :)", "Smile :)"),
    ],
)
def test_bare(title, expected):
    assert bare(title) == expected


@given(st.text() | st.text("AIVXaistn 0129.,'$!&#-()/é"))
def test_any_name_has_a_few_distinct_readings_in_plain_words(name):
    readings = forms.readings(name)
    assert len(set(readings)) == len(readings) <= 6
    assert all(readings)
    assert all(re.fullmatch("[a-z]+('[a-z]+)*", word) for words in readings for word in words)
    if bare(name) == name and forms.words(name):
        assert forms.words(name) == readings[0]


def test_many_numbers_do_not_multiply():
    assert len(forms.readings("182 " * 100 + "9" * 5000)) == 6


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_users_forms_come_first_wherever_the_name_is(tmp_path, encoding):
    lines = (
        "# Written = spoken\r\n\r\n!!! = chk chk chk\r\nSigur Rós=Sigger Rose, see your ross\r\n"
    )
    (tmp_path / "forms").write_bytes((lines + "#1 Dads = top dads").encode(encoding))
    own = SpokenForms(tmp_path / "forms")
    assert said("!!!", own) == ["chk chk chk"]
    assert said("SIGUR RÓS", own) == ["sigger rose", "see your ross", "sigur ros"]
    assert said("#1 Dads", own)[0] == "top dads"
    assert own.words("Play Sigur Ros, please") == ("play", "sigger", "rose", "please")


@pytest.mark.parametrize("line", ["Sade", "Sade =", "= shah day", "Sade = ?"])
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "forms").write_text(f"U2 = you too\n{line}\n")
    with pytest.raises(ValueError, match=r"forms, line 2: expected 'Written = spoken'"):
        SpokenForms(tmp_path / "forms")


def test_the_users_file_need_not_exist(tmp_path):
    assert said("U2", SpokenForms(tmp_path / "absent")) == ["u two"]
