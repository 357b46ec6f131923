"""Whether results belong to the code and params beside them, from dvc.lock and without DVC.

`dvc status` would need the cached outputs, and takes too long.
"""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import yaml

from heedful.errors import InputError

_LARGEST_HASHED = 10**8  # bytes; a larger file is judged by its size


def parse_yaml(content: bytes, name: object) -> dict[str, Any]:
    """PyYAML is fast enough for a long lock file, but reads 1e-5 as text, so that is put right."""

    def mended(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: mended(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(mended, value))
        if isinstance(value, str) and "e-" in value.lower():
            with suppress(ValueError):
                return float(value)
        return value

    try:
        return dict(mended(yaml.load(content, getattr(yaml, "CSafeLoader", yaml.SafeLoader))))
    except (yaml.YAMLError, TypeError, ValueError) as error:
        raise InputError(f"{name} cannot be read: {error}") from None


def stale_because(folder: Path, params: dict[str, Any]) -> list[str]:
    """What has changed since the stages ran."""
    files = [folder / name for name in ("dvc.yaml", "dvc.lock")]
    if missing := [file.name for file in files if not file.is_file()]:
        return [f"{missing[0]} is missing"]
    defined, locked = (parse_yaml(file.read_bytes(), file).get("stages", {}) for file in files)
    names = list(_stage_names(defined, params))
    stages = [locked[name] for name in names if name in locked]
    made = {out["path"]: out["md5"] for stage in stages for out in stage.get("outs", [])}

    @cache
    def changed(path: str, md5: str, size: int) -> bool:
        if not (file := folder / path).is_file():
            # Data may be absent from a clone, but the code must be there to be checked.
            return path.startswith("pipeline/")
        if file.stat().st_size != size or size > _LARGEST_HASHED:
            return file.stat().st_size != size
        return hashlib.md5(file.read_bytes(), usedforsecurity=False).hexdigest() != md5

    reasons = [f"{name} has not run" for name in names if name not in locked]
    for stage in stages:
        used = stage.get("params", {}).get("params.yaml", {})
        reasons += [key for key, value in used.items() if _at(params, key) != value]
        scores = [out for out in stage.get("outs", []) if out["path"].startswith("metrics/scores/")]
        for each in [*stage.get("deps", []), *scores]:
            path = each["path"]
            if path in made and each not in scores:
                reasons += [path] * (made[path] != each["md5"])
            else:
                reasons += [path] * changed(path, each["md5"], each.get("size"))
    # A param's change is also one of each section that holds it.
    return [
        reason
        for reason in dict.fromkeys(reasons)
        if not any(other.startswith(f"{reason}.") for other in reasons)
    ]


def _stage_names(defined: dict[str, Any], params: dict[str, Any]) -> Iterator[str]:
    """dvc.lock also keeps stages that the params no longer make."""
    for name, stage in defined.items():
        axes = [stage["foreach"]] if "foreach" in stage else stage.get("matrix", {}).values()
        values = [_at(params, axis[2:-1]) or () if isinstance(axis, str) else axis for axis in axes]
        for keys in product(*values):
            yield f"{name}@{'-'.join(map(str, keys))}" if keys else name


def _at(params: Any, key: str) -> Any:
    for part in key.split("."):
        params = params.get(part) if isinstance(params, dict) else None
    return params
