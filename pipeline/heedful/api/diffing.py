"""`heedful.diff`"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from heedful.api.git import base_commit, git
from heedful.api.staleness import parse_yaml, stale_because
from heedful.reporting.changes import Change, changes
from heedful.reporting.markdown import literal, markdown_lines
from heedful.reporting.settings import Report
from heedful.reporting.stored import Stored

_HEADER = ["data", "model", "method", "metric", "before", "after", "change", "tolerance", "verdict"]
_LISTED = 8


@dataclass(frozen=True, repr=False)
class Diff:
    base: str | None  # a commit; None if there is none with scores
    changes: list[Change]
    params: dict[str, tuple[Any, Any]]  # before and after
    notes: list[str]

    @property
    def regressions(self) -> list[Change]:
        return [each for each in self.changes if each.verdict == "regression"]

    def to_dict(self) -> dict[str, Any]:
        return {
            "base": self.base,
            "regressions": len(self.regressions),
            "changes": list(map(vars, self.changes)),
            "params": {
                key: {"before": old, "after": new} for key, (old, new) in self.params.items()
            },
            "notes": self.notes,
        }

    def __repr__(self) -> str:
        """As Markdown."""
        blocks = [f"## Metrics against {self.base[:12]}" if self.base else "## Metrics"]
        moved = [each for each in self.changes if each.verdict != "same"]
        notable = [
            each for each in moved if each.verdict in ("regression", "improvement", "changed")
        ]
        if self.base:
            count = len(self.regressions)
            blocks.append(
                f"**{count or 'No'} regression{'s' * (count != 1)}.** {len(moved)} of"
                f" {len(self.changes)} figures moved, {len(notable)} of them significantly and past"
                " their tolerance."
            )
        blocks += [f"> **Note:** {literal(note)}" for note in self.notes]
        if notable:
            blocks.append(_table(sorted(notable, key=lambda each: each.verdict != "regression")))
        if rest := [each for each in moved if each not in notable]:
            blocks += ["<details><summary>Other movement</summary>", _table(rest), "</details>"]
        if moved:
            blocks.append("Intervals are paired by example, and hold together with 95% confidence.")
        if self.params:
            rows = [
                [literal(str(each)) for each in (key, *pair)] for key, pair in self.params.items()
            ]
            blocks.append("\n".join(markdown_lines(["param", "before", "after"], rows)))
        return "\n\n".join(blocks)

    def _repr_markdown_(self) -> str:
        return repr(self)


def diff(rev: str = "HEAD", directory: str | Path = ".") -> Diff:
    """Compare a workspace's scores, as they are on disk, with those committed at `rev`."""
    folder = Path(directory)
    after, file = Stored.in_folder(folder / "metrics"), folder / "params.yaml"
    params = parse_yaml(file.read_bytes(), file) if file.is_file() else {}
    settings, notes = Report.checked(params.get("report", {}), f"{file}: report"), []
    if stale := stale_because(folder, params):
        more = f", and {len(stale) - _LISTED} more" * (len(stale) > _LISTED)
        notes.append(
            "The results are stale, so run dvc repro. Changed since they were made:"
            f" {', '.join(stale[:_LISTED])}{more}."
        )
    commit = base_commit(folder, rev)
    if not (commit and (before := _stored_at(folder, commit))):
        cause = "has no scores" if commit else "is not in this clone's history"
        return Diff(None, [], {}, [f"There is no base to compare with: {rev} {cause}.", *notes])
    earlier = parse_yaml(git(folder, "show", f"{commit}:./params.yaml") or b"{}", f"{rev}'s params")
    old, new = dict(_flat(earlier)), dict(_flat(params))
    edits = {key: (old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}
    found, unlike = changes(before, after, settings)
    return Diff(commit, found, edits, notes + unlike)


def _stored_at(folder: Path, commit: str) -> Stored | None:
    listing = git(folder, "ls-tree", "-rz", "--name-only", commit, "--", "metrics") or b""
    names = [name.removeprefix("metrics/") for name in listing.decode().split("\0")]
    return Stored.read(names, lambda name: git(folder, "show", f"{commit}:./metrics/{name}") or b"")


def _flat(value: Any, *keys: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict) and value:
        for key, each in value.items():
            yield from _flat(each, *keys, str(key))
    elif keys:
        yield ".".join(keys), value


def _table(rows: list[Change]) -> str:
    def cells(each: Change) -> list[str]:
        reach = "" if each.low is None else f" [{each.low:+.3f}, {each.high:+.3f}]"
        return [
            *map(literal, (each.dataset, each.model, each.method, each.metric)),
            *(f"{value:.3f}" for value in (each.before, each.after)),
            f"{each.after - each.before:+.3f}{reach}",
            f"{each.tolerance:.3f}",
            "**regression**" if each.verdict == "regression" else each.verdict,
        ]

    return "\n".join(markdown_lines(_HEADER, map(cells, rows)))
