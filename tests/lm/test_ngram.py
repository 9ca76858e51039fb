import kenlm
import pytest

from lm import ngram
from lm.ngram import NgramModel, write_arpa

SENTENCES = [
    (("play", "hey", "jude"), 3.0),
    (("play", "hey", "ya"), 1.0),
    (("put", "on", "hey", "jude", "please"), 0.5),
]
BACKGROUND = {"the": 0.05, "hay": 0.001, "play": 0.002, "dude": 0.001}
WORDS = {word for words, _ in SENTENCES for word in words} | {*BACKGROUND, "</s>", "<unk>"}


@pytest.mark.parametrize("kept", [1000, 4])
@pytest.mark.parametrize("context", ["", "play", "play hey", "on hey", "the dude", "unknown hey"])
def test_what_can_follow_sums_to_one_even_when_pruned(tmp_path, monkeypatch, context, kept):
    monkeypatch.setattr(ngram, "MAX_NGRAMS", kept)
    write_arpa(tmp_path / "model.arpa", SENTENCES, BACKGROUND)
    model = kenlm.Model(str(tmp_path / "model.arpa"))
    before = model.score(context, eos=False)
    total = sum(10 ** (model.score(f"{context} {word}", eos=False) - before) for word in WORDS)
    assert total == pytest.approx(1, abs=1e-3)


def test_requests_beat_english_which_beats_nonsense(tmp_path):
    write_arpa(tmp_path / "model.arpa", SENTENCES, BACKGROUND)
    model = NgramModel(tmp_path / "model.arpa")
    texts = ["play hey jude", "play hey ya", "play hay dude", "play heigh jood"]
    scores = [model.log_probability(tuple(text.split())) for text in texts]
    assert scores == sorted(set(scores), reverse=True)
