"""The metrics of focus control, for one example."""

from statistics import fmean

from heedful.focus.outputs import Output
from heedful.focus.rouge import rouge
from heedful.sources.scores import Ratios


def focus_ratios(output: Output) -> Ratios:
    """The perplexities are stored as losses: the report takes their exponential."""
    loss = -output.log_likelihood
    overlap = {} if output.generation is None else rouge(output.target, output.generation)
    return {
        "perplexity": (loss, output.target_tokens),
        "perplexity_by_example": (loss / output.target_tokens, 1),
        "swap_accuracy": swap_accuracy(output),
        **{name: (value, 1) for name, value in overlap.items()},
        "highlights_lost": (output.highlights_lost, output.highlights),
    }


def swap_accuracy(output: Output) -> tuple[float, float]:
    """Is the target likelier under its own highlights than under others? A tie counts half."""
    own = output.log_likelihood
    wins = [0.5 if own == other else float(own > other) for other in output.swapped]
    return (fmean(wins), 1) if wins else (0, 0)
