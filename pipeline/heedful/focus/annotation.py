"""Automatic highlights, from attribution scores."""

from dataclasses import replace

from heedful.focus.attribution import Attribution
from heedful.focus.settings import HighlightCount
from heedful.sources.examples import Example


def annotate(example: Example, attribution: Attribution, count: HighlightCount) -> Example:
    """Highlight the top k sentences, in place of any highlights that the example came with."""
    k = int(count.share * len(attribution.sentence_indices))
    return replace(example, highlights=attribution.top(min(max(k, count.min), count.max)))
