import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.apps.music.grouping import group
from commute.apps.music.grouping.collections import MAX_QUEUE
from commute.apps.music.records import Recording


def test_versions_share_a_row_that_plays_the_studio_one(library):
    library.fill(
        "Layla - Live|Clapton|24 Nights (Deluxe)|Blues|1991|90",
        "Layla - 2011 Remaster|Clapton|Assorted Love Songs|Rock|2011|60",
        "Layla|CLAPTON|Assorted Love Songs|Rock|1970|50",
        "Layla (feat. Duane) - Tiësto Remix|Clapton|||2020|",
    )
    assert library.names("track") == ["Layla"]
    song = library.one("track", "Layla")
    assert song.albums == ("24 Nights", "Assorted Love Songs")
    assert set(song.versions) == {"live", "remix", "Tiësto remix"}
    assert (song.guests, song.genres, song.popularities) == (("Duane",), ("Rock", "Blues"), (90,))
    assert library.queue("track", "Layla") == ["Layla"]
    assert library.queue("track", "Layla", "live") == ["Layla - Live"]
    assert library.queue("track", "Layla", "tiesto remix") == ["Layla (feat. Duane) - Tiësto Remix"]
    assert library.queue("track", "Layla", "demo") == ["Layla"]
    assert {track.key for track in library.tracks(song.key, "live")} == {song.key}


def test_a_plain_title_on_a_live_album_is_the_live_version(library):
    library.fill("Substitute|The Who|Live at Leeds|||90", "Substitute|The Who|Hits|||10")
    key = library.one("track", "Substitute").key
    assert [library.tracks(key, v)[0].album for v in ("", "live")] == ["Hits", "Live at Leeds"]


def test_an_artist_in_a_version(library):
    library.fill("One|U2", "One - Live|U2", "Two|U2")
    assert library.queue("artist", "U2", "live") == ["One - Live"]


def test_different_songs_stay_apart(library):
    library.fill("Go - Part 1|A", "Go - Part 2|A", "Go|A", "Go|B", "?|A", "!|A", "愛|A", "哀|A")
    assert len(library.names("track")) == 8


def test_editions_are_one_album_in_running_order(library):
    library.fill(
        "Two|A|First (Deluxe Edition)|2",
        "One|A|First (Deluxe Edition)|1",
        "Extra|A|First (Deluxe Edition)|3",
        "One|A|First|1",
        "Two|A|First|2",
        "Rare|A|First [Remastered]|9",
        header="title|artist|album|track number",
    )
    assert library.names("album") == ["First"]
    assert library.queue("album", "First") == ["One", "Two", "Extra", "Rare"]


def test_a_single_is_no_album(library):
    library.fill(
        "Levels|Avicii|Levels",
        "Levels - Skrillex Remix|Avicii|Levels (Remixes)",
        "Creep|Radiohead|Pablo Honey",
        "Help!|The Beatles|Help!",
        "Yesterday|The Beatles|Help!",
    )
    assert library.names("album") == ["Help!", "Pablo Honey"]


def test_a_soundtrack_is_shared_and_greatest_hits_are_not(library):
    albums = ("Greatest Hits", "Drive (Original Soundtrack)")
    library.fill(
        *(f"Song {album[0]}|{artist}|{album}||2011" for artist in "ABC" for album in albums)
    )
    assert library.names("album") == [albums[1], *[albums[0]] * 3]
    shared = library.one("album", albums[1])
    assert (shared.artist, sorted(shared.guests)) == ("Various Artists", ["A", "B", "C"])


@pytest.mark.parametrize("band", ["AC/DC", "10,000 Maniacs", "Earth, Wind & Fire"])
def test_a_band_with_punctuation_is_one_artist(library, band):
    library.fill(f"Hit|{band}", "Drone|Earth", "Beat|DC")
    assert library.names("artist") == sorted([band, "Earth", "DC"])
    assert (library.queue("artist", "Earth"), library.queue("artist", "DC")) == (
        ["Drone"],
        ["Beat"],
    )


@pytest.mark.parametrize("joiner", [" & ", " and ", ", ", "; ", " / ", " feat. ", " with "])
def test_a_duet_is_under_each_artist_after_their_solo_work(library, joiner):
    library.fill(
        f"Easy Lover|Philip Bailey{joiner}Phil Collins||||99",
        "Sussudio|Phil Collins||||10",
        "I Know|Philip Bailey||||10",
        "Home (feat. Phil Collins)|Bone Thugs||||100",
    )
    guest = "Home (feat. Phil Collins)"
    assert library.queue("artist", "Phil Collins") == ["Sussudio", "Easy Lover", guest]
    assert library.queue("artist", "Philip Bailey") == ["I Know", "Easy Lover"]


def test_spellings_of_an_artist_are_one(library):
    library.fill("A|The Beatles", "B|The Beatles", "C|Beatles, The", "D|beatles")
    assert library.names("artist") == ["The Beatles"]


def test_years_decades_and_genres(library):
    library.fill(
        "A|X||Rock; Pop|1985|10",
        "A - 2011 Remaster|X||Rock|2011|",
        "B|X||Rock|1989|20",
        "C|X||rock|1991|30",
    )
    assert library.names("playlist") == ["1980s", "1985", "1989", "1990s", "1991"]
    assert library.names("genre") == ["1980s Pop", "1980s Rock", "1990s Rock", "Pop", "Rock"]
    assert library.queue("playlist", "1980s") == library.queue("genre", "1980s Rock") == ["B", "A"]
    assert library.one("genre", "1980s Rock").years == (1985, 1989)
    assert library.one("playlist", "1985").automatic
    assert not library.one("genre", "Rock").automatic


def test_a_long_queue_is_cut_to_its_most_popular(library):
    library.fill(*(f"Song {n}|X||||{n / 10}" for n in range(300)))
    assert library.queue("artist", "X") == [f"Song {n}" for n in range(299, 0, -1)][:MAX_QUEUE]


names = st.lists(st.sampled_from([*"aB ()&,;", " - ", "Live", " feat. ", "The "])).map("".join)


@given(st.lists(st.tuples(names.filter(str.strip), names, names), max_size=12))
def test_each_recording_is_in_one_track_whatever_the_order(rows):
    recordings = [Recording(number, *row) for number, row in enumerate(rows)]
    entries = list(group(recordings, []))
    keys = sorted(item.key for item, _ in entries)
    in_tracks = [id_ for item, queue in entries if item.kind == "track" for id_ in queue]
    assert sorted(in_tracks) == list(range(len(rows)))
    assert all(item.name and queue for item, queue in entries)
    assert keys == sorted(set(keys)) == sorted(item.key for item, _ in group(recordings[::-1], []))
