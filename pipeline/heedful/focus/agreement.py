"""How well sentence scores agree with people's highlights."""

from collections.abc import Callable, Mapping

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from heedful.focus.ranking import top_is_highlighted
from heedful.focus.rouge import rouge, stems
from heedful.sources.examples import Example
from heedful.sources.scores import Ratios

_STOP_WORDS = frozenset(stems(" ".join(ENGLISH_STOP_WORDS)))


def overlap(example: Example, index: int) -> float:
    """F1 of content words with the target, plus ROUGE-2: the best form of those tried on dev."""
    texts = example.target, example.sentences[index]
    one, other = (set(stems(text)) - _STOP_WORDS for text in texts)
    return 2 * len(one & other) / max(1, len(one) + len(other)) + rouge(*texts)["rouge2"]


# Scores for a sentence that need no model.
MODEL_FREE: dict[str, Callable[[Example, int], float]] = {
    "random": lambda example, index: 0,
    "first": lambda example, index: -index,
    "last": lambda example, index: index,
    "overlap": overlap,
}


def agreement_ratios(example: Example, scores: Mapping[int, float]) -> Ratios:
    ratios = {"precision_at_1": (top_is_highlighted(scores, example.highlights), 1.0)}
    # People nearly always pick the last turn, so the choice of persona line is the harder test.
    persona = {index: score for index, score in scores.items() if index < example.persona_lines}
    if persona.keys() & example.highlights:
        ratios["precision_at_1_persona"] = (top_is_highlighted(persona, example.highlights), 1)
    return ratios
