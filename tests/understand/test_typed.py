import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute import Assistant
from commute.model.context import Context
from commute.model.errors import CommuteError
from commute.understand.commands import Commands


def rows(result):
    return [(choice.kind, choice.name) for choice in result.choices]


@pytest.mark.parametrize(
    ("text", "kind", "name"),
    [
        ("play rock the casbah by the clash", "track", "Rock the Casbah"),
        ("play nirvana", "artist", "Nirvana"),
        ("play the song nirvana", "track", "Nirvana"),
        ("credence clearwater revival", "artist", "Creedence Clearwater Revival"),
        ("tupac", "artist", "2Pac"),
        ("blink one eighty two", "artist", "blink-182"),
        ("celine dion", "artist", "Céline Dion"),
        ("m i a", "artist", "M.I.A."),
        ("pink", "artist", "P!nk"),
        ("boys to men", "artist", "Boyz II Men"),
        ("chicago two", "album", "Chicago II"),
        ("phil collins", "artist", "Phil Collins"),
        (
            "play me and julio down by the schoolyard",
            "track",
            "Me and Julio Down by the Schoolyard",
        ),
        ("sarah, in the arms of an angel", "track", "Angel"),
        ("all rise from blues", "track", "All Rise"),
        (
            "legally blonde soundtrack",
            "album",
            "Legally Blonde (Original Motion Picture Soundtrack)",
        ),
        ("boyz ii men, hard to say goodbye", "track", "It's So Hard to Say Goodbye to Yesterday"),
        ("play thank you", "track", "Thank You"),
        ("put on some grunge", "genre", "Grunge"),
        ("play some eighties rock", "genre", "1980s Rock"),
        ("music from the nineties", "playlist", "1990s"),
        ("songs from 1975", "playlist", "1975"),
        ("play my road trip playlist", "playlist", "Road Trip"),
        ("kindly fire up lithium if it's no bother", "track", "Lithium"),
        ("play lithium from the beginning", "track", "Lithium"),
        ("why don't you play nirvana", "artist", "Nirvana"),
        ("play creep, no wait, play lithium", "track", "Lithium"),
        ("play some rock from the eighties", "genre", "1980s Rock"),
    ],
)
def test_finds(assistant, text, kind, name):
    result = assistant.ask(text)
    assert rows(result)[0] == (kind, name)
    assert result.intent == "play" and result.decision != "reject"


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        ("pause", "pause", {}),
        ("Stop the music, please.", "pause", {}),
        ("play", "resume", {}),
        ("play some music", "play", {"shuffle": True}),
        ("music please", "play", {"shuffle": True}),
        ("it's awfully loud back here", "volume", {"step": -1}),
        ("I'm fed up with this tune, skip to the next", "next", {}),
        ("play the next song", "next", {}),
        ("previous track", "previous", {}),
        ("could you turn it up a bit", "volume", {"step": 1}),
        ("volume fifty", "volume", {"level": 50}),
        ("set the volume to 52", "volume", {"level": 52}),
        ("volume fifteen", "volume", {"level": 15}),
        ("full volume", "volume", {"level": 100}),
        ("rewind", "seek", {"seconds": -30}),
        ("rewind twenty five seconds", "seek", {"seconds": -25}),
        ("skip forward 2 minutes", "seek", {"seconds": 120}),
        ("go forward half a minute", "seek", {"seconds": 30}),
        ("stop playing nirvana", "pause", {}),
        ("unmute", "volume", {"mute": False}),
        ("shuffle on", "shuffle", {"on": True}),
        ("shuffle off", "shuffle", {"on": False}),
        ("what's playing?", "whats_playing", {}),
        ("what can I say", "help", {}),
        ("the second one", "select", {"row": 2}),
        ("yes", "yes", {}),
        ("no", "no", {}),
        ("never mind", "cancel", {}),
    ],
)
def test_obeys(assistant, text, intent, slots):
    result = assistant.ask(text)
    assert (result.intent, result.decision, result.slots) == (intent, "act", slots)


def test_every_phrasing_of_every_command_means_that_command(assistant):
    commands, misread = Commands(), []
    for document in commands.documents():
        meaning = commands.meaning(document, [])
        for text in document.fields["name"][: 1 if "level" in meaning.slots else None]:
            result = assistant.ask(text)
            if (result.intent, result.slots, result.choices) != (meaning.intent, meaning.slots, ()):
                misread.append(text)
    assert not misread


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("play purple elephant parade by the wobbling lanterns", "play"),
        ("play zanzibar moonrise by nirvana", "play"),
        ("play hey jude by metallica", "play"),
        ("please don't play any radiohead", "play"),
        ("what's the weather going to be tomorrow", "none"),
        ("did you remember to lock the back door", "none"),
        ("", "none"),
        ("?!", "none"),
    ],
)
def test_rejects(assistant, text, intent):
    result = assistant.ask(text)
    assert (result.intent, result.decision) == (intent, "reject")


def test_shuffled_is_a_slot(assistant):
    result = assistant.ask("radiohead shuffled")
    assert (rows(result)[0], result.slots) == (("artist", "Radiohead"), {"shuffle": True})
    assert result.decision == "act"


