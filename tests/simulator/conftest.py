import pytest

from commute.runtime.assistant import Assistant


@pytest.fixture(scope="session")
def assistant(demo_home):
    return Assistant(demo_home.root)
