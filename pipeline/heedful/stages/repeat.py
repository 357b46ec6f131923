"""A further seed → its results table, from the whole pipeline in a workspace of its own.

That workspace is kept, so that DVC reruns there only what a change reaches.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from heedful.errors import InputError
from heedful.sources.atomic import write_text
from heedful.stages.run import Run


def main(run: Run, seed: str) -> None:
    params = json.loads(run.input("metrics/run/record.json").read_bytes())["params"]
    params.update(seed=int(seed), report={"more_seeds": []}, runtime=dict(run.params.runtime))
    for entry in [*params["sources"]["files"].values(), *params["models"]["folders"].values()]:
        entry["path"] = str(Path(entry["path"]).resolve())
    for entry in params["order"]["mini_trees"].values():
        if (tagger := Path(entry["tagger"])).is_dir():
            entry["tagger"] = str(tagger.resolve())
    (folder := Path(".scratch/seeds", seed)).mkdir(parents=True, exist_ok=True)
    (folder / "params.yaml").write_text(json.dumps(params, indent=2), "utf-8")
    shutil.copyfile("dvc.yaml", folder / "dvc.yaml")
    (folder / "pipeline").unlink(missing_ok=True)
    (folder / "pipeline").symlink_to(Path("pipeline").resolve())

    def dvc(*arguments: str) -> None:
        # The DVC that runs this stage tells its children of itself through these.
        own = {name: value for name, value in os.environ.items() if not name.startswith("DVC_")}
        command = [sys.executable, "-m", "dvc", *arguments]
        done = subprocess.run(
            command, cwd=folder, env=own | {"DVC_NO_ANALYTICS": "1"}, stdout=sys.stderr
        )
        if done.returncode:
            raise InputError(f"the run with seed {seed} failed, as the lines above say")

    if not (folder / ".dvc").is_dir():
        dvc("init", "--quiet", "--no-scm")
    dvc("repro", "report")
    results = (folder / "metrics/results.csv").read_text("utf-8")
    write_text(Path(f"metrics/run/seed-{seed}.csv"), results)
