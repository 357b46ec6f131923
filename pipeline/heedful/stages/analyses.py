"""The results table → a table and a figure for each analysis of the word-order audit."""

from pathlib import Path

from heedful.report.analyses import analyses_page, curves
from heedful.report.figures import draw_curves
from heedful.report.results import read_results
from heedful.sources.atomic import replacing
from heedful.stages.run import Run


def main(run: Run) -> None:
    results = read_results(run.input("metrics/results.csv"))
    with replacing(Path("metrics/analyses")) as draft:
        draft.mkdir()
        (draft / "README.md").write_text(analyses_page(results, run.param("preset")), "utf-8")
        for analysis, points in curves(results):
            draw_curves(points, analysis.x, analysis.y).savefig(
                draft / f"{analysis.metric}.png", metadata={"Software": None}
            )
