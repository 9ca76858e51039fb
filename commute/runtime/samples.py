"""The demo: every app's sample content, and requests that it can answer."""

from itertools import chain, zip_longest

from commute.apps.calls import demo as calls
from commute.apps.manual import demo as manual
from commute.apps.music import demo as music
from commute.apps.places import demo as places
from commute.store.home import Home

CAR = places.CAR

_PHONE = (calls.SAMPLE_REQUESTS[0], "Text Mum I'm running late", *calls.SAMPLE_REQUESTS[1:])
_BY_TURNS = zip_longest(music.SAMPLE_REQUESTS, _PHONE, places.REQUESTS, manual.SAMPLE_REQUESTS)
REQUESTS = tuple(filter(None, chain.from_iterable(_BY_TURNS)))


def install(home: Home) -> None:
    """Quick when it is already there."""
    for app in music, calls, manual, places:
        app.install(home)
