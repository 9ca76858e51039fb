import pytest

from commute import Assistant
from commute.apps.places import demo
from commute.store.home import Home

SETTINGS = '[places]\nlitres_per_100_km = 10\nprice_per_litre = 2\ncurrency = "euros"\n'


@pytest.fixture(scope="session")
def town(tmp_path_factory):
    """An assistant with the demo's map."""
    home = Home.at(tmp_path_factory.mktemp("town"))
    home.settings.write_text(SETTINGS)
    demo.install(home)
    return Assistant(home.root)
