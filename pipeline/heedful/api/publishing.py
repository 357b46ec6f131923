"""`heedful.report`"""

from pathlib import Path

from heedful.api.git import describe
from heedful.api.panels import panels
from heedful.reporting.claims import claims_table
from heedful.reporting.differences import difference_tables
from heedful.reporting.figures import figures
from heedful.reporting.formats import FORMATS
from heedful.reporting.page import page
from heedful.reporting.stored import Stored
from heedful.reporting.tables import tables
from heedful.sources.atomic import replacing, write_text

# With no date or version in them, equal figures are equal files.
_UNSTAMPED = {
    "png": {"Software": None},
    "pdf": dict.fromkeys(["CreationDate", "Creator", "Producer"]),
}


def report(directory: str | Path = ".") -> Path:
    """Rebuild a workspace's tables and figures from its scores, and return the HTML report."""
    folder = Path(directory)
    stored, commit = Stored.in_folder(folder / "metrics"), describe(folder)
    every, images = [*tables(stored), *difference_tables(stored), claims_table(stored)], {}
    with replacing(folder / "metrics/tables") as draft:
        draft.mkdir()
        for table in every:
            for suffix, written in FORMATS.items():
                (draft / f"{table.name}.{suffix}").write_text(written(table), "utf-8", newline="\n")
    with replacing(folder / "metrics/figures") as draft:
        for kind in _UNSTAMPED:
            (draft / kind).mkdir(parents=True)
        for name, figure in figures(stored):
            for kind, metadata in _UNSTAMPED.items():
                figure.savefig(draft / kind / f"{name}.{kind}", metadata=metadata)
            images[name] = (draft / f"png/{name}.png").read_bytes()
    html = page(stored, every, images, panels(stored, folder / "data"), commit)
    write_text(file := folder / "report/heedful.html", html)
    # It quotes the data, which may not be the user's to commit.
    if not (ignore := file.with_name(".gitignore")).exists():
        ignore.write_text(f"/.gitignore\n/{file.name}\n", "utf-8")
    return file
