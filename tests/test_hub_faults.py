"""Real processes against a Hub that refuses, drops downloads or is gone."""

import os
import shutil
import subprocess

import pytest

import tiny
from mock_hub import COMMITS, serving, using
from workspace import ENVIRONMENT, Workspace, one_message

pytestmark = pytest.mark.slow


@pytest.fixture
def hub(tmp_path):
    for owner in ("open", "flaky"):
        tiny.save_classifier(tmp_path / f"hub/{owner}/nli")
    (tmp_path / "hub/open/pairs").mkdir()
    shutil.copy(tiny.SAMPLE / "nli_test.jsonl", tmp_path / "hub/open/pairs/train.jsonl")
    return tmp_path / "hub"


def audit(model, address, folder):
    return subprocess.run(
        ["heedful", "audit", model, tiny.SAMPLE / "nli_test.jsonl", "--limit", "3", "--json"],
        env=ENVIRONMENT | using(address, folder / "cache"),
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(
    ("model", "remedy"),
    [
        ("open/missing", "Check the id or the path"),
        ("gated/nli", "Accept its terms"),
        ("flaky/nli", "Check the network"),
    ],
)
def test_a_model_that_cannot_be_had_says_what_to_do(hub, tmp_path, model, remedy):
    with serving(hub) as address:
        assert remedy in one_message(audit(model, address, tmp_path))


def test_a_cached_model_needs_no_network_and_a_damaged_one_is_named(hub, tmp_path):
    with serving(hub) as address:
        online = audit("open/nli", address, tmp_path)
    offline = audit("open/nli", address, tmp_path)
    assert offline.stdout == online.stdout != ""
    assert "Retrying" not in offline.stderr
    assert "Check the network" in one_message(audit("flaky/nli", address, tmp_path))
    os.truncate(next(tmp_path.glob("cache/**/model.safetensors")), 5000)
    assert "hf cache rm" in one_message(audit("open/nli", address, tmp_path))


def test_a_pinned_revision_is_never_replaced_by_another_that_is_cached(hub, tmp_path):
    workspace = Workspace.tiny(tmp_path / "work")

    def download(revision):
        source = {"id": "open/pairs", "revision": revision, "format": "nli"}
        workspace.set({"sources.hub.pairs": source})
        return workspace.run("python", "pipeline/stage.py", "download", "pairs", check=False)

    with serving(hub) as address:
        workspace.environment |= using(address, tmp_path / "cache")
        assert f"is at commit {COMMITS[1]}; make that its `revision`" in download(None).stderr
        assert "doesn't exist" in one_message(download("c" * 40))
    assert download(COMMITS[1]).returncode == 0
    assert f"is of commit {COMMITS[1]}, not {COMMITS[0]}" in one_message(download(COMMITS[0]))
