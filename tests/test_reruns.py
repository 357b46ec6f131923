"""What DVC finds stale after each change, against what each stage was seen to read."""

import json
import shutil
from pathlib import Path

import pytest
from dvc.repo import Repo
from ruamel.yaml import YAML

import tiny
from imports import PACKAGE, imported_files
from mock_hub import serving, using
from workspace import Workspace

pytestmark = pytest.mark.slow

BRIEF = {"epochs": 1, "batch_size": 16, "lr": 0.01}
EVERY_KIND_OF_STAGE = {
    "runtime.workers": 0,
    "sources.hub.other": {"id": "open/pairs", "format": "nli"},
    "models.hub.scorer": {"id": "open/nli"},
    "models.vectors.glove": {"id": "open/glove", "file": "glove.txt"},
    "focus.baselines.keywords": {"dialogue": {"count": 2, "max_words": 3}},
    "focus.bertscore": {"scorer": {"layer": 1}},
    "order.sets.other": {"source": "other", "split": "dev", "limit": 4},
    "order.trained.cnn": {
        "base": "glove",
        "data": "minilm",
        "architecture": {"kind": "convnet", "hidden": 4},
        "training": BRIEF,
    },
    "order.classifiers.bag-of-words.sets.other": None,
    "order.mini_trees.nli_sample": {"tagger": "tagger", "data": "minilm"},
    "order.studies.minilm": {"set": "nli_sample", "size": 4},
}
# DVC can depend on a section, but not on its names alone, nor on the entries that a list names.
WHOLE_SECTIONS = {
    **dict.fromkeys(["score_focus", "samples", "bertscore"], ("focus.baselines", "focus.vectors")),
    "prepare_pairs": ("order.sets",),
    "acceptance": ("order.sets", "order.mini_trees", "order.classifiers.KEY.sets"),
    "acceptance_hardened": ("order.sets", "order.mini_trees", "order.classifiers.minilm.sets"),
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    """It has a copy of the package, so that source files can be changed."""
    folder = tmp_path_factory.mktemp("reruns")
    made = Workspace.tiny(folder / "work")
    (made.folder / "pipeline/heedful").unlink()
    shutil.copytree(
        PACKAGE, made.folder / "pipeline/heedful", ignore=shutil.ignore_patterns("templates")
    )
    made.set(EVERY_KIND_OF_STAGE)
    tiny.save_tagger(made.folder / "tagger")
    hub = tiny.save_classifier(folder / "hub/open/nli").parent
    for name in ("glove", "pairs"):
        (hub / name).mkdir()
    (hub / "glove/glove.txt").write_text("a 1 2\nthe 3 4\n")
    shutil.copy(tiny.SAMPLE / "nli_test.jsonl", hub / "pairs/train.jsonl")
    with serving(hub.parent) as address:
        made.environment |= using(address, folder / "cache")
        made.environment["PYTHONPATH"] = str(Path(__file__).with_name("tracing"))
        made.repro()
    return made


def leaves(value, *keys):
    if isinstance(value, dict) and value:
        for key, each in value.items():
            yield from leaves(each, *keys, key)
    else:
        yield ".".join(keys)


def under(name, parents, separator="."):
    return any(f"{name}{separator}".startswith(f"{each}{separator}") for each in parents)


def test_a_change_makes_stale_the_stages_that_read_it_and_no_others(workspace, monkeypatch):
    """One test, because each process that took a part would have to run the whole pipeline."""
    monkeypatch.chdir(workspace.folder)
    read = {file.name: json.loads(file.read_text()) for file in Path(".scratch/traces").iterdir()}
    stages = {stage.addressing: stage for stage in Repo().index.stages}
    kinds = set(YAML().load(Path("dvc.yaml"))["stages"]) - {"repeat"}
    assert {name.partition("@")[0] for name in read} == kinds

    def stale(params):
        return {
            name
            for name, stage in stages.items()
            for dep in stage.deps
            if hasattr(dep, "params") == params and dep.status()
        }

    def sections(stage):
        kind, _, key = stage.partition("@")
        return [each.replace("KEY", key) for each in WHOLE_SECTIONS.get(kind, ())]

    for key in leaves(YAML().load(Path("params.yaml"))):
        with workspace.restoring("params.yaml"):
            workspace.set({key: "changed"})
            readers = {name for name in read if under(key, read[name]["values"] + sections(name))}
            assert stale(params=True) == readers, key
    for name, seen in read.items():
        declared = [each for dep in stages[name].params for each in dep.params]
        assert all(under(key, declared) for key in seen["listed"]), name

    code = {
        name: imported_files(f"stages/{each.cmd.split()[2]}.py") for name, each in stages.items()
    }
    for file in Path("pipeline/heedful").rglob("*.py"):
        with workspace.restoring(file) as path:
            path.write_text("changed")
            module = file.relative_to("pipeline/heedful").as_posix()
            assert stale(params=False) == {name for name in code if module in code[name]}, module
    for name, seen in read.items():
        # `report` only copies the params into its record.
        used = seen["code"] + seen["defaults"] * (name != "report")
        modules = {each.rpartition("/heedful/")[2] for each in used if "__init__" not in each}
        assert modules <= code[name], name

    for file in filter(Path.is_file, [*Path("data/sample").iterdir(), *Path("tiny").rglob("*")]):
        with workspace.restoring(file) as path:
            path.write_text("changed")
            readers = {name for name in read if under(file.as_posix(), read[name]["inputs"], "/")}
            assert stale(params=False) == readers, file
    for name, seen in read.items():
        deps = [dep.def_path for dep in stages[name].deps if not hasattr(dep, "params")]
        assert all(under(path, deps, "/") for path in seen["inputs"]), name
        data = [path for path in deps if path.startswith("data/")]
        assert all(any(under(path, [dep], "/") for path in seen["inputs"]) for dep in data), name

    # Where DVC cannot be so exact, a cheap stage whose output stays the same shields the model's.
    workspace.set({"order.sets.other.permutations": {"count": 7}})
    workspace.set({"focus.baselines.keywords.news": {"count": 3, "max_words": 5}})
    ran = workspace.repro("predict@minilm", "predict@bag-of-words", "finetune@dialogue-keywords")
    assert {name for name in ran if name.startswith(("predict", "finetune", "train"))} == {
        "predict@bag-of-words"
    }
