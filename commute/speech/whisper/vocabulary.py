"""The tokens that the decoder may write: pieces of words, and the signs inside numbers."""

import re
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from commute.speech.whisper.engine import Tokens

Distribution = NDArray[np.float32]  # over the columns of the decoder's logits

# The first columns. Word pieces follow them.
SPECIAL = ("<|nocaptions|>", "<|notimestamps|>", "<|0.00|>", "<|endoftext|>")
NO_SPEECH, END = 0, 3
WORD_PIECE = re.compile(r" ?[^\W_]+|'[a-z]*| &")
# The last columns. Without them "7:30" would come out as "7 pm", and "£5.50" as "550".
AFTER_DIGIT, BETWEEN_DIGITS, BEFORE_DIGIT = ("%", "°"), tuple(":.,-/"), (" $", " £", " €", " -")
SIGNS = AFTER_DIGIT + BETWEEN_DIGITS + BEFORE_DIGIT
ATTACHED = slice(-len(SIGNS), -len(BEFORE_DIGIT))  # columns that only a digit can precede
OPEN = slice(-len(BETWEEN_DIGITS + BEFORE_DIGIT), None)  # and that only a digit can follow


def vocabulary_of(tokenizer: Tokenizer) -> NDArray[np.int32]:
    """The token of each column."""
    special = tokenizer.encode("".join(SPECIAL), add_special_tokens=False).ids
    pieces = tokenizer.decode_batch([[token] for token in range(special[END])])
    words = [token for token, piece in enumerate(pieces) if WORD_PIECE.fullmatch(piece)]
    return np.array(special + words + [pieces.index(sign) for sign in SIGNS], np.int32)


@lru_cache(maxsize=1)
def _tokenizer(definition: str) -> Tokenizer:
    """The models have the same one, and it takes 30 MB."""
    return Tokenizer.from_str(definition)


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = _tokenizer((folder / "tokenizer.json").read_text("utf-8"))
        self.tokens: NDArray[np.int32] = np.load(folder / "vocabulary.npy")
        self._columns = np.full(self._tokenizer.get_vocab_size(), -1, np.int32)
        self._columns[self.tokens] = np.arange(len(self.tokens))
        self._attached, self._open = set(self.tokens[ATTACHED]), set(self.tokens[OPEN])
        pieces = self._tokenizer.get_vocab()  # with "Ġ" for a leading space
        self._digits = {token for piece, token in pieces.items() if re.match("[0-9]", piece)}
        self.digits = np.isin(self.tokens, list(self._digits))  # columns that go on with a number

    def encode(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def writable(self, words: list[str]) -> Tokens:
        """The words' tokens, less those that the decoder cannot write."""
        tokens = self.encode("".join(f" {word}" for word in words))
        return tuple(
            token
            for place, (token, after) in enumerate(zip_longest(tokens, tokens[1:]))
            if self._columns[token] > END
            and (token not in self._attached or self.ends_in_digit(tokens[:place]))
            and (token not in self._open or after in self._digits)
        )

    def ends_in_digit(self, path: Tokens) -> bool:
        return bool(path) and self.piece(path[-1])[-1:].isdigit()

    def needs_digit(self, path: Tokens) -> bool:
        """Whether it stops in the middle of a number, as "7:" does."""
        return bool(path) and path[-1] in self._open

    def piece(self, token: int) -> str:
        return str(self._tokenizer.decode([token]))

    def cases(self, token: int) -> list[int]:
        """The columns of a token in any letter case, which all sound the same."""
        piece = str(self._tokenizer.id_to_token(token))  # with "Ġ" for a leading space
        space, letters = ("Ġ", piece[1:]) if piece[0] == "Ġ" else ("", piece)
        spellings = {letters, letters.lower(), letters.capitalize(), letters.upper()}
        tokens = (self._tokenizer.token_to_id(space + spelling) for spelling in spellings)
        return [column for t in tokens if t is not None and (column := self._columns[t]) >= 0]
