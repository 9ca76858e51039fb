"""Fits the weights of a reply's wordings to the practice replies, and writes them."""

import json
from dataclasses import replace

from rich.progress import track

from benchmarks.hearings import remembered
from benchmarks.learning.fitting import softmax_regression
from benchmarks.replies.clips import FOLDER, RATIOS, REPLYING, clip, written
from commute import Assistant
from commute.apps.messages.odds import LEARNED
from commute.apps.messages.wordings import gather
from commute.apps.messages.words import gist
from commute.understand.request import Request

BY_EAR = ["acoustic", "phones", "words", "rare", "base", "doubt", "length"]
SCORES = {"mix": [*BY_EAR, "lm", "template"], "dictation": BY_EAR}


def main() -> None:
    assistant = Assistant(FOLDER / "home")
    contests: dict[str, list] = {way: [] for way in SCORES}
    for reply, snr_db in track([(r, snr) for snr in RATIOS for r in written("practice")]):
        request = Request.heard(remembered(assistant, clip(reply, snr_db)), REPLYING)
        for way, names in SCORES.items() if request.hypotheses else ():
            context = replace(REPLYING, replies=way)
            evidence = gather(replace(request, context=context), assistant.messages.composer.book)
            rows = [*(wording.scores for wording in evidence.wordings), evidence.request]
            right = [gist(wording.text) == gist(reply.text) for wording in evidence.wordings]
            rows = [{name: row.get(name, 0) for name in names} for row in rows]
            contests[way].append((rows, [*right, not any(right)]))
    weights = {way: softmax_regression(contests[way], names) for way, names in SCORES.items()}
    LEARNED.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
