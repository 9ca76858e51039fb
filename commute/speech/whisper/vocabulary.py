"""The tokens that the decoder may write: pieces of words, with no punctuation or markup."""

import re
from functools import lru_cache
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


def vocabulary_of(tokenizer: Tokenizer) -> NDArray[np.int32]:
    """The token of each column."""
    special = tokenizer.encode("".join(SPECIAL), add_special_tokens=False).ids
    pieces = tokenizer.decode_batch([[token] for token in range(special[END])])
    words = [token for token, piece in enumerate(pieces) if WORD_PIECE.fullmatch(piece)]
    return np.array(special + words, np.int32)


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

    def encode(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def writable(self, words: list[str]) -> Tokens:
        """The words' tokens, less those that the decoder cannot write."""
        text = "".join(f" {word}" for word in words)
        return tuple(token for token in self.encode(text) if self._columns[token] > END)

    def piece(self, token: int) -> str:
        return str(self._tokenizer.decode([token]))

    def cases(self, token: int) -> list[int]:
        """The columns of a token in any letter case, which all sound the same."""
        piece = str(self._tokenizer.id_to_token(token))  # with "Ġ" for a leading space
        space, letters = ("Ġ", piece[1:]) if piece[0] == "Ġ" else ("", piece)
        spellings = {letters, letters.lower(), letters.capitalize(), letters.upper()}
        tokens = (self._tokenizer.token_to_id(space + spelling) for spelling in spellings)
        return [column for t in tokens if t is not None and (column := self._columns[t]) >= 0]
