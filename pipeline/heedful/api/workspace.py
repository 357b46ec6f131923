"""Making a DVC workspace that runs the installed package."""

import io
import json
import logging
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from itertools import count
from pathlib import Path

from ruamel.yaml import YAML

from heedful.errors import InputError

_log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).resolve().parents[1]
_TEMPLATES = _PACKAGE / "templates"
# DVC would take a template named dvc.yaml for a pipeline.
_COPIES = {
    "stages.yaml": "dvc.yaml",
    "stage.py": "pipeline/stage.py",
    "dvcignore": ".dvcignore",
    "gitignore": ".gitignore",
    "workflow.yml": ".github/workflows/metrics.yml",
}
_LINK = "pipeline/heedful"


def init(directory: str | Path, preset: str | None = None, data: str | Path | None = None) -> None:
    """Make a workspace in a new or empty folder.

    A folder that is a workspace already is brought up to this installation, and keeps its params.
    """
    directory = Path(directory)
    if shutil.which("git") is None:
        raise InputError("a DVC workspace needs git; install it")
    if (directory / _LINK).is_symlink() and preset is None and data is None:
        _link_package(directory)
        _renew_stages(directory)
        return
    if directory.is_file() or any(path.name != ".git" for path in directory.glob("*")):
        raise InputError(f"{directory} is not empty; choose a new folder")
    preset = preset or "demo"
    if not (file := _TEMPLATES / f"presets/{preset}.yaml").is_file():
        raise InputError(f"there is no preset {preset}; use demo, small or paper")
    params = file.read_text("utf-8")
    if data is not None:
        params = _with_local_copies(params, Path(data), directory)
    try:
        (directory / "pipeline").mkdir(parents=True)
    except OSError as error:
        raise InputError(f"cannot make {directory}: {error.strerror}") from None
    _init_dvc(directory)
    (directory / "params.yaml").write_text(params, "utf-8")
    for template, name in _COPIES.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(_TEMPLATES / template, directory / name)
    (directory / "requirements.txt").write_text(_requirement(), "utf-8")
    if preset == "demo":
        shutil.copytree(_TEMPLATES / "sample", directory / "data/sample")
    _link_package(directory)


def _renew_stages(directory: Path) -> None:
    """dvc.yaml lists the package's files. The old one may hold the user's edits, so it is kept."""
    stages, current = directory / "dvc.yaml", (_TEMPLATES / "stages.yaml").read_bytes()
    if stages.is_file() and stages.read_bytes() != current:
        names = (directory / f"dvc.yaml.old{number or ''}" for number in count())
        stages.rename(old := next(name for name in names if not name.exists()))
        _log.warning("dvc.yaml was renewed; the one before is %s", old)
    stages.write_bytes(current)
    if not re.search(r"(?m)^report:", (params := directory / "params.yaml").read_text("utf-8")):
        with params.open("a", encoding="utf-8") as file:
            file.write("\nreport:\n  more_seeds: []\n  tolerances: {}\n")


def _requirement() -> str:
    """This installation of heedful, for the workflow to install."""
    installed = distribution("heedful")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if vcs := origin.get("vcs_info"):
        return f"heedful[keywords] @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}\n"
    advice = (
        "# For CI, change this to an address that it can reach, such as git+https://…@COMMIT.\n"
    )
    return f"{advice}heedful[keywords] @ {origin.get('url', 'ADDRESS')}\n"


def _with_local_copies(params: str, data: Path, directory: Path) -> str:
    """Turn each Hub source of a preset into the file that stands for it under `data`."""
    yaml = YAML()
    yaml.width = 200
    document, copies = yaml.load(params), yaml.load(_TEMPLATES / "local-copies.yaml")
    sources = document["sources"]
    if not sources["hub"]:
        raise InputError("this preset brings its own data; use --data with small or paper")
    root = (
        data if data.is_absolute() else Path(os.path.relpath(data.resolve(), directory.resolve()))
    )
    files = {name: copies["sources"][name] for name in sources["hub"]}
    for source in files.values():
        if not (data / source["path"]).is_file():
            raise InputError(f"{data} has no {source['path']}; docs/data.md shows the layout")
        source["path"] = (root / source["path"]).as_posix()
    document["sources"] = {"files": files, "hub": {}}
    document["focus"]["tasks"]["news"]["evaluation"]["decoding"].update(copies["news_decoding"])
    yaml.dump(document, text := io.StringIO())
    return text.getvalue()


def _init_dvc(directory: Path) -> None:
    def run(*command: str) -> None:
        environment = os.environ | {"DVC_NO_ANALYTICS": "1"}
        subprocess.run(command, cwd=directory, env=environment, check=True)

    # DVC refuses to work in a folder that the repository around it ignores.
    ignored = subprocess.run(["git", "check-ignore", "-q", "."], cwd=directory, capture_output=True)
    if _repository(directory) is None or ignored.returncode == 0:
        run("git", "init", "-q")
    nested = [] if _repository(directory) == directory.resolve() else ["--subdir"]
    run(sys.executable, "-m", "dvc", "init", "-q", *nested)
    run(sys.executable, "-m", "dvc", "config", "core.analytics", "false")


def _link_package(directory: Path) -> None:
    """The source files are stage dependencies, and a link keeps their paths relative."""
    link = directory / _LINK
    shared = _repository(directory) == _repository(_PACKAGE)
    link.unlink(missing_ok=True)
    link.symlink_to(os.path.relpath(_PACKAGE, link.parent.resolve()) if shared else _PACKAGE)


def _repository(folder: Path) -> Path | None:
    path = folder.resolve()
    return next((each for each in (path, *path.parents) if (each / ".git").exists()), None)
