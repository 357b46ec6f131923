"""From per-example ratios to figures with intervals."""

import json
import math
import random

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from scipy.stats import binomtest

from heedful.focus.metrics import focus_ratios
from heedful.focus.outputs import Output
from heedful.focus.rouge import rouge, rouge_lsum
from heedful.reporting.headlines import as_text, summary
from heedful.reporting.intervals import estimate
from heedful.reporting.results import results_table
from heedful.reporting.samples import samples_page
from heedful.sources.examples import Example
from heedful.sources.pairs import Pair
from heedful.sources.scores import Subject

ASCII = st.lists(st.sampled_from(["Cats", "cat", "running", "ran", "it's", "3.5", "a_b", "?"]))


def results_of(scores):
    return results_table(pd.DataFrame(map(vars, scores)))


def scores(*rows):
    return pd.DataFrame(rows, columns=["group_id", "numerator", "denominator"])


@given(ASCII.map(" ".join), ASCII.map(" ".join))
def test_rouge_equals_rouge_score_s_on_english(reference, generation):
    stock = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True)
    expected = {name: each.fmeasure for name, each in stock.score(reference, generation).items()}
    assert rouge(reference, generation) == expected


def test_rouge_on_other_scripts_and_on_nothing():
    assert rouge("我喜欢猫", "我喜欢狗")["rouge1"] == 0.75
    assert rouge("кошка спит", "Кошка ест")["rouge1"] == 0.5
    assert set(rouge("a cat", "").values()) == {0}


def test_rouge_lsum_matches_sentence_by_sentence():
    texts = ("The cat slept. A dog ran.", "A dog ran. The cat slept.")
    assert (rouge(*texts)["rougeL"], rouge_lsum(*texts)) == (0.5, 1)
    assert rouge_lsum("The cat slept.", "") == 0


def test_focus_figures_by_hand():
    chat = ("the dog barks", "a cat sleeps", "it rains")
    rows = [
        (Example.of(chat, "a cat", (0, 2)), (1, -4.0, (-5.0,), (0, 1), "the dog cat a", 1, "cats")),
        (Example.of(chat, "b", (1,)), (3, -6.0, (-6.0,), (0, 1), None, None, None)),
        (Example.of(("x",), "c", (0,)), (2, -2.0, (), (0,), None, None, None)),
    ]
    subject = Subject("focus", "chat", "test", "model", "focus", "fp32")
    table = results_of(
        score
        for example, fields in rows
        for score in subject.scores(
            example, focus_ratios(example, Output("", "", *fields), summaries=False)
        )
    ).set_index("metric")
    expected = {
        "perplexity": (math.exp(12 / 6), 3),
        "perplexity_by_example": (math.exp((4 + 2 + 1) / 3), 3),
        "swap_accuracy": (0.75, 2),
        "rouge1": (2 / 3, 1),
        "highlight_recall": (1, 1),
        "highlight_recall_non_lead": (1, 1),
        "highlights_lost": (0.25, 3),
    }
    for metric, figure in expected.items():
        assert (table.value[metric], table.n[metric]) == pytest.approx(figure, abs=1e-4)


@pytest.mark.parametrize("hits", [0, 17, 60])
def test_a_plain_share_gets_wilson_s_interval(hits):
    found = estimate(scores(*((str(n), int(n < hits), 1) for n in range(60))))
    expected = binomtest(hits, 60).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(tuple(expected))


def test_the_bootstrap_resamples_groups_and_repeats_in_any_order():
    rng = random.Random(0)
    rows = [(str(n), rng.gauss(0, 1), 1) for n in range(400)]
    single, copied = estimate(scores(*rows)), estimate(scores(*rows * 4))
    assert single.high - single.low == pytest.approx(2 * 1.96 / 20, rel=0.1)
    assert (copied.low, copied.high) == pytest.approx((single.low, single.high))
    assert estimate(scores(*reversed(rows))) == single


def test_text_stays_text_in_the_samples_page():
    example = Example.of(("a <script> b", "# c"), "x|y", (1,), phrases=((0, 2, 10),))
    page = samples_page({example: {"focus": "*z*\n[w](u)"}})
    assert r"a <b>\<script\></b> b / <b>\# c</b>" in page
    assert page.splitlines()[-2:] == [r"| reference | x\|y |", r"| focus | \*z\* [w\](u) |"]


def test_a_figure_with_no_examples_is_null():
    subject = Subject("acceptance", "mnli", "dev", "model", "original", "fp32")
    table = results_of(subject.scores(Pair.of("a", "b", None), {"left_out": (1, 1), "p_c": (0, 0)}))
    assert table.to_csv(index=False).splitlines()[2].endswith("p_c,,,,0")
    assert json.dumps(summary(table)) == '{"mnli": {"model": {"original": {"p_c": null}}}}'
    assert as_text(table).endswith("model  none   1 of 1\nn by column: 0")
