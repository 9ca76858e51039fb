"""`commute ask`: what the head unit would do with a request."""

import json
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from commute.model.errors import CommuteError
from commute.model.result import Result
from ui.cli.content import printable

if TYPE_CHECKING:
    from commute import Assistant

MAX_LINE_BYTES = 16 << 20
_SHOWN = ("to", "label", "number")  # of a choice's details


def ask(
    ctx: typer.Context,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="TEXT", help="A typed request.")
    ] = None,
    audio: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A spoken request, in any common format.")
    ] = None,
    batch: Annotated[
        typer.FileBinaryRead | None,
        typer.Option(metavar="FILE", help="JSON Lines of requests; - for standard input."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Add each stage's score.")] = False,
) -> None:
    """Show what a request would do, and do nothing."""
    if sum(map(bool, (words, audio, batch))) != 1:
        raise typer.BadParameter("give one of TEXT, --audio and --batch.")

    from commute import Assistant
    from commute.runtime.requests import result_json
    from commute.speech.decoding import read_audio

    assistant = Assistant(ctx.obj)
    if batch:
        _answer_batch(assistant, batch, explain)
        return
    with redirect_stdout(sys.stderr):
        result = assistant.ask(read_audio(audio) if audio else " ".join(words or ()))
    if as_json:
        typer.echo(json.dumps(result_json(result, explain)))
    else:
        _show(result, explain)


def _answer_batch(assistant: "Assistant", batch: BinaryIO, explain: bool) -> None:
    from commute.runtime.requests import answer, result_json

    folder = Path(batch.name).parent  # "." for standard input
    failed = total = 0
    for total, line in enumerate(_lines(batch), 1):
        try:
            with redirect_stdout(sys.stderr):
                reply = result_json(answer(assistant.ask, _load(line), folder), explain)
        except CommuteError as error:
            reply = {"error": f"Line {total}: {error}"}
            failed += 1
        typer.echo(json.dumps(reply))
    if failed:
        raise CommuteError(f"{failed:,} of {total:,} requests could not be answered.")


def _lines(batch: BinaryIO) -> Iterator[bytes]:
    """A line that is too long is cut just past the limit, and the rest of it is never held."""
    while line := batch.readline(MAX_LINE_BYTES + 1):
        rest = line
        while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = batch.readline(MAX_LINE_BYTES + 1)
        yield line


def _load(line: bytes) -> object:
    if len(line) > MAX_LINE_BYTES:
        raise CommuteError(f"A request is at most {MAX_LINE_BYTES >> 20} MB.")
    if not line.strip():
        raise CommuteError("It is empty.")
    try:
        return json.loads(line)
    except RecursionError as error:
        raise CommuteError("It is nested too deeply.") from error
    except ValueError as error:
        raise CommuteError(f"It is not JSON in UTF-8 ({error}).") from error


def _show(result: Result, explain: bool) -> None:
    for line in _described(result, explain):
        typer.echo(printable(line))


def _described(result: Result, explain: bool) -> Iterator[str]:
    from commute.dialog.wording import LACKING

    slots = "".join(f", {name} {value}" for name, value in result.slots.items())
    yield f"Heard:    {result.heard or '(nothing)'}"
    yield f"Intent:   {result.intent}{slots}"
    yield f"Decision: {result.decision}, in {result.elapsed_ms:.0f} ms"
    if words := result.answer or result.question:
        yield f"Says:     {words}"
    elif result.decision == "reject" and result.intent in LACKING:
        yield f"Says:     {LACKING[result.intent].text}"
    if result.choices:
        yield ""
    for choice in result.choices:
        name = f"{choice.name} ({choice.version})" if choice.version else choice.name
        by = f" by {choice.artist}" if choice.artist else ""
        to = "".join(f", {choice.details[key]}" for key in _SHOWN if choice.details.get(key))
        yield f"{choice.probability:4.0%}  {choice.kind:8}  {name}{by}{to}"
        if explain:
            yield " " * 16 + " ".join(f"{stage}={n:.3g}" for stage, n in choice.scores.items())
