"""Tables, claims and the HTML report."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import ttest_rel

import heedful
import stored_runs
from heedful.focus.outputs import Output
from heedful.reporting.claims import claims_table
from heedful.reporting.differences import difference_tables
from heedful.reporting.formats import as_csv, as_latex, as_markdown
from heedful.reporting.paired import difference
from heedful.reporting.tables import tables
from heedful.sources.examples import Example
from heedful.sources.parquet import write_rows
from stored_runs import scores, stored

ROOT = Path(__file__).parents[1]
RNG = np.random.default_rng(0)
HARD, NOISE = RNG.uniform(0.1, 0.7, 200), RNG.normal(0, 0.02, (3, 200))
NOISE -= NOISE.mean(axis=1, keepdims=True)


def named(run, name):
    return next(table for table in tables(run) if table.name == name)


def test_the_paired_interval_is_that_of_a_paired_t_test_over_groups():
    first, second = HARD + NOISE[0], HARD + NOISE[1] + 0.01
    found = difference(scores("a", "rougeL", first), scores("b", "rougeL", second))
    expected = ttest_rel(*(each.reshape(-1, 2).mean(axis=1) for each in (first, second)))
    assert found.interval() == pytest.approx(tuple(expected.confidence_interval()), abs=3e-4)


def test_bold_needs_a_paired_lead_over_every_other_row():
    run = stored(
        scores("vanilla", "rougeL", HARD + NOISE[0]),
        scores("focus", "rougeL", HARD + NOISE[1] + 0.01),  # far within the rows' own intervals
        scores("vanilla", "rouge1", HARD - 0.1),
        scores("offset", "rouge1", HARD + NOISE[0]),
        scores("focus", "rouge1", HARD + NOISE[1] + 0.001),
        scores("vanilla", "perplexity", HARD),
        scores("focus", "perplexity", HARD + 0.1),
    )
    table = named(run, "focus-chat")
    assert table.bold == {("focus", "rougeL"), ("vanilla", "perplexity")}
    assert (as_markdown(table).count("**"), as_latex(table).count("textbf")) == (4, 2)
    assert "Preset trial" in table.caption
    assert set(table.cells.loc["examples"]) == {"200"}


def test_vectors_are_set_against_each_other_method_on_the_examples_that_they_share():
    run = stored(
        scores("offset", "rougeL", HARD),
        scores("focus", "rougeL", HARD[:100] - 0.02),
        scores("plus", "rougeL", HARD + 0.01),
        scores("plus@2", "rougeL", HARD, split="dev"),
        params={"focus": {"vectors": {"focus": {}, "plus": {}}}},
    )
    (table,) = difference_tables(run)
    assert table.data[["comparison", "value", "n"]].to_numpy().tolist() == [
        ["focus minus offset", -0.02, 50],
        ["plus minus offset", 0.01, 100],
        ["plus minus focus", 0.03, 50],
    ]
    assert table.cells.rougeL["focus minus offset"] == "-0.020 [-0.020, -0.020] n=50"


@pytest.mark.parametrize(
    ("methods", "expected"),
    [
        ({"abstain": 0.1}, {"abstain minus original": -0.8}),
        (
            {"control": 0.8, "abstain": 0.1},
            {"control minus original": -0.1, "abstain minus control": -0.7},
        ),
        ({}, {}),
    ],
)
def test_hardening_is_set_against_its_control_if_it_has_one(methods, expected):
    run = stored(
        scores("original", "p_c", [0.9] * 4, table="acceptance"),
        *(scores(name, "p_c", [each] * 4, table="hardening") for name, each in methods.items()),
    )
    rows = [row for table in difference_tables(run) for row in table.data.itertuples()]
    assert {row.comparison.removeprefix("chat: "): row.value for row in rows} == expected
    assert all(np.isnan(row.low) for row in rows)  # two inputs are too few for an interval


def test_the_paper_s_figure_and_the_spread_over_seeds_stand_beside_ours():
    def run(right, **others):
        audited = {"table": "acceptance", "dataset": "snli_test", "model": "roberta-large"}
        return stored(scores("original", "accuracy", np.arange(10) < right, **audited), **others)

    table = named(run(7, repeats={1: run(8).results, 2: run(9).results}), "acceptance-snli_test")
    assert table.cells.accuracy["roberta-large (paper)"] == "0.876"
    assert table.cells.accuracy["roberta-large"].endswith("] ±0.100")
    assert table.data[["value", "published", "seed_mean"]].to_numpy().tolist() == [
        [0.7, 0.876, 0.8]
    ]


@pytest.mark.parametrize(
    ("gains", "verdict"),
    [
        ({"vanilla": 0.1, "padding": 0.1, "keywords": 0.1}, "confirmed"),
        ({"vanilla": 0.1, "padding": 0.1, "keywords": 0.0}, "undecided"),
        ({"vanilla": 0.1}, "undecided"),
        ({"vanilla": 0.1, "padding": -0.1}, "refuted"),
        ({}, "not tested"),
    ],
)
def test_a_claim_s_verdict_follows_the_scores(gains, verdict):
    others = [scores(name, "rougeL", HARD + NOISE[0] - gain) for name, gain in gains.items()]
    claims = claims_table(stored(scores("offset", "rougeL", HARD + NOISE[1]), *others)).data
    assert claims.set_index("claim").verdict["offset beats the other baselines"] == verdict


def test_word_order_claims_leave_out_the_bag_of_words_and_partial_scrambles():
    def audit(model, dataset, accuracy, omega_max):
        where = {"table": "acceptance", "dataset": dataset, "model": model}
        shares = {"accuracy": accuracy, "omega_max": omega_max}
        return [scores("original", name, each > HARD, **where) for name, each in shares.items()]

    whole = {"sides": "both", "share": 1, "chunks": False}
    sets = {"all": {"permutations": whole}, "one": {"permutations": whole | {"sides": "premise"}}}
    parts = (
        audit("net", "all", 0.5, 0.6) + audit("net", "one", 1, 0) + audit("bag", "all", 0.5, 0.5)
    )
    claims = claims_table(
        stored(*parts, params={"order": {"sets": sets, "bags": {"bag": {}}}})
    ).data
    rows = claims[claims.claim == "omega_max is above accuracy"]
    assert rows[["on", "verdict"]].to_numpy().tolist() == [["net", "confirmed"]]


@pytest.mark.parametrize(("gain", "verdict"), [(0, "undecided"), (0.1, "confirmed")])
def test_a_rise_with_bleu_must_be_within_pairs(gain, verdict):
    """The easier a pair is, the more of its permutations are in the high bin."""
    easy, where = np.linspace(0.1, 0.8, 100), {"table": "acceptance", "model": "net"}
    bins = [
        scores("original", f"by_bleu2@{edge}", share * count, denominator=count, **where)
        for edge, share, count in [
            (0, easy, 2.0 ** np.arange(9, -1, -1).repeat(10)),
            (0.3, easy + gain, 1.0),
        ]
    ]
    claims = claims_table(stored(*bins)).data.set_index("claim")
    assert claims.verdict["Acceptance rises with BLEU-2"] == verdict


def test_models_are_not_compared_on_different_pairs():
    entropy, where = "accepted_entropy@right", {"table": "acceptance"}
    chinese = scores("original", entropy, HARD, model="net", **where)
    english = scores("original", entropy, HARD + 1, model="cnn", **where)
    params = {"order": {"trained": {"cnn": {"architecture": {"kind": "convnet"}}}}}
    for ids, verdict in [(chinese.id, "confirmed"), (chinese.id + "x", "not tested")]:
        claims = claims_table(stored(chinese.assign(id=ids), english, params=params)).data
        assert claims[claims.claim.str.contains("confidently")].verdict.item() == verdict


AWKWARD = "=50% & more_ a|b <script> {#} ~^\\ [x]"


def test_names_stay_text_in_every_format():
    table = named(stored(scores(AWKWARD, "rougeL", HARD)), "focus-chat")
    assert r"| =50% \& more\_ a\|b \<script\> {\#} \~^\\ [x] |" in as_markdown(table)
    assert r"=50\% \& more\_ a\textbar{}b \textless{}script\textgreater{} \{\#\}" in as_latex(table)
    assert f",'{AWKWARD}," in as_csv(table)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on the path")
def test_the_latex_compiles(tmp_path):
    run = stored(*(scores(f"[{at}] {AWKWARD}", "rougeL", HARD) for at in range(40)))
    body = "".join(map(as_latex, [*tables(run), claims_table(run)]))
    start = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    (tmp_path / "a.tex").write_text(rf"{start}{body}\end{{document}}")
    subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, check=True, input=b"")
    assert "too large" not in (tmp_path / "a.log").read_text("latin-1")


def test_panels_appear_with_the_text_which_stays_text_and_out_of_git(tmp_path):
    stored_runs.write(tmp_path, scores("focus", "rougeL", HARD))
    assert "Generations" not in heedful.report(tmp_path).read_text()
    example, folder = Example.of(("a <script> b.", "c."), "d", (1,)), tmp_path / "data/focus/chat"
    write_rows(folder / "splits/test.parquet", Example, [example])
    output = Output(example.id, "focus", 1, 0, (), (0, 1), "<img src=x>", None, None)
    write_rows(folder / "outputs/focus/test.parquet", Output, [output])
    page = heedful.report(tmp_path).read_text()
    assert "a &lt;script&gt; b. <span style=" in page
    assert "&lt;img src=x&gt;" in page
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    assert b"report" not in subprocess.check_output(["git", "status", "-s"], cwd=tmp_path)


@pytest.mark.parametrize(
    "run",
    [ROOT, ROOT / "runs/stock", pytest.param(ROOT / "runs/small", marks=pytest.mark.slow)],
    ids=["demo", "stock", "small"],
)
def test_the_committed_tables_are_rebuilt_from_the_scores_alone(tmp_path, run):
    for name in ("scores", "run"):
        shutil.copytree(run / "metrics" / name, tmp_path / "metrics" / name)
    heedful.report(tmp_path)
    made, kept = (
        {path.name: path.read_text("utf-8") for path in folder.glob("metrics/tables/*")}
        for folder in (tmp_path, run)
    )
    assert made == kept != {}
    assert len([*tmp_path.glob("metrics/figures/pdf/*")]) == len(
        [*run.glob("metrics/figures/png/*")]
    )


def test_scores_with_no_record_of_their_run_still_open(tmp_path):
    stored_runs.write(tmp_path, scores("focus", "rougeL", HARD))
    shutil.rmtree(tmp_path / "metrics/run")
    heedful.report(tmp_path)
    assert "Preset not recorded" in (tmp_path / "metrics/tables/focus-chat.md").read_text()
