"""A task's stored outputs → a page of sample generations."""

from pathlib import Path

from heedful.reporting.samples import samples_page
from heedful.sources.atomic import write_text
from heedful.sources.examples import Example
from heedful.stages.focus_outputs import stored_outputs
from heedful.stages.run import Run


def main(run: Run, task: str) -> None:
    generations: dict[Example, dict[str, str]] = {}
    for subject, example, output in stored_outputs(run, task):
        if subject.split == "test" and output.generation is not None:
            generations.setdefault(example, {})[output.method] = output.generation
    write_text(Path(f"data/focus/{task}/samples.md"), samples_page(generations))
