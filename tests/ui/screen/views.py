"""Every page, at its fullest and with its most awkward names."""

from dataclasses import replace

from commute.model.view import NowPlaying, Row, View

SIZES = [(800, 480), (1024, 600), (1920, 720)]

RAIL = ("home", "playing", "browse", "help", "talk")
PAGED = ("back", "page_up", "page_down", *RAIL, "motion")
PLAYER = (
    *("back", "volume_down", "volume_up", "queue", "rewind", "forward"),
    *("shuffle", "previous", "play_pause", "next", "repeat", *RAIL),
)
SONG = NowPlaying("Hey Jude", "The Beatles", "Past Masters", 83, 431, False, True, "off")
GOODBYE = "It's So Hard To Say Goodbye To Yesterday"
SYMPHONY = "Symphony No. 5 in C minor, Op. 67 (Wiener Philharmoniker, 1974): "


def rows(*lines, matched=""):
    return tuple(
        Row(f"row:{n}", *line, matched=frozenset(matched.split())) for n, line in enumerate(lines)
    )


CHOICES = View(
    "choices",
    "Which one?",
    heard="play yellow submarine",
    rows=rows(
        ("Yellow Submarine", "Song · The Beatles", "track"),
        ("Yellow Submarine", "Album · The Beatles", "album"),
        ("Yellow", "Song · Coldplay", "track"),
        ("Yellowcard", "Artist", "artist"),
        matched="Yellow Submarine",
    ),
    controls=("back", *RAIL),
    focus="row:0",
    playing=SONG,
)

VIEWS = {
    "home": View(
        "home",
        "What shall I play?",
        hint="Set motion.source in settings.toml to type while parked",
        rows=rows(
            ("Recent", "", "recent"), ("Most played", "", "frequent"), ("Browse", "", "browse")
        ),
        controls=(*RAIL, "motion"),
        focus="talk",
        moving=False,
        can_type=True,
    ),
    "empty": View("home", "What shall I play?", hint="No music yet", controls=RAIL),
    "listening": View("listening", "Listening…", controls=("back", "talk"), level=0.7),
    "thinking": View(
        "thinking", "One moment", f"play {GOODBYE} by boys to men", controls=("back", "talk")
    ),
    "choices": CHOICES,
    "answering": replace(CHOICES, listening=True, level=1.0),
    "playing": View(
        "playing",
        "Now playing",
        notice="Playing Hey Jude by The Beatles",
        controls=PLAYER,
        focus="play_pause",
        playing=SONG,
    ),
    "paused": View(
        "playing",
        "Now playing",
        controls=(*PLAYER, "motion"),
        focus="repeat",
        playing=replace(SONG, title=GOODBYE * 2, paused=True, repeat="one", duration_s=4000),
        muted=True,
    ),
    "silent": View("playing", "Now playing", controls=RAIL),
    "queue": View(
        "queue",
        "Queue · 5 to 8 of 12",
        rows=rows(
            (SYMPHONY + "I. Allegro con brio", "Ludwig van Beethoven", "playing"),
            (SYMPHONY + "II. Andante con moto", "Ludwig van Beethoven", "track"),
            (GOODBYE + " (Original Version)", "Boyz II Men", "track"),
            ("[b]Bold[/b] <i>&amp;", "Two\nlines\x00 and \udcff", "track"),
        ),
        controls=PAGED,
        focus="page_down",
        playing=SONG,
    ),
    "scripts": View(
        "browse",
        "Artists",
        rows=rows(
            ("夜に駆ける · 강남스타일", "周杰倫 · Кино · Μίκης Θεοδωράκης", "artist"),
            ("أنت عمري (Live 1964)", "أم كلثوم · עומר אדם", "album"),
            ("तुम ही हो · காதல்", "ธงไชย แมคอินไตย์ · አስቴር አወቀ", "genre"),
            ("Summer 🌞 ♥ Việt", "Playlist", "playlist"),
            matched="عمري",
        ),
        controls=PAGED,
    ),
    "faults": replace(
        CHOICES, faults=("No microphone", "The music drive /media/usb0 is missing"), focus="back"
    ),
    "help": View(
        "help",
        "You can say",
        heard="play the sound of one hand clapping",
        notice="That is not in your library",
        faults=("No speaker",),
        rows=rows(("“Play Hey Jude”", "", "say"), ("A – Bo", "212 artists", "letters")),
        controls=PAGED,
        focus="motion",
    ),
}
