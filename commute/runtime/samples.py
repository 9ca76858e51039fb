"""The demo: every app's sample content, and requests that it can answer."""

from commute.apps.calls import demo as calls
from commute.apps.manual import demo as manual
from commute.apps.music import demo as music
from commute.store.home import Home

CAR = (0.0, 0.0)
REQUESTS = (*music.SAMPLE_REQUESTS, *calls.SAMPLE_REQUESTS)


def install(home: Home) -> None:
    """Quick when it is already there."""
    for app in music, calls, manual:
        app.install(home)
