"""DVC's other commands, and additions to the params, with real processes."""

import json
import re
import sys
from pathlib import Path

import pandas as pd
import pytest
import torch
from ruamel.yaml import YAML
from safetensors.torch import load_file

import tiny

pytestmark = pytest.mark.slow


def test_a_clone_that_pulls_has_nothing_to_run(clone):
    clone.run("dvc", "pull")
    assert clone.repro() == set()


@pytest.mark.parametrize("options", [[], ["--temp"]])
def test_an_experiment_changes_only_its_own_metrics(clone, options):
    clone.run("dvc", "pull")
    setting = "focus.tasks.dialogue.vectors.lr=2e-1"
    log = clone.run("dvc", "exp", "run", "--name", "trial", "-S", setting, *options).stdout
    assert "Running stage 'train_focus@dialogue-focus'" in log
    assert "Running stage 'finetune" not in log
    diff = json.loads(clone.run("dvc", "metrics", "diff", "HEAD", "trial", "--json").stdout)
    assert "dialogue.bart.focus.perplexity" in diff["metrics/summary.json"]
    assert all(name.startswith("dialogue.bart.focus") for name in diff["metrics/summary.json"])


def test_the_other_baselines_join_by_a_params_edit(clone):
    clone.run("dvc", "pull")
    keywords = {"dialogue": {"count": 2, "max_words": 3}}
    clone.set({"focus.baselines.padding": {}, "focus.baselines.keywords": keywords})
    assert {name for name in clone.repro() if "dialogue-" in name and "bertscore" not in name} == {
        f"{stage}@dialogue-{baseline}"
        for stage in ("prepare_baseline", "finetune", "evaluate_baseline")
        for baseline in ("padding", "keywords")
    }
    assert {"padding", "keywords"} < set(clone.results().method)


def test_a_trained_classifier_joins_with_its_analyses_and_study(clone):
    clone.run("dvc", "pull")
    trained = {"base": "minilm", "data": "minilm", "architecture": {"kind": "convnet", "hidden": 8}}
    clone.set(
        {
            "order.trained.cnn": trained | {"training": {"epochs": 1, "batch_size": 8, "lr": 0.01}},
            "order.sets.plain": {"source": "nli_sample", "split": "test", "limit": 30},
            "order.sets.plain.permutations": {"count": 0},
            "order.classifiers.cnn": {"sets": {"nli_sample": None, "plain": None}},
            "order.mini_trees.nli_sample": {"tagger": "tagger", "data": "minilm"},
            "order.studies.cnn": {"set": "nli_sample", "size": 4},
        }
    )
    tiny.save_tagger(clone.folder / "tagger")
    clone.repro()
    results = clone.results().query("model == 'cnn'")
    assert results.metric.str.startswith("by_pos_ratio@").any()
    assert "omega_max" not in set(results.query("dataset == 'plain'").metric)
    study = clone.folder / "data/order/studies/cnn"
    answered = pd.read_csv(study / "sheet.csv").assign(
        label=pd.read_parquet(study / "key.parquet").label
    )
    answered.to_excel(clone.folder / "one.xlsx", index=False)
    scores = clone.run("heedful", "score-study", study, "one.xlsx").stdout
    assert f"one.xlsx,all,accuracy,1.0,{len(answered)}\n" in scores


def test_the_docs_example_adds_a_user_s_own_models_and_data(clone):
    clone.run("dvc", "pull")
    page = (Path(__file__).parents[1] / "docs/params.md").read_text("utf-8")
    example = YAML(typ="safe").load(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1])
    clone.set(
        {
            f"{section}.{kind}.{name}": value
            for section, kinds in example.items()
            for kind, entries in kinds.items()
            for name, value in entries.items()
        }
    )
    pd.DataFrame(tiny.sample("nli_test.jsonl")[:9]).to_csv(clone.folder / "pairs.csv")
    for name, count in [("train", 24), ("dev", 4), ("test", 4)]:
        rows = [{"text": f"[[{name} {n}.]] i sew.", "target": "hi."} for n in range(count)]
        pd.DataFrame(rows).to_csv(clone.folder / f"notes_{name}.csv")
    tiny.save_classifier(clone.folder / "checkpoints/classifier")
    tiny.save_generator(clone.folder / "checkpoints/writer", "llama")
    assert "finetune@dialogue-vanilla" not in clone.repro()
    found = set(clone.results()[["dataset", "model", "method"]].itertuples(index=False))
    assert {("my_pairs", "mine", "original"), ("notes", "writer", "focus")} <= found


def test_what_leaves_the_params_leaves_the_results(clone):
    clone.run("dvc", "pull")
    clone.set({"order.hardening.models": [], "focus.tasks": {}})
    assert clone.repro() == {"report", "publish"}
    assert set(clone.results().table) == {"acceptance"}


def test_a_further_seed_gives_that_seed_s_results_and_the_spread(clone):
    clone.run("dvc", "pull")
    clone.set({"focus.tasks": {}, "order.bags": {}, "order.hardening.models": []})
    clone.set({"order.classifiers": {"minilm": {"sets": {"nli_sample": None}}}, "seed": 1})
    clone.repro()
    alone = (clone.folder / "metrics/results.csv").read_text()
    clone.set({"seed": 0, "report.more_seeds": [1]})
    clone.repro()
    assert (clone.folder / "metrics/run/seed-1.csv").read_text() == alone
    assert pd.read_csv(clone.folder / "metrics/tables/acceptance-nli_sample.csv").seed_sd.max() > 0
    assert clone.repro() == set()


def test_the_size_of_batches_changes_scores_by_rounding_alone(clone):
    clone.run("dvc", "pull")
    before = clone.results()
    clone.set({"runtime.batch_tokens": 300})
    assert clone.repro() == set()
    clone.repro("--force", "--downstream", "select@minilm", "finetune@dialogue-vanilla")
    pd.testing.assert_frame_equal(clone.results(), before, rtol=1e-3, atol=1e-4)


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="Ray has no build for this Python")
def test_two_ray_workers_give_the_same_results(clone):
    clone.run("dvc", "pull")
    # Several shards each. Thread counts decide the last digits, and each worker gets one core.
    clone.environment["OMP_NUM_THREADS"] = "1"
    clone.set(
        {
            "order.sets.nli_sample.limit": None,
            "focus.tasks.dialogue.data.vectors.limit": 100,
            "focus.tasks.dialogue.data.test.limit": None,
        }
    )
    stages = ["predict@minilm", "annotate@dialogue-focus", "evaluate_focus@dialogue-focus"]
    clone.repro(*stages)
    alone = (clone.folder / "dvc.lock").read_text()
    clone.set({"runtime.workers": 2})
    assert clone.repro(*stages) == set()
    assert clone.repro("--force", "--single-item", *stages) == set(stages)
    assert (clone.folder / "dvc.lock").read_text() == alone

    clone.set({"runtime.workers": 9999})
    refused = clone.run("dvc", "repro", "--force", "--single-item", stages[0], check=False)
    assert "`runtime.workers` is 9999" in refused.stderr


def test_two_processes_train_the_same_weights(clone):
    clone.run("dvc", "pull")
    stage, file = (
        "train_focus@dialogue-focus",
        "data/focus/dialogue/vectors/focus/focus.safetensors",
    )
    alone = load_file(clone.folder / file)
    clone.set({"runtime.processes": 2})
    assert clone.repro("--force", "--single-item", stage) == {stage}
    together = load_file(clone.folder / file)
    torch.testing.assert_close(together, alone, atol=1e-4, rtol=0)
    assert not torch.equal(together["bias"], alone["bias"]), "the sums should be in another order"
