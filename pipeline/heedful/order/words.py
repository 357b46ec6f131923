"""Splitting text into the words that are permuted."""

from functools import cache
from typing import Any


@cache
def _english() -> Any:
    import spacy  # slow to import, and prediction never needs it

    return spacy.blank("en").tokenizer


def split_words(text: str) -> list[str]:
    """Words and punctuation, by spaCy's rules for English."""
    return [token.text for token in _english()(text) if not token.is_space]


def is_word(token: str) -> bool:
    return any(character.isalnum() for character in token)
