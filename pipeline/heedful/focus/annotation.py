"""Automatic highlights, from attribution scores."""

from dataclasses import replace
from itertools import groupby

from heedful.focus.ranking import Attribution
from heedful.focus.settings import HighlightCount
from heedful.sources.examples import Example
from heedful.sources.sentences import split_sentences


def annotate(
    example: Example, attribution: Attribution, count: HighlightCount, *, paired: bool = False
) -> Example:
    """Highlight the top k sentences, in place of any highlights that the example came with.

    If `paired`, an example with a persona gets its best persona line and its best turn instead.
    """
    if paired and example.persona_lines:
        scores = attribution.by_sentence()
        parts = groupby(scores, key=lambda index: index < example.persona_lines)
        top = tuple(max(part, key=scores.__getitem__) for _, part in parts)
    else:
        counted = attribution.scores if count.of == "input" else split_sentences(example.target)
        top = attribution.top(min(max(int(count.share * len(counted)), count.min), count.max))
    return replace(example, highlights=top, phrases=())
