import os
import shlex
from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

import tiny
from chats import EXAMPLES, LAYOUT
from heedful.api import resuming
from heedful.cli.app import app
from heedful.focus.encoding import encode
from heedful.models.generator import Generator
from heedful.models.loading import Pretrained
from heedful.runtime.device import Runtime
from heedful.runtime.settings import RuntimeSettings
from workspace import Workspace

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_cache(tmp_path_factory, monkeypatch):
    """No test resumes another's work."""
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(resuming, "user_cache_path", cache.joinpath)


@pytest.fixture(scope="session")
def runtime():
    """Tests of equality use float32."""
    return Runtime.pick(RuntimeSettings(device="cpu", precision="fp32"))


@pytest.fixture(scope="session", params=tiny.GENERATORS)
def generator(request, tmp_path_factory, runtime):
    """A frozen tiny model of each supported architecture."""
    folder = tiny.save_generator(tmp_path_factory.mktemp(request.param), request.param)
    return Generator.load(folder, runtime)


@pytest.fixture(scope="session")
def real_data():
    if not (folder := os.environ.get("HEEDFUL_TEST_DATA")):
        pytest.skip("HEEDFUL_TEST_DATA does not name a folder of the public data")
    return Path(folder)


@pytest.fixture
def rows(generator):
    return encode(generator, LAYOUT, EXAMPLES)


@pytest.fixture(scope="session")
def checkpoints(tmp_path_factory):
    """A folder of tiny models, by name."""
    folder = tmp_path_factory.mktemp("checkpoints")
    tiny.save_classifier(folder / "nli")
    tiny.save_classifier(folder / "sentiment", ["NEGATIVE", "POSITIVE"])
    tiny.save_classifier(folder / "unnamed", ["LABEL_0", "LABEL_1", "LABEL_2"])
    for name in ("bart", "llama"):
        tiny.save_generator(folder / name, name)
    return folder


@pytest.fixture
def command(tmp_path, monkeypatch, checkpoints):
    """Runs a command line in an empty folder that has the `checkpoints` under `m`."""
    monkeypatch.chdir(tmp_path)
    Path("m").symlink_to(checkpoints)

    def run(line, status=0):
        result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def refused(command, monkeypatch):
    """Gives the error of a command that must exit 2, load no model, and print and write nothing."""
    monkeypatch.setattr(Pretrained, "load", None)

    def files():
        return {path: path.is_file() and path.read_bytes() for path in Path().iterdir()}

    def run(line):
        before, result = files(), command(line, status=2)
        assert result.stdout == ""
        assert files() == before
        return result.stderr

    return run


@pytest.fixture(scope="session")
def origin(tmp_path_factory):
    """A tiny workspace that has run, and has committed and pushed its results."""
    folder = tmp_path_factory.mktemp("slow")
    made = Workspace.tiny(folder / "origin")
    made.run("dvc", "remote", "add", "--default", "local", str(folder / "remote"))
    made.repro()
    made.commit()
    made.run("dvc", "push")
    return made


@pytest.fixture
def clone(origin, tmp_path):
    origin.run("git", "clone", "-q", ".", str(tmp_path / "clone"))
    return Workspace(tmp_path / "clone")
