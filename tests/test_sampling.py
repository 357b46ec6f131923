"""The default audit against the exact one, on simulated classifiers."""

import numpy as np
import pytest

from heedful.order.acceptance import Outcome, acceptance_ratios
from heedful.order.sampling import FIRST, sampled_ratios, wanted

METRICS = ["accuracy", "omega_max", "omega_rand", "p_c", "p_f"]


def both_ways(shape, examples=4000):
    """[examples, metrics, 2] ratios, exact and sampled, and the mean of permutations predicted."""
    rng, exact, sampled, seen = np.random.default_rng(0), [], [], []
    for _ in range(examples):
        correct = rng.random() < 0.9
        accepted = rng.random(100) < rng.beta(*(shape if correct else (0.6, 1)))

        def first(count, correct=correct, accepted=accepted):
            said = np.where(accepted[:count], "a", "b")
            return Outcome(("a", "b", "c"), "a", "a" if correct else "b", said, np.zeros(count))

        count = FIRST
        while (more := wanted(first(count), 100)) > count:
            count = more
        exact.append([acceptance_ratios(first(100))[name] for name in METRICS])
        sampled.append([sampled_ratios(first(count))[name] for name in METRICS])
        seen.append(count)
    return np.array(exact, float), np.array(sampled, float), np.mean(seen)


def value(ratios):
    return ratios[..., 0].sum(axis=0) / ratios[..., 1].sum(axis=0)


def error(ratios):
    residuals = ratios[..., 0] - value(ratios) * ratios[..., 1]
    return np.sqrt((residuals**2).sum(axis=0)) / ratios[..., 1].sum(axis=0)


def unbiased(sampled, exact):
    difference = np.stack([sampled[..., 0] - exact[..., 0], exact[..., 1]], axis=-1)
    return (abs(value(difference)) <= 3 * error(difference)).all()


def test_like_the_paper_s_models_it_is_as_good_as_exact_for_a_quarter_of_the_work():
    exact, sampled, seen = both_ways((0.7, 0.3))
    assert np.array_equal(sampled[:, :2], exact[:, :2])
    assert unbiased(sampled, exact)
    # Intervals from runs of 100 examples hold the whole's exact figure as often as exact ones do.
    covered = [
        np.mean([abs(value(run) - value(exact)) <= 1.96 * error(run) for run in np.split(each, 40)])
        for each in (sampled, exact)
    ]
    assert covered[0] > covered[1] - 0.03
    assert (error(sampled) < 1.1 * error(exact)).all()
    assert seen < 25


@pytest.mark.parametrize("shape", [(0.3, 3), (8, 14)], ids=["rarely_accepts", "near_chance"])
def test_it_has_no_bias_on_other_models(shape):
    exact, sampled, _ = both_ways(shape, 1500)
    assert unbiased(sampled, exact)
