"""What each reported metric means, and which way is better."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Metric:
    better: int  # 1 if higher is, -1 if lower is, and 0 if neither
    meaning: str


METRICS = {
    "precision_at_1": Metric(1, "the best-scored sentence is a highlighted one"),
    "precision_at_1_persona": Metric(1, "the same among a dialogue's persona lines alone"),
    "perplexity": Metric(-1, "of the references, over all their tokens"),
    "perplexity_by_example": Metric(-1, "from the mean of each example's mean loss"),
    "swap_accuracy": Metric(1, "a reference is likelier under its own highlights than another set"),
    "rouge1": Metric(1, "F1 of stemmed words against the reference"),
    "rouge2": Metric(1, "F1 of stemmed word pairs against the reference"),
    "rougeL": Metric(1, "F1 of the longest common subsequence; ROUGE-Lsum for summaries"),
    "bertscore": Metric(1, "F1 of token embeddings against the reference, not rescaled"),
    "highlight_recall": Metric(1, "the input sentence closest to the generation is highlighted"),
    "highlight_recall_non_lead": Metric(1, "the same with a random later sentence highlighted"),
    "accuracy": Metric(1, "right on the originals that could be permuted"),
    "accuracy_all": Metric(1, "right on every labelled original"),
    "omega_max": Metric(-1, "at least one permutation gets the original's gold label"),
    "omega_rand": Metric(-1, "more permutations get it than a guess would"),
    "p_c": Metric(-1, "the share that get it, where the original was right and at least one does"),
    "p_f": Metric(-1, "the share that get it, where the original was wrong and at least one does"),
    "p_c_all": Metric(-1, "as p_c, counting also examples with no accepted permutation"),
    "p_f_all": Metric(-1, "as p_f, counting also examples with no accepted permutation"),
    "entropy": Metric(0, "of predictions on permutations, in nats"),
    "abstained": Metric(-1, "an original is called unreadable"),
    "abstained_short": Metric(-1, "the same among originals too short to permute"),
}


def better(metric: str) -> int:
    found = METRICS.get(metric.removesuffix("_cue_free"))
    return found.better if found else 0