@pytest.mark.parametrize("text", ["queue up lithium", "play lithium next"])
def test_queueing_is_a_slot(assistant, text):
    result = assistant.ask(text)
    assert (rows(result)[0], result.slots) == (("track", "Lithium"), {"queue": True})


@pytest.mark.parametrize(
    ("text", "name"), [("play some eighties music", "1980s"), ("play celine", "Céline Dion")]
)
def test_a_decade_or_a_rare_part_of_a_name_is_enough(assistant, text, name):
    result = assistant.ask(text)
    assert (result.decision, result.choices[0].name) == ("act", name)


def test_after_play_a_command_is_a_songs_name(fresh, tmp_path):
    (tmp_path / "new.csv").write_text("title,artist\nStop,Glass Otters\n")
    fresh.library.add([tmp_path / "new.csv"])
    fresh.refresh()
    assert rows(fresh.ask("play stop"))[0] == ("track", "Stop")
    assert fresh.ask("please stop").intent == "pause"


def test_solo_work_is_above_a_duet(assistant):
    result = assistant.ask("phil collins")
    queue = [track.title for track in assistant.library.tracks(result.choices[0].key)]
    assert queue[0] != "Easy Lover" and "In the Air Tonight" in queue


def test_versions_share_a_row_and_can_be_asked_for(assistant):
    def played(result):
        return assistant.library.tracks(result.choices[0].key, result.choices[0].version)[0].title

    studio = assistant.ask("play come as you are")
    assert sum(name.startswith("Come as You Are") for _, name in rows(studio)) == 1
    assert played(studio) == "Come as You Are"
    assert played(assistant.ask("play come as you are live")) == "Come as You Are - Live"


def test_a_single_is_one_row_but_a_title_track_and_its_album_are_two(assistant):
    assert ("album", "Nirvana") not in rows(assistant.ask("nirvana by sam smith"))
    both = {("track", "Yellow Submarine"), ("album", "Yellow Submarine")}
    assert set(rows(assistant.ask("yellow submarine"))[:2]) == both


def test_only_the_words_said_are_marked(assistant):
    result = assistant.ask("hard to say goodbye by boys to men")
    assert result.choices[0].matched >= {"Hard", "Say", "Goodbye", "Boyz", "II", "Men"}
    assert not result.choices[0].matched & {"It's", "Yesterday"}
    others = assistant.ask("play yellow submarine").choices[2:]
    assert not any(choice.matched - {"Yellow", "Submarine"} for choice in others)


def test_a_row_on_the_screen_wins_a_tie(assistant):
    first, second = assistant.ask("play dreams").choices[:2]
    assert first.name == second.name
    assert assistant.ask("play dreams", Context(shown=(second,))).choices[0].key == second.key


@pytest.mark.parametrize(("row", "outcomes"), [(1, ["chosen"]), (0, ["played", "cancelled"])])
def test_a_choice_or_a_cancel_counts_next_time(fresh, row, outcomes):
    before = fresh.ask("play dreams").choices
    for outcome in outcomes:
        fresh.library.record(before[row].key, outcome)
    assert fresh.ask("play dreams").choices[0].key == before[1].key


def test_a_habit_does_not_override_what_was_asked(fresh):
    favourite = fresh.ask("hello by adele").choices[0]
    for _ in range(200):
        fresh.library.record(favourite.key, "chosen")
    assert fresh.ask("hello by lionel richie").choices[0].artist == "Lionel Richie"


def test_the_users_own_spoken_form_is_found(fresh):
    fresh.home.spoken_forms.write_text("Creedence Clearwater Revival = the swamp band\n")
    assert rows(fresh.ask("play the swamp band"))[0] == ("artist", "Creedence Clearwater Revival")


@pytest.mark.parametrize("file", ["postings.npy", "requests.arpa", "manifest.json"])
def test_a_damaged_index_is_rebuilt(fresh, file):
    fresh.refresh()
    (damaged,) = fresh.home.cache.glob(f"music/corpus-*/{file}")
    damaged.unlink()
    damaged.write_bytes(b"junk")
    assert rows(Assistant(fresh.home.root).ask("play lithium"))[0] == ("track", "Lithium")


def test_an_empty_library_still_takes_commands(tmp_path):
    empty = Assistant(tmp_path)
    assert empty.ask("pause").intent == "pause"
    assert (empty.ask("play lithium").decision, empty.ask("play lithium").choices) == ("reject", ())


@pytest.mark.parametrize("text", ["la " * 81, "a" * 1001, "9" * 400])
def test_an_overlong_request_is_refused(assistant, text):
    with pytest.raises(CommuteError, match="A request can have"):
        assistant.ask(text)


@pytest.mark.filterwarnings("error")
@given(st.text(max_size=12) | st.text("abcdefghijklmnopqrstuvwxyz ", max_size=150))
def test_any_text_gives_at_most_four_ranked_probabilities(assistant, text):
    probabilities = [choice.probability for choice in assistant.ask(text).choices]
    assert len(probabilities) <= 4 and sum(probabilities) <= 1 + 1e-9
    assert (
        probabilities == sorted(probabilities, reverse=True) and min(probabilities, default=0) >= 0
    )
