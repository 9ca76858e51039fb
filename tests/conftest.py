import pytest
from hypothesis import HealthCheck, settings

from commute.apps.music import demo
from commute.store.home import Home

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "commute",
    derandomize=True,
    max_examples=60,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("commute")


@pytest.fixture(scope="session")
def demo_home(tmp_path_factory):
    """A home with the sample library. Every test shares it, with its history and settings."""
    home = Home.at(tmp_path_factory.mktemp("demo"))
    demo.install(home)
    return home
