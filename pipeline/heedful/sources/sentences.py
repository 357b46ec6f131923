"""Splitting text into sentences."""

from sentencex import segment


def split_sentences(text: str) -> tuple[str, ...]:
    """By sentencex's rules for English. A line break always ends a sentence."""
    pieces = (piece.strip() for line in text.split("\n") for piece in segment("en", line))
    return tuple(piece for piece in pieces if piece)
