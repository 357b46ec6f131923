"""The report, as one HTML file that needs nothing else."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from heedful.reporting.findings import headline_findings
from heedful.reporting.metrics import METRICS
from heedful.reporting.stored import Stored
from heedful.reporting.tables import Table

Passage = Sequence[tuple[str, float]]  # pieces of text, each with a shade from 0 to 1


@dataclass(frozen=True)
class Panel:
    """Examples, which need the data's text. Each is a few labelled passages."""

    section: str
    title: str
    note: str
    examples: Sequence[Mapping[str, Passage]]


def page(
    stored: Stored,
    tables: Sequence[Table],
    images: Mapping[str, bytes],
    panels: Sequence[Panel],
    commit: str,
) -> str:
    """`images` are PNG files, by the name of the table that each goes with."""
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
    )
    return templates.get_template("page.html").render(
        stored=stored,
        findings=list(headline_findings(stored.results)),
        tables=tables,
        sections=list(dict.fromkeys(table.section for table in tables)),
        images={name: b64encode(content).decode() for name, content in images.items()},
        panels=panels,
        commit=commit,
        precisions=sorted(stored.scores.precision.unique()),
        params=json.dumps(stored.params, indent=2, ensure_ascii=False),
        metrics={
            name: each for name, each in METRICS.items() if name in set(stored.figures.metric)
        },
    )
