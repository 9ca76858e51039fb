import pytest

from commute.apps.music.readers.catalogue import read_catalogue
from tests.sounds import write_tone

CLEAN = 'title,artist,year,popularity\nDéjà Vu,"Crosby, Stills",1970,61.5\n"12"" Mix",B,1999,\n'


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "table.csv").write_bytes(text.encode(encoding))
        return read_catalogue(tmp_path / "table.csv")

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN, "cp1252"),
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace("\n", "\r"), "utf-16"),
        ("My music,,,\n\n" + CLEAN.replace("\n", "\n,,,\n"), "utf-8"),
        (
            "sep=;\nTITLE;Artist;Release Date;Popularity\n"
            'Déjà Vu;Crosby, Stills;11.03.1970;61,5\n"12"" Mix";B;36525;n/a\n',
            "cp1252",
        ),
        (
            'Title\tArtist\tYear\tPopularity\nDéjà Vu\t"Crosby, Stills"\t1970\t61.5\n'
            '"12"" Mix"\tB\t1999.0',
            "utf-16",
        ),
        (
            "artist\tpopularity\tsong\tdate\nCrosby, Stills\t0.615\t Déjà  Vu\t1970-03-11\n"
            'B\t\t12" Mix\t31-12-1999\n',
            "utf-8",
        ),
    ],
)
def test_however_it_was_saved(read, text, encoding):
    contents = read(text, encoding)
    assert contents.problems == []
    assert [(r.title, r.artist, r.year, r.popularity) for r in contents.recordings] == [
        ("Déjà Vu", "Crosby, Stills", 1970, 61.5),
        ('12" Mix', "B", 1999, None),
    ]


def test_stray_quotes_in_a_tsv_are_text(read):
    titles = ['"Heroes"', '"Open', "Between", 'Closed"']
    assert [r.title for r in read("title\tartist\n" + "\tA\n".join(titles)).recordings] == titles


def test_an_itunes_export(read, tmp_path):
    song = write_tone(tmp_path / "a b.mp3")
    text = "Name\tArtist\tComposer\tTime\tTrack Number\tDate Added\tPlays\tLocation\r"
    text += f"One\tU2\tBono\t276\t3\t1/2/20\t40\t{song.as_uri()}\rTwo\tU2\t\t4:36\t4\t1/2/20\t4\t\r"
    one, two = read(text, "utf-16").recordings
    assert (one.number, one.year, one.path, two.path) == (3, None, bytes(song), None)
    assert one.duration_s == two.duration_s == 276
    assert 0 < two.popularity < one.popularity == 100


def test_a_playlist_exporters_table(library):
    library.fill(
        "One|U2|Achtung Baby|1991-11-18|276000|Drive",
        "Creep|Radiohead|Pablo Honey|1993|238000|Drive",
        header="Track Name|Artist Name(s)|Album Name|Release Date|Duration (ms)|Playlist name",
    )
    tracks = library.tracks(library.one("playlist", "Drive").key)
    assert [(t.title, t.artist, t.duration_s) for t in tracks] == [
        ("One", "U2", 276),
        ("Creep", "Radiohead", 238),
    ]


def test_bad_rows_are_named_and_the_rest_kept(read):
    rows = ["title,artist,year", "A,B,soon", ",B,1999", "C,Earth, Wind,1978", "Total,,3", "Footer"]
    contents = read("\n".join(rows))
    assert [(r.title, r.year) for r in contents.recordings] == [("A", None)]
    assert contents.problems == [
        "line 2: cannot use 'soon' as its year",
        "line 3 has no title: skipped",
        "line 4 has more cells than the header: skipped",
        "line 5 is a total: skipped",
        "line 6 has only one cell: skipped",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no header row"),
        ("One,U2\n", "no header row with a column named 'title'"),
        ("title,artist\n", "no rows"),
        ('title,artist\nA,B\n"Open,C\nD,E\n', "line 3 has a misplaced quote"),
    ],
)
def test_a_table_that_cannot_be_read(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize("written", ["1193", "1,193", "1.193", "1 193", "1193,0", "19:53"])
def test_a_long_duration_in_any_country(read, written):
    assert read(f"title;time\nA;{written}").recordings[0].duration_s == 1193


def test_a_playlist_spelled_two_ways_is_one(read):
    [playlist] = read("title,playlist\nA,Été\nB,E\u0301TE\u0301").playlists
    assert (playlist.name, len(playlist.entries)) == ("Été", 2)
