"""Kills, full disks, rival runs and bad settings, with real processes and real DVC."""

import random
import resource
import shutil
import signal
import subprocess
import time
from glob import glob

import pytest

from kills import WAYS, stages_of, stop
from workspace import one_message

pytestmark = pytest.mark.slow

PREDICT = "predict@minilm"


def unfinished(workspace):
    """Shards and checkpoints. `Path.glob` would fail on a folder that vanishes meanwhile."""
    return set(glob(".scratch/*/*/**/*.*", root_dir=workspace.folder, recursive=True))  # noqa: PTH207


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None
        time.sleep(0.005)


@pytest.fixture
def long(clone):
    """A workspace in which `PREDICT` has a dozen shards to do, and only that."""
    clone.run("dvc", "pull")
    clone.set({"order.sets.nli_sample.permutations.count": 100, "order.sets.nli_sample.limit": 60})
    clone.repro("select@minilm")
    return clone


def under_way(workspace):
    process = workspace.start("dvc", "repro", PREDICT)
    wait_for(lambda: unfinished(workspace), process)
    return process


def test_twenty_kills_at_random_moments_change_no_byte(clone):
    """In a fresh clone, so this also shows that two clones get the same bytes."""
    clone.set({"runtime.checkpoint_seconds": 0})
    rng, lock = random.Random(0), clone.folder / "dvc.lock"
    unbroken, kills, log = lock.read_text(), 0, ""

    for attempt in range(99):
        process, before = clone.start("dvc", "repro"), unfinished(clone)
        # Tiny models spend most of their time starting, so most kills wait for work to begin.
        while process.poll() is None and not (
            stages_of(process) if attempt % 4 == 3 else unfinished(clone) - before
        ):
            time.sleep(0.005)
        time.sleep(rng.uniform(0, 4 if attempt % 4 == 3 else 0.03))
        kills += kills < 20 and stop(process, rng.choice(WAYS))
        log += process.communicate()[0]
        if process.returncode == 0:
            assert lock.read_text() == unbroken
            if kills == 20:
                break
            for made in (".dvc/cache", "data/focus", "data/order"):
                shutil.rmtree(clone.folder / made)
    assert (kills, process.returncode) == (20, 0)
    assert log.count("Resuming the unfinished work") >= 10
    assert clone.run("git", "status", "--porcelain").stdout == " M params.yaml\n"
    assert not unfinished(clone)


def test_ctrl_c_gives_one_line_and_other_params_never_resume(long):
    process = under_way(long)
    assert stop(process, "ctrl-c")
    log = process.communicate()[0]
    assert "error: interrupted; run the same command again" in log
    assert "Traceback" not in log
    long.set({"order.classifiers.minilm.cue_free": False})
    assert "Resuming" not in long.run("dvc", "repro", PREDICT).stderr


def test_a_stage_ends_with_the_dvc_that_started_it(long):
    process = under_way(long)
    (stage,) = stages_of(process)
    stage.send_signal(signal.SIGSTOP)  # or it might simply finish
    process.kill()
    stage.send_signal(signal.SIGCONT)
    process.communicate()
    assert not (long.folder / "data/order/predictions/minilm/nli_sample.parquet").exists()
    assert "Resuming" in long.run("dvc", "repro", PREDICT).stderr


def test_a_second_run_is_refused_and_its_params_are_not_put_on_the_first_one_s_work(long):
    process = under_way(long)
    (stage,) = stages_of(process)
    stage.send_signal(signal.SIGSTOP)
    with long.restoring("params.yaml"):
        long.set({"order.classifiers.minilm.cue_free": False})
        assert "is busy" in long.run("dvc", "repro", PREDICT, check=False).stderr
        stage.send_signal(signal.SIGCONT)
        assert "order.classifiers.minilm in params.yaml changed while" in process.communicate()[0]
        assert PREDICT in long.stale()
    assert "Resuming" in long.run("dvc", "repro", PREDICT).stderr


@pytest.mark.parametrize(
    ("stage", "room"), [("predict minilm", 2_000), ("finetune dialogue vanilla", 100_000)]
)
def test_a_write_that_finds_no_room_leaves_the_last_result(clone, stage, room):
    clone.run("dvc", "pull")
    done = subprocess.run(
        ["python", "pipeline/stage.py", *stage.split()],
        cwd=clone.folder,
        env=clone.environment,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert "the disk is full" in one_message(done, status=1)
    assert clone.stale() == set()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"focus.tasks.dialogue.data.vectors.skip": 9999}, "data.vectors has 0 rows"),
        ({"sources.files.nli_sample.columns": {"premise": "first"}}, "no column 'first' among"),
        ({"focus.tasks.dialogue.finetune.lr": 1e3}, "lower its `lr`"),
        ({"focus.bertscore.minilm.layer": 9}, "has no layer 9"),
    ],
)
def test_a_failed_stage_says_why_and_leaves_the_results_whole(clone, changes, message):
    clone.run("dvc", "pull")
    clone.set(changes)
    assert message in one_message(clone.run("dvc", "repro", check=False), status=255)
    assert clone.run("git", "status", "--porcelain", "metrics").stdout == ""
