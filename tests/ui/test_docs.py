import re
import subprocess
import sys

import pytest

from commute.store.settings import Settings
from tests.ui.docs import examples
from tests.ui.running import environment


@pytest.mark.parametrize(
    "code", examples("python.md", "python"), ids=["text", "speech", "turns", "unit"]
)
def test_a_python_example_prints_what_its_comments_say(code, new_home, audio, clip):
    variables = environment(audio) | {"COMMUTE_HOME": str(new_home().root)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=variables, cwd=clip.parent)
    assert printed.decode().splitlines() == re.findall(r"print\(.*\)  # (.*)", code)


@pytest.mark.parametrize("page", ["control.md", "installing-in-a-car.md"])
def test_an_example_of_settings_is_accepted(page, tmp_path):
    for text in examples(page, "toml"):
        (path := tmp_path / "settings.toml").write_text(text)
        assert Settings.load(path) != Settings()
