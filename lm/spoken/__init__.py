"""The words that people say for a written name: "blink-182" is "blink one eighty two"."""

from lm.spoken.decoration import bare
from lm.spoken.forms import SpokenForms
from lm.spoken.numbers import Reading

__all__ = ["Reading", "SpokenForms", "bare"]
