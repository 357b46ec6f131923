import subprocess
from pathlib import Path

import pytest
from dvc.repo import Repo
from ruamel.yaml import YAML
from typer.testing import CliRunner

from heedful.cli.app import app
from heedful.stages.params import load_params
from imports import PACKAGE
from workspace import Workspace


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def init(*arguments):
    return CliRunner().invoke(app, ["init", *arguments])


def test_local_data_replaces_every_hub_source():
    for source in YAML().load(PACKAGE / "templates/local-copies.yaml")["sources"].values():
        Path("copies", source["path"]).parent.mkdir(parents=True, exist_ok=True)
        Path("copies", source["path"]).touch()
    assert init("runs/small", "--preset", "small", "--data", "copies").exit_code == 0
    sources = load_params(Path("runs/small/params.yaml")).sources
    assert not sources.hub
    assert sources.files["mnli_matched"].path == Path("../../copies/nli/mnli_matched.jsonl.gz")
    stages = Workspace(Path("runs/small")).run("dvc", "stage", "list", "--name-only").stdout
    assert {"read@mnli_matched", "predict@roberta-large"} <= set(stages.split())


def test_a_workspace_inside_a_repository_joins_it():
    subprocess.run(["git", "init", "-q"], check=True)
    assert init("inner", "--preset", "small").exit_code == 0
    assert not Path("inner/.git").exists()
    stages = Workspace(Path("inner")).run("dvc", "stage", "list", "--name-only").stdout
    assert "download@mnli_matched" in stages.split()


@pytest.mark.parametrize("preset", ["small", "paper"])
def test_a_preset_s_graph_makes_every_file_that_it_needs(preset):
    init("work", "--preset", preset)
    with Repo("work") as repository:
        stages = list(repository.index.graph)  # a cycle, or two stages with one output, would raise
        made = [f"{out.def_path}/" for stage in stages for out in stage.outs]
        needed = {f"{dep.def_path}/" for stage in stages for dep in stage.deps}
    data = [path for path in needed if path.startswith(("data/", "metrics/"))]
    assert len(data) > 100
    assert [
        path
        for path in data
        if not any(each.startswith(path) or path.startswith(each) for each in made)
    ] == []


def test_init_again_mends_the_link_and_keeps_the_params():
    init("work")
    Path("work/params.yaml").write_text("mine")
    Path("work/pipeline/heedful").unlink()
    Path("work/pipeline/heedful").symlink_to("elsewhere")
    assert init("work", "--preset", "small").exit_code == 2
    stages = Path("work/dvc.yaml").read_text()
    Path("work/dvc.yaml").write_text("edited")
    assert init("work").exit_code == 0
    assert [Path(f"work/dvc.yaml{end}").read_text() for end in ("", ".old")] == [stages, "edited"]
    assert Path("work/pipeline/heedful").resolve() == PACKAGE
    assert Path("work/params.yaml").read_text().startswith("mine\nreport:\n  more_seeds: []")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["."], "is not empty"),
        (["notes.txt"], "is not empty"),
        (["new", "--preset", "small", "--data", "nowhere"], "nowhere has no personachat/"),
        (["new", "--data", "."], "brings its own data"),
    ],
)
def test_a_refusal_writes_nothing(arguments, message):
    Path("notes.txt").touch()
    result = init(*arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert list(Path().iterdir()) == [Path("notes.txt")]
