"""Intents of spoken requests made with a touch, at 0 dB: the study of Qu and Chai (2008)."""

import tomllib
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import typer
from rich.progress import track
from sklearn.base import clone
from sklearn.feature_extraction import DictVectorizer
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.hearings import recorded, remembered
from benchmarks.measuring import assistant_for, print_table
from commute.model.context import Context
from commute.model.result import Choice, Meaning
from commute.understand.examples import meaning_of
from commute.understand.request import Request

TOUCHED = {
    "track": Choice("", "track", "Dancing Queen", "ABBA", probability=0.8),
    "contact": Choice("", "contact", "Maria Jensen", probability=0.8),
    "place": Choice("", "place", "Riverside Cafe", probability=0.8),
}
WAYS = {  # whether the touch is used in recognition, and in understanding
    "no touch": (False, False),
    "in recognition": (True, False),
    "in understanding": (False, True),
    "both": (True, True),
}
PEERS = {
    "Naive Bayes": BernoulliNB(alpha=0.1),
    "Decision tree": DecisionTreeClassifier(criterion="entropy", random_state=0),
    "SVM": SVC(kernel="poly", degree=2, gamma=1, coef0=1),
}


def main(data: Path, seed: int = 1, voices: int = 2) -> None:
    """Every classifier learns from the apps' examples, and is given the same hypotheses."""
    assistant = assistant_for(data / "music/catalog.tsv")
    interpreter, words = assistant.interpreter, assistant.music.finder.corpus.spoken.words
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())["requests"]
    examples = [(text, table) for table in interpreter.intents.examples for text in table.say]
    learned = {words(text) for text, _ in examples}
    script = [(s, t) for t in tables for s in t["say"] if words(s) not in learned] * voices

    def features(texts: list[str], kinds: tuple[str, ...]) -> dict[str, int]:
        said = [word for text in texts for word in words(text)]
        return dict.fromkeys([*said, *(f"touching {kind}" for kind in kinds)], 1)

    classes = [_class(meaning_of(table.label)) for _, table in examples]
    peers = {
        (name, touch): make_pipeline(DictVectorizer(sparse=False), clone(peer)).fit(
            [
                features([text], _touching(table.about, n) * touch)
                for n, (text, table) in enumerate(examples)
            ],
            classes,
        )
        for name, peer in PEERS.items()
        for touch in (False, True)
    }

    marks = {name: {way: [] for way in WAYS} for name in (*PEERS, "Commute")}
    clips = recorded([text for text, _ in script], snr_db=0, seed=seed)
    for clip, (_, table) in zip(track(clips, "Listening"), script, strict=True):
        touch = Context(salient=(TOUCHED[table["touched"]],))
        heard = Request.heard(remembered(assistant, clip), touch)
        wanted = f"{table['intent']} {table['about']}"
        for way, (recognising, understanding) in WAYS.items():
            request = interpreter.primed(heard) if recognising and heard.hypotheses else heard
            request = replace(request, context=touch if understanding else Context())
            found = (
                _likeliest(interpreter.intents_of(request, touch.touched if recognising else None))
                if request.hypotheses
                else ""
            )
            marks["Commute"][way].append(100 * (found == wanted))
            given = features([request.text], (table["touched"],) * understanding)
            for name in PEERS:
                marks[name][way].append(
                    100 * (peers[name, understanding].predict([given])[0] == wanted)
                )
    print_table(
        f"Intent right, % of {len(script)}",
        {name: {way: fmean(hits) for way, hits in row.items()} for name, row in marks.items()},
    )


def _touching(about: tuple[str, ...], number: int) -> tuple[str, ...]:
    """What is touched in an example: its own kind of thing or, if it has none, each in turn."""
    return about[:1] or (list(TOUCHED)[number % len(TOUCHED)],)


def _class(meaning: Meaning) -> str:
    return f"{meaning.intent} {meaning.slots.get('about', '')}"


def _likeliest(intents: list[Meaning]) -> str:
    return max(
        map(_class, intents), key=lambda c: sum(i.probability for i in intents if _class(i) == c)
    )


if __name__ == "__main__":
    typer.run(main)
