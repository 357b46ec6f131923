"""A baseline's settings → those for one task, so that another task's do not retrain its model."""

import json
from pathlib import Path

from heedful.focus.settings import Keywords
from heedful.sources.atomic import write_text
from heedful.stages.run import Run


def main(run: Run, task: str, name: str) -> None:
    settings = run.param(f"focus.baselines.{name}").get(task)
    write_text(_file(task, name), json.dumps(settings and settings.model_dump()) + "\n")


def baseline_settings(run: Run, task: str, name: str) -> Keywords | None:
    stored = json.loads(run.input(_file(task, name)).read_bytes())
    return Keywords(**stored) if stored else None


def _file(task: str, name: str) -> Path:
    return Path(f"data/focus/{task}/baselines/{name}.json")
