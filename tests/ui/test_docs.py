import re
import subprocess
import sys
import tomllib

import pytest

from commute.store.settings import Settings
from tests.ui.docs import DOCS, examples, page
from tests.ui.running import environment


@pytest.mark.parametrize(
    "code", examples("python.md", "python"), ids=["text", "speech", "turns", "unit"]
)
def test_a_python_example_prints_what_its_comments_say(code, new_home, audio, clip):
    variables = environment(audio) | {"COMMUTE_HOME": str(new_home().root)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=variables, cwd=clip.parent)
    assert printed.decode().splitlines() == re.findall(r"print\(.*\)  # (.*)", code)


@pytest.mark.parametrize("name", ["control.md", "installing-in-a-car.md"])
def test_an_example_of_settings_is_accepted(name, tmp_path):
    for text in examples(name, "toml"):
        (path := tmp_path / "settings.toml").write_text(text)
        assert Settings.load(path) != Settings()


def test_every_link_leads_to_a_file_and_a_heading():
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text("utf-8").lower(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}

    for source in DOCS.parent / "README.md", *DOCS.glob("*.md"):
        for file, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", source.read_text("utf-8")):
            target = source.parent / file if file else source
            assert target.exists() and (not anchor or anchor in anchors(target)), (source, target)


def test_every_dependency_has_its_licence():
    project = tomllib.loads((DOCS.parent / "pyproject.toml").read_text("utf-8"))["project"]
    names = {re.match(r"[\w-]+", dependency)[0] for dependency in project["dependencies"]}
    assert not names - set(re.findall(r"[\w-]+", page("licences.md")))
