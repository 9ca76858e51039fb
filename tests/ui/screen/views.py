"""Every page, at its fullest and with its most awkward names."""

from dataclasses import replace

from commute.dialog import leaves
from commute.model.map import Camera, MapView, Marker
from commute.model.view import Card, NowPlaying, Passage, Row, View

SIZES = [(800, 480), (1024, 600), (1920, 720)]

RAIL = ("home", "playing", "browse", "phone", "map", "talk")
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
CONFIRM = View(
    "confirm",
    "Call?",
    card=Card("call", "Anna Lee", "Work · +1 202-555-0136"),
    controls=("confirm", "dismiss", "back", *RAIL, "motion"),
    focus="confirm",
)
LONG_NAME = "Dr Maximiliana Featherstonehaugh-Cholmondeley (school run)"
LETTER = "Dinner is at seven, and <b>don't</b> forget the wine.\n\nAnna's bringing pudding. " * 9
WARNING = "WARNING: NEVER WORK UNDER A CAR WHICH IS SUPPORTED ONLY BY THE JACK. " * 9
PASSAGE = View(
    "passage",
    "Changing a tyre at the roadside",
    passage=Passage(leaves.split(WARNING)[0], 112, "missing.png"),
    parts=2,
    controls=("picture", *PAGED),
    focus="page_down",
    moving=False,
    can_type=True,
)
MAP_BUTTONS = ("map:zoom_in", "map:zoom_out", "map:car")
MARKERS = tuple(Marker((47.0 + n / 1000, -20.002), "", n) for n in (1, 2))
PLACES = View(
    "map",
    "Which one?",
    rows=rows(
        ("The Copper Kettle", "200 m · Café · High Street", "place"),
        ("Bean There", "350 m · Café", "place"),
    ),
    map=MapView(Camera((47.001, -20.001)), (47.0, -20.0), markers=MARKERS),
    controls=(*MAP_BUTTONS, "back", *RAIL),
    focus="row:0",
)

VIEWS = {
    "places": PLACES,
    "answer": replace(
        PLACES,
        title="Map",
        rows=(),
        answer="Harvest Market is 4 minutes away, and closes at 10 pm. You would arrive in time.",
        controls=("go", "map:draw", *PLACES.controls),
        focus="go",
        moving=False,
    ),
    "drawing": replace(
        PLACES,
        page="listening",
        title="Listening",
        behind="map",
        rows=(),
        controls=("talk", "back", "map:draw", *MAP_BUTTONS),
        listening=True,
        moving=False,
    ),
    "confirm": CONFIRM,
    "guarded": replace(CONFIRM, guarded=True, card=Card("call", LONG_NAME, "Mobile · 555-0130")),
    "send": replace(
        CONFIRM, title="Send?", card=Card("message", "Mum", "", "I'm running late."), listening=True
    ),
    "retry": replace(
        CONFIRM,
        title="Send again?",
        card=Card("unsent", "Mum", "May not have been sent: The phone went out of range"),
        controls=("confirm", "discard", "back", *RAIL),
        focus="discard",
    ),
    "ringing": View(
        "call",
        "Incoming call",
        card=Card("ringing", "Sarah Mitchell", "+1 202-555-0140"),
        controls=("answer", "decline", *RAIL),
        focus="answer",
    ),
    "call": View(
        "call",
        "In a call",
        card=Card("call", "Sarah Mitchell", "Muted"),
        controls=("hang_up", "mute_call", *RAIL),
        focus="hang_up",
        call_muted=True,
    ),
    "message": View(
        "message",
        "Message",
        card=Card("message", LONG_NAME, "Press talk, and say your reply", LETTER),
        controls=("read", "reply", "call_back", "back", *RAIL),
        focus="reply",
        moving=False,
    ),
    "question": View(
        "question", card=Card("say", "Who do you want to call?"), controls=("back", *RAIL)
    ),
    "phone": View(
        "phone",
        "Phone",
        rows=rows(
            ("Anna Lee", "Work · 555-0136", "contact"),
            ("555-0123", "Number", "number"),
            ("Mum", "New", "unread"),
            ("To Nick", "Not sent", "unsent"),
        ),
        controls=RAIL,
    ),
    "no map": View("map", "Map", hint="No map yet: run commute add map", controls=RAIL),
    "passage": PASSAGE,
    "pointing": replace(
        CHOICES,
        page="listening",
        title="Listening",
        behind="choices",
        controls=("talk", "back"),
        focus="talk",
        pointed="row:1",
        level=0.8,
        listening=True,
    ),
    "pointed": View(
        "thinking",
        "Searching",
        "more by them",
        behind="playing",
        controls=("talk", "back", "track"),
        pointed="track",
        playing=SONG,
    ),
    "home": View(
        "home",
        "What shall I play?",
        hint="Set motion.source in settings.toml to type while parked",
        rows=rows(
            ("Recent", "", "recent"), ("Most played", "", "frequent"), ("Browse", "", "browse")
        ),
        controls=("help", *RAIL, "motion"),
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
        "Queue",
        part=12,
        parts=48,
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
