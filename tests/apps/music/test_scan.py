import os
import shutil

import mutagen
import pytest

from tests.sounds import CODECS, write_tone


@pytest.fixture
def music(tmp_path):
    return tmp_path / "music"


@pytest.mark.parametrize("suffix", CODECS)
def test_tags_in_every_format(library, music, suffix):
    tags = {"title": "Jóga", "artist": "Björk", "album": "Homogenic", "genre": "Pop"}
    date = {"WM/Year" if suffix == ".wma" else "date": "1997"}
    path = write_tone(music / f"x{suffix}", 1, **tags, **date)
    assert library.add([music]).problems == []
    song = library.one("track", "Jóga")
    assert (song.artist, song.albums) == ("Björk", ("Homogenic",))
    assert (song.genres, song.years) == (("Pop",), (1997,))
    [track] = library.tracks(song.key)
    assert (track.path, track.duration_s) == (path, pytest.approx(1, abs=0.1))


@pytest.mark.parametrize(
    ("suffix", "tag", "value", "gain_db"),
    [
        (".mp3", "replaygain_track_gain", "-6.50 dB", -6.5),
        (".flac", "REPLAYGAIN_TRACK_GAIN", "+1,5 dB", 1.5),
        (".wma", "replaygain_track_gain", "-3 dB", -3),
        (".opus", "R128_TRACK_GAIN", "-2560", -5),
        (".flac", "REPLAYGAIN_TRACK_GAIN", "900 dB", 0),
        (".flac", "REPLAYGAIN_TRACK_GAIN", "nan", 0),
    ],
)
def test_replaygain(library, music, suffix, tag, value, gain_db):
    library.add([write_tone(music / f"x{suffix}", **{tag: value})])
    assert library.tracks(library.one("track", "x").key)[0].gain_db == gain_db


def test_a_date_with_the_day_first(library, music):
    library.add([write_tone(music / "x.flac", date="31-12-1999")])
    assert library.one("track", "x").years == (1999,)


@pytest.mark.parametrize(
    ("path", "title", "artist", "albums"),
    [
        ("Artist/Album/03 Title.mp3", "Title", "Artist", ("Album",)),
        ("Rock/Artist/Album/CD 2/1-03. Title.MP3", "Title", "Artist", ("Album",)),
        ("Artist - Album/3 - Title.mp3", "Title", "Artist", ("Album",)),
        ("Artist/Album/03 Title - Live.mp3", "Title - Live", "Artist", ("Album",)),
        ("Artist - Title.mp3", "Title", "Artist", ()),
        ("Artist/1979.mp3", "1979", "Artist", ()),
        ("50 Cent - Title.mp3", "Title", "50 Cent", ()),
        ("Artist/99 Problems.mp3", "99 Problems", "Artist", ()),
    ],
)
def test_a_file_with_no_tags_is_named_by_its_path(library, music, path, title, artist, albums):
    write_tone(music / path)
    library.add([music])
    song = library.one("track", title)
    assert (song.artist, song.albums) == (artist, albums)


def test_three_artists_in_one_folder_are_one_album(library, music):
    for number, artist in zip("312", "ABC", strict=True):
        write_tone(music / f"{artist}.flac", artist=artist, album="Together", track=number)
    library.add([music])
    assert library.queue("album", "Together") == ["B", "C", "A"]


def test_namesakes_in_one_folder_are_told_apart_by_their_numbers(library, music):
    for artist in "AB":
        write_tone(music / f"{artist}.flac", artist=artist, album="Greatest Hits", track="1")
    library.add([music])
    assert library.names("album") == ["Greatest Hits"] * 2


def test_bad_files_are_listed_and_the_scan_ends(library, music):
    write_tone(music / "good.flac")
    vanishing = write_tone(music / "vanishing.flac")
    shutil.copy(vanishing, music / os.fsdecode(b"caf\xe9.flac"))
    (music / "garbage.mp3").write_bytes(bytes(range(256)))
    (music / "._good.flac").write_bytes(b"a resource fork")
    (music / "cover.jpg").touch()
    (music / "loop").symlink_to(music)
    (music / "self").symlink_to(music / "self")
    os.mkfifo(music / "pipe.mp3")
    report = library.add([music], on_file=lambda _: vanishing.unlink(missing_ok=True))
    assert {os.fsencode(problem.path.name) for problem in report.problems} == {
        *(b"caf\xe9.flac", b"garbage.mp3", b"loop", b"self", b"pipe.mp3", b"vanishing.flac")
    }
    assert library.names("track") == ["caf\ufffd", "good"]
    assert library.tracks(library.one("track", "caf\ufffd").key)[0].path.exists()
    assert report.failed == []


