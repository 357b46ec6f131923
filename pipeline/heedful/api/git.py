"""What reports and diffs ask of git."""

import re
import subprocess
from pathlib import Path

from heedful.errors import InputError


def git(folder: Path, *arguments: str) -> bytes | None:
    """Its output, or None if it fails."""
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True)
    except OSError:
        return None
    return None if done.returncode else done.stdout


def commit_of(folder: Path, rev: str) -> str | None:
    found = git(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{rev}^{{commit}}")
    return found.decode().strip() if found else None


def base_commit(folder: Path, rev: str) -> str | None:
    """None if the history does not reach it. A name that is simply wrong is an error."""
    if found := commit_of(folder, rev):
        return found
    if (shallow := git(folder, "rev-parse", "--is-shallow-repository")) is None:
        raise InputError(f"{folder.resolve()} is not in a git repository, so there is no base")
    before_the_first = commit_of(folder, re.split(r"[~^]", rev)[0]) or not commit_of(folder, "HEAD")
    # GitHub gives zeros as the commit before a branch's first push.
    if shallow.strip() == b"true" or before_the_first or set(rev) == {"0"}:
        return None
    raise InputError(f"git knows no commit {rev}; check the name, or fetch it")


def describe(folder: Path) -> str:
    if not (commit := commit_of(folder, "HEAD")):
        return "none"
    changed = git(folder, "status", "--porcelain", "--", ".")
    return commit[:12] + ", with uncommitted changes" * bool(changed)
