"""The long commands, interrupted and run again."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import tiny
from heedful.models.classifier import Classifier
from heedful.models.generator import Generator
from heedful.runtime.contents import digest
from heedful.runtime.device import Runtime
from heedful.runtime.scratch import scratch_folder

PAIRS, CHATS = tiny.SAMPLE / "nli_test.jsonl", tiny.SAMPLE / "dialogues.jsonl"
AUDIT = f"audit m/nli {PAIRS} --exact --limit 30"
GENERATE = "generate m/bart --input texts.csv --max-tokens 4 --output out.csv"
LINES = [
    AUDIT,
    f"{AUDIT} --output out",
    f"harden m/nli {PAIRS} --permutations 5 --epochs 2 --output out",
    f"attribute m/bart {CHATS} --method gate --limit 50 --output out.csv",
    f"train-focus m/bart {CHATS} --method gate --limit 40 --epochs 1 --output out",
    GENERATE,
]


class Passes:
    """Counts the calls of a model, and presses Ctrl-C at one of them."""

    def __init__(self, monkeypatch):
        self.count, self.stop_at = 0, None
        for kind, name in [
            (Classifier, "log_probabilities"),
            (Generator, "log_likelihood"),
            (Generator, "search"),
        ]:
            monkeypatch.setattr(kind, name, self._counted(getattr(kind, name)))

    def _counted(self, method):
        def call(*arguments, **keywords):
            self.count += 1
            if self.count == self.stop_at:
                raise KeyboardInterrupt
            return method(*arguments, **keywords)

        return call


@pytest.fixture
def run(command, monkeypatch):
    """Gives a command's printed and written results, and how many passes it made."""
    pd.DataFrame({"text": [f"[[Row {n}.]] i sew." for n in range(70)]}).to_csv("texts.csv")
    passes, pick = Passes(monkeypatch), Runtime.pick
    monkeypatch.setattr(Runtime, "pick", lambda given: pick(given.changed(checkpoint_seconds=0)))

    def run(line, stop_at=None):
        passes.count, passes.stop_at = 0, stop_at
        printed = command(line, 130 if stop_at else 0).stdout
        written = [digest(path) for path in Path().glob("out*")]
        for path in Path().glob("out*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        return (printed, written), passes.count

    return run


@pytest.mark.parametrize("line", LINES)
def test_a_command_resumes_with_the_same_bytes_and_leaves_nothing_behind(run, line):
    unbroken, passes = run(line)
    assert run(line, stop_at=passes)[0] == ("", [])
    resumed, rest = run(line)
    assert resumed == unbroken
    assert rest < passes
    assert {path.name for path in Path().iterdir()} == {"m", "texts.csv"}


@pytest.mark.parametrize(
    ("line", "other"),
    [
        (f"{AUDIT} --output out", "--seed 1"),
        (f"{AUDIT} --output out", "--cue-free"),
        (f"{AUDIT} --output out", "--model-labels entailment,neutral,contradiction"),
        (GENERATE, "--strength 9"),
        (GENERATE, "--prefix x"),
        (GENERATE, "--beams 1"),
    ],
)
def test_work_under_other_options_is_not_used(run, line, other):
    fresh = run(f"{line} {other}")
    run(line, stop_at=run(line)[1])
    assert run(f"{line} {other}") == fresh


def test_work_by_other_weights_under_the_same_name_is_not_used(run):
    line = GENERATE.replace("m/bart", "mine")
    tiny.save_generator(Path("mine"))
    _, passes = run(line)
    run(line, stop_at=passes)
    tiny.save_generator(Path("mine"), seed=1)
    assert run(line)[1] == passes


def test_a_volume_s_root_is_refused_before_the_work(refused, monkeypatch):
    Path("volume").mkdir()
    monkeypatch.setattr("os.path.ismount", lambda path: path.name == "volume")
    assert "a new folder inside it" in refused(f"{AUDIT} --output volume")


def test_two_commands_never_write_one_output(command):
    with scratch_folder(Path(".out.unfinished"), "other", wait=False):
        assert "another run is writing" in command(f"{AUDIT} --output out", status=2).stderr
