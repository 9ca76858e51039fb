import shutil

import pytest
from typer.testing import CliRunner

from commute import Assistant
from commute.runtime import samples
from commute.store.home import Home
from ui.cli import app


@pytest.fixture(scope="session")
def furnished(demo_home, tmp_path_factory):
    """Has every app's sample content, indexed. The tunes lie outside it."""
    home = Home.at(tmp_path_factory.mktemp("furnished"))
    for demo in samples.calls, samples.manual, samples.places:
        demo.install(home)
    assistant = Assistant(home.root)
    assistant.library.add(demo_home.root.glob("samples/*/songs.tsv"))
    assistant.refresh()
    home.settings.write_text('speech.model = "light"\n')
    return home


@pytest.fixture
def home(furnished, tmp_path):
    return Home.at(shutil.copytree(furnished.root, tmp_path / "home"))


@pytest.fixture
def commute(home):
    """Runs a command in this process, and gives its output."""

    def run(*arguments):
        result = CliRunner().invoke(app, ["--home", str(home.root), *map(str, arguments)])
        if result.exception:
            raise result.exception
        return result.output

    return run
