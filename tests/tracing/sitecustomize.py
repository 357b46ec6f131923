"""On the path of a stage's process, this records what the stage really read."""

import atexit
import json
import os
import sys
from pathlib import Path


def settings_with_defaults(value):
    """The files that give any part of the value a default."""
    fields = getattr(type(value), "model_fields", {})
    for name, field in fields.items():
        if not field.is_required() and not hasattr(type(field.default), "model_fields"):
            owner = next(each for each in type(value).__mro__ if name in each.__annotations__)
            yield sys.modules[owner.__module__].__file__
    for part in dict(value).values() if fields or isinstance(value, dict) else ():
        yield from settings_with_defaults(part)


def trace():
    sys.path.insert(0, str(Path("pipeline").resolve()))
    from heedful.runtime.scratch import loaded_code
    from heedful.stages import launch
    from heedful.stages.run import value_at

    launcher, check = set(loaded_code()), launch._require_unchanged

    def record(run):
        values = [value_at(run.params, key) for key in run.values]
        code = {*map(str, set(loaded_code()) - launcher)}
        found = {
            "values": [*run.values],
            "listed": [*run.listed],
            "inputs": [*map(str, run.inputs)],
            "code": [*code],
            "defaults": [file for value in values for file in settings_with_defaults(value)],
        }
        Path(".scratch/traces").mkdir(parents=True, exist_ok=True)
        Path(".scratch/traces", os.environ["DVC_STAGE"]).write_text(json.dumps(found))

    launch._require_unchanged = lambda run, code: (check(run, code), atexit.register(record, run))


if "pipeline/stage.py" in sys.orig_argv:
    trace()
