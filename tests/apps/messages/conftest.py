import pytest

from commute import Assistant
from commute.apps.calls import demo
from commute.store.home import Home


@pytest.fixture(scope="package")
def assistant(tmp_path_factory):
    """With the sample contacts."""
    home = Home.at(tmp_path_factory.mktemp("home"))
    demo.install(home)
    return Assistant(home.root)


@pytest.fixture(scope="package")
def book(assistant):
    return assistant.messages.composer.book
