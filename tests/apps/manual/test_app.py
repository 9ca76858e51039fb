import shutil
import stat

import pytest
from PIL import Image
from typer.testing import CliRunner

from benchmarks.manual.questions import TARNWICK
from commute import Assistant
from commute.apps.manual import demo
from commute.apps.manual.app import MAX_TEXT
from commute.model.context import Context
from commute.model.errors import CommuteError
from commute.model.result import Choice
from commute.understand.request import Request
from ui.cli import app


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    assistant = Assistant(tmp_path_factory.mktemp("manual"))
    demo.install(assistant.home)
    return assistant


@pytest.fixture
def empty(tmp_path):
    return Assistant(tmp_path / "home")


def meanings(assistant, *hypotheses, **context):
    request = Request([(text, -n) for n, text in enumerate(hypotheses)], Context(**context))
    return assistant.manual.interpret(request, [])


@pytest.mark.parametrize(
    ("question", "heading", "quoted"),
    [
        ("How do I jump start the car?", "Starting with booster cables", "red cable"),
        ("what should the tire pressure be", "Tyre pressures", "34 psi"),
        ("how do I pop the hood", "Opening the bonnet", "Pull the lever"),
        ("how much does the gas tank hold", "Filling up", "45 litres"),
        ("what does the manual say about fuses", "Fuses", "behind the glovebox"),
    ],
)
def test_a_question_in_other_words_gets_a_quoted_answer(sample, question, heading, quoted):
    result = sample.ask(question)
    choice = result.choices[0]
    assert (result.intent, choice.kind, choice.name) == ("manual", "passage", heading)
    assert result.decision != "reject" and quoted in result.answer
    assert result.answer == choice.details["answer"]
    assert result.answer in choice.details["text"].replace("\n", " ")


@pytest.mark.parametrize("question", demo.SAMPLE_REQUESTS)
def test_the_demo_answers_its_sample_requests(sample, question):
    result = sample.ask(question)
    assert (result.intent, result.decision) == ("manual", "act")


@pytest.mark.parametrize("question", ["how do I bake bread", "how do I use the winch"])
def test_what_the_manual_does_not_cover_is_rejected(sample, question):
    assert sample.ask(question).decision == "reject"


def test_naming_a_part_that_the_manual_never_mentions_counts_against_every_section(sample):
    def lacking(text):
        return sample.manual.question([(text, 0)]).overall["lacking"]

    assert lacking("how do I check the power steering fluid")
    assert not lacking("how do I check the washer fluid")
    assert sample.ask("how do I check the power steering fluid").decision != "act"


def test_a_heading_that_recurs_is_read_with_the_one_over_it(empty, tmp_path):
    parts = {"Sunroof": "Slide", "Heated seats": "Press", "Wipers": "Lift"}
    chapters = (f"# {part}\n## Operation\n{verb} the switch.\n" for part, verb in parts.items())
    (path := tmp_path / "a.md").write_text("".join(chapters))
    empty.manual.shelf.add(path)
    first, second, *_ = meanings(empty, "how do I warm my seat")
    assert first.answer == "Press the switch." and first.probability > 10 * second.probability


def test_a_misheard_word_is_found_by_its_sound_or_in_the_lattice(sample):
    assert meanings(sample, "the parking break")[0].choice.name == "Parking brake"
    alone, helped = (
        {m.choice.name: m.probability for m in meanings(sample, "where are the views", *more)}
        for more in ([], ["where are the fuses"])
    )
    assert helped["Fuses"] > 1.2 * alone.get("Fuses", 0)


def test_this_is_the_passage_that_was_touched(sample):
    touched = (Choice("", "passage", "Child locks"),)
    assert not meanings(sample, "tell me about this")
    assert meanings(sample, "tell me about this", salient=touched)[0].choice.name == "Child locks"


def test_a_page_is_drawn_after_the_original_has_gone(empty, tmp_path):
    empty.manual.shelf.add(shutil.copy(demo.MANUAL, stick := tmp_path / "stick.pdf"))
    stick.unlink()
    choice = meanings(empty, "changing a wheel")[0].choice
    assert choice.details["page"] == 2
    with Image.open(empty.manual.page_image(choice.key, 300)) as picture:
        assert picture.size == (420, 300) and picture.convert("L").getextrema()[0] < 100
    for key in ("", "manual:../x:1:1", "manual:abc:1:1", f"{choice.key}99"):
        assert empty.manual.page_image(key, 300) is None
    (copy,) = empty.home.root.glob("manuals/*/*.pdf")
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    empty.manual.shelf.remove([stick])
    assert not copy.exists()


def test_a_changed_file_replaces_itself_and_a_bad_one_changes_nothing(empty, tmp_path):
    manual, path = empty.manual, tmp_path / "a.md"
    assert manual.is_indexed and not meanings(empty, "which oil")
    for grade in ("5W-30", "0W-20"):
        path.write_text(f"# Oil\nUse {grade} oil.")
        manual.shelf.add(path)
        assert not manual.is_indexed
        manual.refresh()
    path.write_text("")
    with pytest.raises(CommuteError):
        manual.shelf.add(path)
    shutil.rmtree(empty.home.cache)
    manual.refresh()
    (only,) = meanings(empty, "which oil")
    assert only.answer == "Use 0W-20 oil." and "page" not in only.choice.details
    assert manual.page_image(only.choice.key, 300) is None


def test_a_long_section_is_shown_around_its_answer(empty, tmp_path):
    filler = "Keep this book in the glove box, where the next owner can find it.\n\n" * 150
    (path := tmp_path / "a.md").write_text(f"# Notes\n{filler}The jack is in the boot.\n\n{filler}")
    empty.manual.shelf.add(path)
    details = meanings(empty, "where is the jack")[0].choice.details
    assert "The jack is in the boot." in details["answer"]
    assert "The jack" in details["text"] and len(details["text"]) < 1.1 * MAX_TEXT


def test_the_commands_add_list_and_remove(tmp_path):
    def commute(*arguments):
        return CliRunner().invoke(app, ["--home", str(tmp_path), *map(str, arguments)])

    added = commute("add", "manual", demo.MANUAL, TARNWICK.with_name("test.tsv"))
    assert "pipit.pdf: 24 sections." in added.stdout and "test.tsv" in str(added.exception)
    assert "    2  Changing a wheel" in commute("list", "manual", "--sections").stdout
    assert "No manual was added from" in str(commute("remove", "manual", TARNWICK).exception)
    assert "1 forgotten, 0 left" in commute("remove", "manual").stdout
    assert "There is no manual" in commute("list", "manual").stdout
