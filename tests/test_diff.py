"""`heedful diff`"""

import itertools
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

import stored_runs
from heedful.reporting.changes import changes
from heedful.reporting.settings import Report
from stored_runs import scores, stored
from workspace import ENVIRONMENT

HARD = np.random.default_rng(0).uniform(0.2, 0.6, 140)
STRICT = Report(tolerances=dict.fromkeys(["rougeL", "swap_accuracy", "perplexity"], 0))


def git(*arguments):
    subprocess.run(["git", *arguments], env=ENVIRONMENT, check=True, capture_output=True)


def test_with_no_true_change_it_fails_under_5_percent_of_the_time():
    """Even with no tolerance: each run redraws every example's noise."""
    rng = np.random.default_rng(0)

    def run():
        return stored(
            *(
                part
                for method in ("offset", "focus")
                for part in (
                    scores(method, "rougeL", HARD[:60] + rng.normal(0, 0.1, 60)),
                    scores(method, "swap_accuracy", rng.random(60) < 0.4 + HARD[:60]),
                    scores(method, "perplexity", 3 + HARD[:60] + rng.normal(0, 0.1, 60)),
                )
            )
        )

    runs = [run() for _ in range(151)]
    failed = [
        any(each.verdict == "regression" for each in changes(before, after, STRICT)[0])
        for before, after in itertools.pairwise(runs)
    ]
    assert np.mean(failed) < 0.05


@pytest.mark.parametrize(
    ("method", "metric", "shift", "tolerance", "verdict"),
    [
        ("focus", "rougeL", -0.05, 0.01, "regression"),
        ("focus", "rougeL", 0.05, 0.01, "improvement"),
        ("focus", "rougeL", -0.05, 0.1, "within tolerance"),
        ("focus", "rougeL", -0.001, 0, "noise"),
        ("focus", "perplexity", 0.05, 0.04, "regression"),
        ("focus", "perplexity", 0.05, 0.06, "within tolerance"),
        ("focus-random", "rougeL", -0.05, 0.01, "changed"),
    ],
)
def test_verdicts_know_the_direction_and_the_tolerance(method, metric, shift, tolerance, verdict):
    jitter = np.tile([0.02, 0.02, -0.02, -0.02], 35)
    before, after = (stored(scores(method, metric, each)) for each in (HARD, HARD + jitter + shift))
    (found,), notes = changes(before, after, Report(tolerances={metric: tolerance}))
    assert (found.verdict, notes) == (verdict, [])


def test_unlike_runs_are_reported_and_only_shared_examples_are_compared():
    before = stored(scores("focus", "rougeL", HARD), scores("focus", "perplexity", HARD))
    after = stored(
        scores("focus", "rougeL", HARD[:100], precision="bf16"), scores("offset", "rougeL", HARD)
    )
    (found,), notes = changes(before, after, STRICT)
    assert found.verdict == "same"
    assert notes == [
        "Vanished: chat / bart / focus (perplexity).",
        "New, with no base: chat / bart / offset (rougeL).",
        "The examples changed, from 140 to 100 with 100 in common: chat / bart / focus (rougeL).",
        "The precision changed from fp32 to bf16: chat / bart / focus (rougeL).",
    ]


@pytest.fixture
def repository(command):
    """Its workspace is a folder within it."""
    git("init", "-q")
    Path("inner").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir("inner")
        Path("params.yaml").write_text("focus: {strength: 1, note: a|b}\n")
        stored_runs.write(Path(), scores("focus", "rougeL", HARD))
        yield command


def test_only_the_flag_makes_a_regression_fail(repository):
    git("add", ".")
    git("commit", "-qm", "Base")
    assert "No regressions" in repository("diff --fail-on-regression").stdout
    Path("params.yaml").write_text("focus: {strength: 0, note: <b>}\n")
    stored_runs.write(Path(), scores("focus", "rougeL", HARD / 2))
    printed = repository("diff").stdout
    assert "| focus.strength | 1 | 0 |" in printed
    assert r"| a\|b | \<b\> |" in printed
    found = json.loads(repository("diff HEAD --json --fail-on-regression", status=1).stdout)
    assert found["changes"][0]["after"] == pytest.approx(HARD.mean() / 2)
    Path("params.yaml").write_text("report: {tolerances: {rougeL: 3e-1}}\n")
    assert "within tolerance" in repository("diff --fail-on-regression").stdout


def test_with_no_base_it_says_so_and_succeeds_but_a_wrong_name_is_an_error(repository):
    assert "no base" in repository("diff --fail-on-regression").stdout
    git("add", "params.yaml")
    git("commit", "-qm", "No scores")
    for rev in ("HEAD", "HEAD~1", "0" * 40):
        assert "no base" in repository(f"diff {rev} --fail-on-regression").stdout
    assert "no commit mian" in repository("diff mian", status=2).stderr