def test_a_rescan_reads_only_what_changed(library, music):
    kept, edited, deleted = (write_tone(music / f"{name}.flac") for name in ("a", "b", "c"))
    library.add([music])
    key, revision = library.one("track", "a").key, library.revision

    report = library.add([music, kept])
    assert (report.read, report.unchanged, library.revision) == (0, 3, revision)
    os.utime(kept, (0, 0))
    assert (library.add([music]).read, library.revision) == (1, revision)

    audio = mutagen.File(edited)
    audio["title"] = "Edited"
    audio.save(padding=lambda _: 99)
    deleted.unlink()
    kept.rename(music / "01 a.flac")
    report = library.add([music])
    assert (report.read, report.removed, library.names("track")) == (2, 2, ["Edited", "a"])
    assert library.revision != revision
    assert library.tracks(key)[0].path == music / "01 a.flac"


@pytest.mark.parametrize("leaves_mount_point", [True, False])
def test_a_missing_drive_is_reported_and_its_music_kept(library, music, leaves_mount_point):
    write_tone(music / "usb" / "a.flac")
    write_tone(music / "b.flac")
    drive = music / "usb"
    library.add([drive, music])
    away = drive.rename(music.with_name("away"))
    if leaves_mount_point:
        drive.mkdir()
    assert library.missing_drives() == [drive]
    assert "drive is missing" in library.add([drive, music]).problems[0].reason
    assert library.names("track") == ["a", "b"]
    away.rename(drive)
    assert library.missing_drives() == []


def test_a_linked_drive_that_is_away_keeps_its_music(library, music, tmp_path):
    write_tone(tmp_path / "drive" / "a.flac")
    write_tone(music / "b.flac")
    (music / "link").symlink_to(tmp_path / "drive")
    library.add([music])
    shutil.rmtree(tmp_path / "drive")
    assert library.add([music]).removed == 0
    assert library.names("track") == ["a", "b"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_a_playlist_from_any_computer(library, music, encoding):
    one, *_ = (write_tone(music / "Björk" / f"{name}.mp3") for name in ("a b", "c", "d", "e"))
    write_tone(music / "Other" / "d.mp3", title="another d")
    outside = write_tone(music.with_name("outside") / "f.mp3")
    entries = ["Björk/e.mp3", r"C:\Users\Me\BJÖRK\D.mp3", r".\Björk\c.mp3", one.as_uri(), outside]
    lines = ["#EXTM3U", "#EXTINF:1,E", *map(str, entries), "", "gone.mp3", "Björk/e.mp3"]
    (music / "Road Trip.m3u").write_bytes("\r\n".join(lines).encode(encoding))
    [problem] = library.add([music]).problems
    assert "gone.mp3" in problem.reason
    assert library.queue("playlist", "Road Trip") == ["e", "d", "c", "a b", "f", "e"]
    assert not library.one("playlist", "Road Trip").automatic


def test_a_playlist_added_before_its_music(library, music, tmp_path):
    (tmp_path / "list.m3u8").write_text("#PLAYLIST:Mine\nD:\\Songs\\a.mp3\n")
    library.add([tmp_path / "list.m3u8"])
    library.add([write_tone(music / "a.mp3")])
    assert library.queue("playlist", "Mine") == ["a"]


def test_a_catalogue_row_and_a_file_of_one_song_play_the_file(library, music):
    library.fill("Creep|Radiohead|Pablo Honey|||87", "Lurgee|Radiohead|Pablo Honey")
    path = write_tone(music / "x.mp3", title="Creep - Remastered", artist="Radiohead")
    library.add([music])
    for item in (library.one("track", "Creep"), library.one("artist", "Radiohead")):
        assert [track.path for track in library.tracks(item.key)] == [path]
