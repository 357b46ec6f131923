"""The committed run on real data belongs to this pipeline, and holds no weights or text."""

import subprocess
from pathlib import Path

from heedful.stages.params import load_params
from heedful.stages.run import value_at
from imports import PACKAGE

ROOT = Path(__file__).parents[1]
SMALL = ROOT / "runs/small"


def test_it_has_the_root_s_stages():
    for name in ("dvc.yaml", "pipeline/stage.py"):
        assert (SMALL / name).read_bytes() == (ROOT / name).read_bytes(), f"copy {name} there"
    assert (SMALL / "pipeline/heedful").resolve() == PACKAGE.resolve()


def test_each_of_its_entries_is_the_preset_s():
    run, preset = map(
        load_params, [SMALL / "params.yaml", PACKAGE / "templates/presets/small.yaml"]
    )
    assert run.order.classifiers
    assert run.focus.tasks
    assert run.order.hardening.methods == preset.order.hardening.methods
    for section in [
        "models.hub",
        *(f"focus.{each}" for each in ("tasks", "baselines", "vectors", "bertscore")),
        *(f"order.{each}" for each in ("sets", "training", "trained", "classifiers")),
    ]:
        for name, entry in value_at(run, section).items():
            assert entry == value_at(preset, section)[name], f"{section}.{name}"


def test_git_holds_none_of_its_data():
    listed = subprocess.run(["git", "ls-files", "data", "report"], cwd=SMALL, capture_output=True)
    assert listed.stdout == b""
