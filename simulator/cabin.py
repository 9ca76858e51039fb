"""The home of the head unit that a study runs: apart from the researcher's, with no real phone."""

import tomllib
from pathlib import Path

import tomlkit

from commute.apps.music import demo
from commute.model.errors import CommuteError
from commute.runtime.assistant import Assistant
from commute.store.home import Home
from commute.store.settings import MAX_FILE_BYTES, Settings
from lm.textfile import read_text
from simulator.study import Study
from simulator.tasks import is_target

_BORROWED = ("speech", "sound", "screen", "wheel")
_FIXED = {"motion": {"source": "socket"}, "music": {"drives": []}}  # no stick adds to the music


def furnish(study: Study, folder: Path, own: Home) -> Assistant:
    """Give a home the study's music, and the researcher's settings for the devices."""
    models = Settings.load(own.settings).speech.models
    theirs = tomllib.loads(read_text(own.settings, MAX_FILE_BYTES)) if own.settings.exists() else {}
    settings = {name: theirs[name] for name in _BORROWED if name in theirs}
    if models:
        settings["speech"]["models"] = str(models)
    settings.get("wheel", {}).pop("can", None)
    home = Home.at(folder)
    home.settings.write_text(tomlkit.dumps(settings | _FIXED), "utf-8")

    assistant = Assistant(home.root)
    if study.protocol.music:
        assistant.library.add([study.root / path.expanduser() for path in study.protocol.music])
    else:
        demo.install(home)
    _check_tasks(study, assistant)
    assistant.refresh()
    return assistant


def _check_tasks(study: Study, assistant: Assistant) -> None:
    library = assistant.library
    wanted = [task for task in study.protocol.tasks if task.play]
    kinds = {task.kind for task in wanted}
    held = [vars(item) for kind in kinds for item in library.browse(kind, 0, library.count(kind))]
    for task in wanted:
        if not any(is_target(task, choice) for choice in held):
            raise CommuteError(
                f"The task “{task.instruction}” asks for music that the study lacks."
            )
