"""Automatic highlights, from attribution scores."""

from dataclasses import replace

from heedful.focus.ranking import Attribution
from heedful.focus.settings import HighlightCount
from heedful.sources.examples import Example
from heedful.sources.sentences import split_sentences


def annotate(example: Example, attribution: Attribution, count: HighlightCount) -> Example:
    """Highlight the top k sentences, in place of any highlights that the example came with."""
    counted = attribution.scores if count.of == "input" else split_sentences(example.target)
    k = min(max(int(count.share * len(counted)), count.min), count.max)
    return replace(example, highlights=attribution.top(k), phrases=())
