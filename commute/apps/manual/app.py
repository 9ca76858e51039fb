"""The owner's manual: finds the section that answers a question, and the sentences to say."""

import logging
import re
import shutil
import threading
from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from commute.apps.manual import catalogue, wording
from commute.apps.manual.catalogue import Catalogue
from commute.apps.manual.search import Question, Weights
from commute.apps.manual.sections import Section
from commute.apps.manual.sentences import answer, sentences
from commute.apps.manual.shelf import Shelf
from commute.model.result import MAX_CHOICES, Choice, Meaning
from commute.speech.recogniser import Hypothesis
from commute.store.caches import cached, is_whole
from commute.store.database import Database
from commute.store.home import Home
from commute.store.settings import Settings
from commute.understand.embedding import MODEL, embedder
from commute.understand.loading import loading
from commute.understand.request import Request
from lm.confusions import Confusions

MAX_MEANINGS = 2 * MAX_CHOICES  # enough for a second list
UNLIKELY = 0.01  # too much so for that
MAX_TEXT = 4000  # characters of a section that are shown, around the answer
MAX_HEIGHT = 4320

_KEY = re.compile(r"manual:(?P<book>[0-9a-f]+):\d+(?::(?P<page>[1-9]\d{0,4}))?")

log = logging.getLogger(__name__)


class Manual:
    examples = Path(__file__).with_name("examples.toml")

    def __init__(self, home: Home, settings: Settings, database: Database) -> None:
        self.shelf = Shelf(home, database)
        self._cache, self._models = home.cache / "manual", settings.speech.models
        self._opened: tuple[str, Catalogue | None] | None = None  # with its revision
        self._opening = threading.RLock()

    @property
    def revision(self) -> str:
        return " ".join(book.digest for book in self.shelf.books())

    @property
    def is_indexed(self) -> bool:
        return not (revision := self.revision) or is_whole(self._folder(revision))

    @loading()
    def refresh(self) -> None:
        with self._opening:
            revision = self.revision
            if self._opened and self._opened[0] == revision and self.is_indexed:
                return
            folder = self._folder(revision)
            if revision:
                cached(folder, lambda draft: self._write(draft, revision.split()))
            self._opened = revision, Catalogue(folder) if revision else None
            for outdated in set(self._cache.glob("[!.]*")) - {folder}:
                shutil.rmtree(outdated, ignore_errors=True)

    def interpret(self, request: Request, intents: Sequence[Meaning]) -> Sequence[Meaning]:
        if not (question := self.question(request.hypotheses)):
            return []
        if not question.terms:  # "tell me about this"
            touched = request.context.most_salient("passage")
            if not touched or not (question := self.question([(touched.name, 0.0)])):
                return []
        if not question.terms:
            return []
        probabilities = self.weights.probabilities(question.scores, question.overall)
        count = min(max((probabilities > UNLIKELY).sum(), MAX_CHOICES), MAX_MEANINGS)
        rows = probabilities.argsort()[::-1][:count]
        return [_meaning(question, row, float(probabilities[row])) for row in rows]

    def question(self, hypotheses: Sequence[Hypothesis]) -> Question | None:
        """None if there is no manual to put it to."""
        if not self._opened:
            self.refresh()
        if not self._opened or not self._opened[1] or not hypotheses:
            return None
        return Question(hypotheses, self._opened[1], self._confusions, embedder(self._models))

    def page_image(self, key: str, height: int) -> Path | None:
        """A PNG of the PDF page that a choice's answer is on. Drawing takes a tenth of a second."""
        match = _KEY.fullmatch(key)
        if not match or not match["page"] or not (pdf := self.shelf.pdf(match["book"])):
            return None
        from commute.apps.manual.readers.pdf.document import draw

        page, height = int(match["page"]), min(max(height, 1), MAX_HEIGHT)
        folder = self._cache / "pages" / f"{match['book']}-{page}-{height}"
        try:
            return cached(folder, lambda f: draw(pdf, page, height, f / "page.png")) / "page.png"
        except (OSError, ValueError):
            log.warning("A page of the manual could not be drawn. Add the manual again.")
            return None

    @cached_property
    def weights(self) -> Weights:
        return Weights.load()

    @cached_property
    def _confusions(self) -> Confusions:
        return Confusions.load()

    def _folder(self, revision: str) -> Path:
        sources = catalogue.FORMAT, revision, MODEL, wording.THESAURUS.read_bytes()
        return self._cache / sha256(repr(sources).encode()).hexdigest()[:16]

    def _write(self, folder: Path, digests: Sequence[str]) -> None:
        """A section that is in two files, or twice in one, would share its probability."""
        distinct: dict[tuple[str, ...], tuple[str, Section]] = {}
        for digest in digests:
            for number, section in enumerate(self.shelf.sections(digest)):
                text = section.heading, *(paragraph.text for paragraph in section.paragraphs)
                distinct.setdefault(text, (f"manual:{digest}:{number}", section))
        catalogue.write(folder, dict(distinct.values()), embedder(self._models))


def _meaning(question: Question, row: int, probability: float) -> Meaning:
    number = int(question.candidates[row])
    key, section = question.catalogue.section(number)
    every = sentences(section)
    quoted = answer(every, question.sentence_scores(number, section.heading, every))
    said, place = " ".join(sentence.text for sentence in quoted), quoted[0].paragraph
    details: dict[str, str | int] = {"text": _around(section, place), "answer": said}
    if page := section.paragraphs[place].page:
        key, details["page"] = f"{key}:{page}", page
    choice = Choice(key, "passage", section.heading, details=details)
    scores = question.scores[row]
    return Meaning("manual", choice, probability=probability, answer=said, scores=scores)


def _around(section: Section, place: int) -> str:
    """All of it, unless it is long: then whole paragraphs, from a little before the answer's."""
    texts = [paragraph.text for paragraph in section.paragraphs]
    start, end = place, min(place + 2, len(texts))
    length = sum(map(len, texts[start:end]))
    while length < MAX_TEXT and end - start < len(texts):
        if start and (end == len(texts) or 3 * (place - start) < end - place):
            start -= 1
            length += len(texts[start])
        else:
            length += len(texts[end])
            end += 1
    return "\n".join(texts[start:end])
