import pytest

from commute.apps.music.titles import parse_title


@pytest.mark.parametrize(
    ("note", "versions"),
    [
        (" - 2011 Remaster", ()),
        (" (2009 Stereo Mix)", ()),
        (" - Radio Edit", ()),
        (" - Original Mix", ()),
        (" [Single Version] (Mono)", ()),
        (' - From "Frozen"', ()),
        (" - Live", ("live",)),
        (" - Live at Wembley, London - July 12, 1986", ("live",)),
        (" (En Vivo)", ("live",)),
        (" - Acoustic Version", ("acoustic",)),
        (" - MTV Unplugged", ("acoustic", "unplugged")),
        (" - Tiësto Remix", ("remix", "Tiësto remix")),
        (" (Club Mix)", ("remix", "Club mix")),
        (" (Taylor's Version)", ("Taylor's version",)),
    ],
)
def test_notes_on_a_version(note, versions):
    assert parse_title(f"Song{note}") == ("Song", "", versions)


@pytest.mark.parametrize(
    "title",
    [
        "(I Can't Get No) Satisfaction",
        "Shine On - Part 1",
        "Shine On (Pt. 2)",
        "Shine On (Reprise)",
        "Symphony No. 5 - II. Andante",
        "Killing Me Softly (With His Song)",
        "Heaven (I Want to Live)",
        "Bond (Live and Let Die)",
        "Party (Mix It Up)",
        "Live Forever",
        "(Live)",
    ],
)
def test_what_belongs_to_the_title_is_kept(title):
    assert parse_title(title) == (title, "", ())


@pytest.mark.parametrize(
    ("title", "plain"),
    [
        ("Shine On (Part 2 / Remastered)", "Shine On (Part 2)"),
        ("Shine On - Live - Part 2", "Shine On - Part 2"),
        ("Dreams (Are Made of This) - Remastered", "Dreams (Are Made of This)"),
        ("Dreams (Remastered) (Are Made of This)", "Dreams (Are Made of This)"),
    ],
)
def test_a_part_or_subtitle_beside_a_note_is_kept(title, plain):
    assert parse_title(title).plain == plain


@pytest.mark.parametrize("title", ["Go (feat. Al & Bo)", "Go ft. Al & Bo", "Go [with Al & Bo]"])
def test_guests(title):
    assert parse_title(title) == ("Go", "Al & Bo", ())
