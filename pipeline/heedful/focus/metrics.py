"""The metrics of focus control, for one example."""

from collections.abc import Collection
from statistics import fmean

from heedful.focus.outputs import Output
from heedful.focus.ranking import top_is_highlighted
from heedful.focus.rouge import rouge, rouge_lsum
from heedful.sources.examples import Example
from heedful.sources.scores import Ratios


def focus_ratios(example: Example, output: Output, *, summaries: bool) -> Ratios:
    """The perplexities are stored as losses: the report takes their exponential."""
    loss, seen = -output.log_likelihood, output.sentence_indices
    ratios: dict[str, tuple[float, float]] = {
        "perplexity": (loss, output.target_tokens),
        "perplexity_by_example": (loss / output.target_tokens, 1),
        "swap_accuracy": swap_accuracy(output),
        "highlights_lost": (len(set(example.highlights) - set(seen)), len(example.highlights)),
    }
    if (text := output.generation) is not None:
        overlap = rouge(example.target, text)
        if summaries:
            overlap["rougeL"] = rouge_lsum(example.target, text)
        ratios |= {name: (value, 1) for name, value in overlap.items()}
        ratios["highlight_recall"] = (highlight_recall(example, seen, text, example.highlights), 1)
    if output.non_lead is not None and (text := output.non_lead_generation) is not None:
        recall = highlight_recall(example, seen, text, {output.non_lead})
        ratios["highlight_recall_non_lead"] = (recall, 1)
    return ratios


def swap_accuracy(output: Output) -> tuple[float, float]:
    """Is the target likelier under its own highlights than under others? A tie counts half."""
    own = output.log_likelihood
    wins = [0.5 if own == other else float(own > other) for other in output.swapped]
    return (fmean(wins), 1) if wins else (0, 0)


def highlight_recall(
    example: Example, seen: Collection[int], generation: str, highlights: Collection[int]
) -> float:
    """Is the input sentence that is closest to the generation, by ROUGE-L, a highlighted one?"""
    closeness = {index: rouge(example.sentences[index], generation)["rougeL"] for index in seen}
    return top_is_highlighted(closeness, highlights) if any(closeness.values()) else 0
