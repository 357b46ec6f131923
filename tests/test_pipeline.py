"""A real `dvc repro` on tiny random models."""

import json

import pytest
import transformers

import heedful
from workspace import Workspace


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    made = Workspace.tiny(tmp_path_factory.mktemp("pipeline") / "my workspace")
    made.repro()
    made.commit()
    return made


def test_results_hold_both_branches(workspace):
    results = workspace.results()
    assert " ".join(results) == "table dataset split model method metric value low high n"
    assert results.groupby("table").method.agg(set).to_dict() == {
        "attribution": {"random", "first", "last", "overlap", "gate"},
        "focus": {
            "vanilla",
            "offset",
            "offset@0.5",
            "offset@2",
            "focus",
            "focus-random",
            "focus@0",
        },
        "acceptance": {"original"},
        "hardening": {"max-entropy"},
    }
    figures = results.dropna()
    assert ((figures.low <= figures.value) & (figures.value <= figures.high)).all()
    test = results.query("table == 'focus' and split == 'test'").set_index(["method", "metric"])
    assert test.loc[("vanilla", "swap_accuracy"), ["value", "n"]].tolist() == [0.5, 10]
    assert test.value["focus", "perplexity"] != test.value["vanilla", "perplexity"]
    entropy = results.query("metric == 'entropy' and model == 'minilm'").set_index("method").value
    assert entropy["max-entropy"] > entropy["original"]


def test_the_offset_is_the_best_on_dev_and_the_dial_starts_at_vanilla(workspace):
    dev = workspace.results().query("split == 'dev' and metric == 'perplexity'")
    perplexity = dev.set_index("method").value
    assert perplexity["offset"] == perplexity[["offset@0.5", "offset@2"]].min()
    assert perplexity["focus@0"] == pytest.approx(perplexity["vanilla"], rel=1e-5)


def test_each_method_has_a_bertscore_and_samples(workspace):
    scored = workspace.results().query("split == 'test' and metric == 'bertscore'").method
    samples = (workspace.folder / "data/focus/dialogue/samples.md").read_text("utf-8")
    assert [samples.count(f"\n| {method} |") for method in scored] == [10] * 4


def test_the_bag_of_words_is_the_floor_of_the_tables_and_the_analyses(workspace):
    bag = workspace.results().query("model == 'bag-of-words'").set_index("metric").value
    assert bag[["p_c_all", "p_f_all", "p_c_all_cue_free"]].tolist() == [1, 0, 1]
    assert bag["omega_x@0"] == bag["omega_x@0.9"] == bag["omega_max"] == bag["accuracy"]
    pages = [path.read_text("utf-8") for path in workspace.folder.glob("metrics/tables/by_*.md")]
    assert len(pages) == 4
    assert all("nli_sample: bag-of-words |" in page and "| left out |" in page for page in pages)


def test_the_report_has_the_text_and_dvc_shows_its_figures(workspace):
    page = (workspace.folder / "report/heedful.html").read_text("utf-8")
    for part in (
        "Generations, dialogue",
        "Attribution, dialogue",
        "Scrambles that minilm",
        ">cpu<",
    ):
        assert part in page
    shown = json.loads(workspace.run("dvc", "plots", "diff", "--json", "-o", ".scratch").stdout)
    assert "metrics/figures/png/dial.png" in shown["data"]


def test_the_diff_finds_results_stale_when_dvc_does(workspace):
    def notes():
        return "".join(heedful.diff(directory=workspace.folder).notes)

    assert notes() == ""
    for changes, cause in [
        ({"runtime.device": "cpu", "report.tolerances": {"p_c": 0.5}}, None),
        ({"focus.tasks.dialogue.vectors.lr": 1e-5}, "focus.tasks.dialogue.vectors"),
        ({"focus.attributions": ["gate", "loo"]}, "attribute@dialogue-loo has not run"),
    ]:
        with workspace.restoring("params.yaml"):
            workspace.set(changes)
            assert cause in notes() if cause else notes() == ""
    with workspace.restoring("data/sample/nli_test.jsonl") as path:
        path.write_bytes(path.read_bytes().replace(b"The", b"the"))
        assert "data/sample/nli_test.jsonl" in notes()


def test_a_second_repro_runs_nothing_and_leaves_git_clean(workspace):
    assert workspace.repro() == set()
    assert workspace.run("git", "status", "--porcelain").stdout == ""


def test_git_holds_the_scores_and_none_of_the_big_outputs(workspace):
    tracked = workspace.run("git", "ls-files", "data", "metrics").stdout.split()
    assert "metrics/scores/focus/dialogue.parquet" in tracked
    assert all(name.startswith(("metrics/", "data/sample/")) for name in tracked)


def test_metrics_show_gives_the_table_s_figures(workspace):
    shown = json.loads(workspace.run("dvc", "metrics", "show", "--json").stdout)
    summary = shown[""]["data"]["metrics/summary.json"]["data"]
    expected = workspace.results().query("method == 'max-entropy' and metric == 'omega_max'").value
    assert summary["nli_sample"]["minilm"]["max-entropy"]["omega_max"] == expected.item()


def test_the_hardened_model_is_a_plain_checkpoint(workspace):
    folder = workspace.folder / "data/models/minilm-max-entropy"
    classify = transformers.pipeline("text-classification", str(folder), top_k=None)
    scores = classify({"text": "A cat sleeps.", "text_pair": "An animal rests."})
    assert {each["label"] for each in scores} == {"contradiction", "NEUTRAL", "entailment"}


@pytest.mark.parametrize(
    ("changes", "stale"),
    [
        ({"runtime.device": "cpu", "runtime.batch_tokens": 512}, set()),
        ({"focus.tasks.dialogue.vectors.lr": 0.5}, {"train_focus@dialogue-focus", "report"}),
        ({"order.bags.bag-of-words.c": 1.0}, {"train_bag@bag-of-words", "report"}),
    ],
)
def test_a_param_makes_only_its_own_stages_stale(workspace, changes, stale):
    with workspace.restoring("params.yaml"):
        workspace.set(changes)
        assert workspace.stale() == stale
        diff = json.loads(workspace.run("dvc", "params", "diff", "--json").stdout)
        assert set(diff["params.yaml"]) == set(changes)


def test_a_misspelt_key_stops_the_first_stage_of_any_branch(workspace):
    with workspace.restoring("params.yaml"):
        workspace.set({"order.sets.nli_sample.permutations.cuont": 6})
        done = workspace.run(
            "python", "pipeline/stage.py", "finetune", "dialogue", "vanilla", check=False
        )
    assert done.returncode == 2
    assert done.stderr == (
        "error: params.yaml: order.sets.nli_sample.permutations:"
        " unknown key 'cuont'; the nearest valid key is 'count'\n"
    )


def test_reordering_a_file_reruns_only_its_reader(workspace):
    with workspace.restoring("data/sample/dialogues.jsonl") as path:
        path.write_bytes(b"".join(reversed(path.read_bytes().splitlines(keepends=True))))
        assert workspace.repro() == {"read@dialogues"}
    workspace.repro()
