"""Word error on recordings of people: cached silence against the model's whole 30 s window."""

from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import jiwer
import typer
from rich.progress import track

from benchmarks.marking import read_lines
from benchmarks.measuring import print_table
from commute.speech.decoding import read_audio
from commute.speech.whisper import recogniser
from commute.speech.whisper.convert import Checkpoint
from commute.speech.whisper.engine import Session, encode_whole_window
from lm.spoken import SpokenForms

DIGITS = "zero one two three four five six seven eight nine".split()  # noqa: SIM905


def main(data: Path, model: str = "standard") -> None:
    """The reference is the published encoder in floats, with the same decoder and search."""
    whisper, spoken = recogniser.Whisper.load(model), SpokenForms()
    with TemporaryDirectory() as folder:
        _, weights = map(recogniser.MODELS[model].fetch, ("config.json", "model.safetensors"))
        published = weights.parent
        whole = Session(Checkpoint(published).write_encoder(Path(folder)))

    def plain(text: str) -> str:
        """Numbers are compared digit by digit, whichever way they are written."""
        text = "".join(f" {DIGITS[int(c)]} " if c in "0123456789" else c for c in text)
        return " ".join("zero" if word in ("oh", "o") else word for word in spoken.words(text))

    def heard(clip: Path) -> str:
        hypotheses = whisper.hear(read_audio(clip)).hypotheses
        return plain(hypotheses[0][0] if hypotheses else "")

    clips = [
        (manifest.parent.name, plain(row["text"]), manifest.parent / row["audio"])
        for manifest in sorted(data.glob("speech/*/manifest.jsonl"))
        for row in read_lines(manifest)
    ]
    transcripts = {"Cached silence": [heard(clip) for *_, clip in track(clips, "Cached")]}
    with patch.object(recogniser, "encode", lambda _, audio: encode_whole_window(whole, audio)):
        transcripts["Whole window"] = [heard(clip) for *_, clip in track(clips, "Whole")]

    table = {name: {} for name in transcripts}
    for name, texts in transcripts.items():
        for group in (*dict.fromkeys(group for group, *_ in clips), "all"):
            pairs = [(c[1], t) for c, t in zip(clips, texts, strict=True) if group in (c[0], "all")]
            table[name][group] = 100 * jiwer.wer(*map(list, zip(*pairs, strict=True)))
    print_table("Word error, %", table)


if __name__ == "__main__":
    typer.run(main)
