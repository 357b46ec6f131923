"""A real DVC workspace on tiny random models."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import reduce
from pathlib import Path

import pandas as pd
from ruamel.yaml import YAML

import tiny

ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "DVC_NO_ANALYTICS": "1",
    **{f"GIT_{who}_NAME": "test" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "test@example.org" for who in ("AUTHOR", "COMMITTER")},
}
TINY = {
    "runtime.precision": "fp32",
    "models": {
        "hub": {},
        "folders": {"dialogue": {"path": "tiny/bart"}, "minilm": {"path": "tiny/roberta"}},
        "vectors": {},
    },
    "focus.tasks.dialogue.data.finetune.limit": 32,
    "focus.tasks.dialogue.data.vectors.limit": 16,
    "focus.tasks.dialogue.data.dev.limit": 6,
    "focus.tasks.dialogue.data.test.limit": 10,
    "focus.tasks.dialogue.evaluation": {"decoding": {"beams": 2, "max_tokens": 6}},
    "focus.tasks.dialogue.offsets": [0.5, 2],
    "focus.tasks.dialogue.layout.max_input_tokens": 200,
    "focus.attributions": ["gate"],
    "focus.vectors.focus.dial.curve": [0],
    "focus.bertscore": {"minilm": {"layer": 1}},
    "order.sets.nli_sample.limit": 20,
    "order.sets.nli_sample.permutations.count": 5,
    "order.training.minilm.limit": 32,
    "order.hardening.methods": {
        "max-entropy": {"training": {"epochs": 2, "batch_size": 16, "lr": 1e-3}}
    },
}


def one_message(done, status=2):
    """What a process that failed had to say."""
    assert (done.returncode, done.stderr.count("error: ")) == (status, 1), done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr.partition("error: ")[2]


class Workspace:
    def __init__(self, folder):
        self.folder, self.environment = folder, dict(ENVIRONMENT)

    @classmethod
    def tiny(cls, folder):
        subprocess.run(["heedful", "init", folder], env=ENVIRONMENT, check=True)
        tiny.save_generator(folder / "tiny/bart")
        tiny.save_classifier(folder / "tiny/roberta")
        workspace = cls(folder)
        workspace.set(TINY)
        return workspace

    def run(self, *command, check=True):
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def start(self, *command):
        """In a process group of its own, as a terminal would, with all its output in `stdout`."""
        return subprocess.Popen(
            command,
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            # A job in the background inherits that Ctrl-C is ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def repro(self, *options):
        """The stages that ran."""
        lines = self.run("dvc", "repro", *options).stdout.splitlines()
        return {line.split("'")[1] for line in lines if line.startswith("Running stage")}

    def stale(self):
        return set(json.loads(self.run("dvc", "status", "--json").stdout))

    def commit(self):
        self.run("git", "add", "-A")
        self.run("git", "commit", "-qm", "Results")

    def set(self, changes):
        yaml, path = YAML(), self.folder / "params.yaml"
        params = yaml.load(path)
        for key, value in changes.items():
            *parents, last = key.split(".")
            reduce(dict.__getitem__, parents, params)[last] = value
        yaml.dump(params, path)

    @contextmanager
    def restoring(self, name):
        path = self.folder / name
        before = path.read_bytes()
        try:
            yield path
        finally:
            path.write_bytes(before)

    def results(self):
        return pd.read_csv(self.folder / "metrics/results.csv")
