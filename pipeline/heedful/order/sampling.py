"""An audit that predicts only as many of each pair's permutations as its metrics need.

Most of an audit's error comes from which pairs were drawn, not which permutations. So a pair's
accepted share comes from a fixed first few, which keeps it unbiased, and the rest are predicted
only while its `omega_max` or `omega_rand` outcome is open.
"""

from functools import cache
from itertools import islice

import numpy as np
from scipy.special import betaln, comb

from heedful.order.acceptance import Outcome, acceptance_ratios, outcome_of
from heedful.order.prediction import Predictor, shard_size
from heedful.order.rows import Permuted, Prediction
from heedful.runtime.shards import Job
from heedful.sources.scores import Ratios

FIRST = 8
FIRST_IF_WRONG = 24  # these pairs are few, and `p_f` rests on them alone
_DOUBT = 0.02  # the chance, at most, that the rest would change a pair's `omega_rand` outcome


def wanted(outcome: Outcome, count: int) -> int:
    """How many of a pair's `count` permutations should be predicted, given those that have been."""
    seen, hits = len(outcome.predicted), int(outcome.accepted.sum())
    if seen < (first := min(_first(outcome), count)):
        return first
    if hits and not _in_doubt(hits, seen, count, outcome.choices):
        return seen
    return min(count, seen + max(2, seen // 4))


@cache
def _in_doubt(hits: int, seen: int, count: int, choices: int) -> bool:
    """By the beta-binomial chances of further hits, under Jeffreys' prior."""
    left, more = count - seen, np.arange(count - seen + 1)
    a, b = hits + 0.5, seen - hits + 0.5
    chances = comb(left, more) * np.exp(betaln(a + more, b + left - more) - betaln(a, b))
    changed = ((hits + more) * choices > count) != (hits * choices > seen)
    return bool(chances[changed].sum() > _DOUBT)


def sampled_ratios(outcome: Outcome) -> Ratios:
    """As `acceptance_ratios`, for the metrics that sampling leaves unbiased."""
    ratios = acceptance_ratios(outcome)
    # Where a pair stopped depends on its hits, so a mean over all that it saw would be biased.
    share = outcome.accepted[: _first(outcome)].mean()
    means = {name: ratios[name][1] for name in ("p_c", "p_f", "p_c_all", "p_f_all")}
    return {name: ratios[name] for name in ("accuracy", "omega_max", "omega_rand")} | {
        name: (share * counts, counts) for name, counts in means.items()
    }


def _first(outcome: Outcome) -> int:
    return FIRST if outcome.correct else FIRST_IF_WRONG


def sampling_job(
    predictor: Predictor, count: int, *, cue_free: bool, merge: bool, exact: bool
) -> Job[Permuted, Prediction]:
    """A prediction holds the original and its first permutations. Rows with none get none."""
    classes = predictor.labels

    def compute(given: list[Permuted]) -> list[Prediction]:
        rows = [row for row in given if row.count]
        texts = [row.texts(cue_free=cue_free) for row in rows]
        found: list[list[tuple[float, ...]]] = [[] for _ in rows]
        goals = {at: row.count if exact else min(FIRST, row.count) for at, row in enumerate(rows)}
        while goals := {at: goal for at, goal in goals.items() if goal >= len(found[at])}:
            asked = {at: texts[at][len(found[at]) : goal + 1] for at, goal in goals.items()}
            answers = iter(predictor.probabilities([each for at in asked for each in asked[at]]))
            for at in asked:
                found[at] += islice(answers, len(asked[at]))
                outcome = outcome_of(str(rows[at].label), classes, found[at], merge)
                goals[at] = wanted(outcome, rows[at].count)
        return [
            Prediction(row.id, row.label, classes, tuple(each), ())
            for row, each in zip(rows, found, strict=True)
        ]

    usual = count if exact else max(min(count, FIRST_IF_WRONG), count // 4)
    return Job("audit", compute, Prediction, shard_size(1 + usual))
