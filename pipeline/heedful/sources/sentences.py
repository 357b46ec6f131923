"""Splitting text into sentences."""

from sentencex import segment


def split_sentences(text: str) -> tuple[str, ...]:
    """By sentencex's rules for English. A line break always ends a sentence."""
    pieces = (piece.strip() for line in text.split("\n") for piece in segment("en", line))
    return tuple(piece for piece in pieces if piece)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each of `split_sentences` starts and ends."""
    spans, end = [], 0
    for sentence in split_sentences(text):
        start = text.index(sentence, end)
        spans.append((start, end := start + len(sentence)))
    return spans
