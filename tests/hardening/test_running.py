import pytest

from commute.model.errors import CommuteError
from tests.ui.running import Running
from tests.virtual_audio import VirtualAudio


def test_while_the_unit_runs_content_can_be_added_and_history_cannot_be_forgotten(
    home, commute, tmp_path
):
    home.settings.write_text("speech.model = 'light'\nsound.prompts = false\nmusic.drives = []")
    card = tmp_path / "one.vcf"
    card.write_text("BEGIN:VCARD\nVERSION:3.0\nFN:Zebedee Quill\nTEL:+12025550188\nEND:VCARD\n")
    with VirtualAudio() as audio, Running(home.root, "run", "--headless", devices=[audio]) as unit:
        with pytest.raises(CommuteError, match="already running"):
            commute("forget")
        commute("add", "contacts", card)
        unit.wait_for(lambda: {"type": "library_changed"} in unit.events, seconds=300)
        unit.send("said", text="call Zebedee Quill")
        assert unit.wait_for(lambda: unit.view.card).title == "Zebedee Quill"
