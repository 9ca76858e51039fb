import pytest

from commute import Assistant
from commute.apps.music import demo
from commute.store.home import Home


@pytest.fixture
def fresh(tmp_path):
    """An assistant of the test's own, on the sample catalogue with no history."""
    assistant = Assistant(Home.at(tmp_path / "home").root)
    assistant.library.add([demo.SONGS])
    return assistant


@pytest.fixture(scope="module")
def assistant(tmp_path_factory):
    assistant = Assistant(tmp_path_factory.mktemp("home"))
    assistant.library.add([demo.SONGS])
    return assistant
