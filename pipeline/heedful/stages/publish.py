"""The stored scores → every table and figure, and the HTML report."""

from heedful.api.publishing import report
from heedful.stages.run import Run


def main(run: Run) -> None:
    run.note(f"the report is {report()}")
