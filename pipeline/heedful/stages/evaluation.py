"""What the stages that evaluate a way of steering share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Self

from heedful.focus.evaluation import Steering, evaluation_job
from heedful.focus.outputs import Output
from heedful.focus.settings import Evaluation, Layout
from heedful.models.generator import Generator
from heedful.runtime.shards import run_shards
from heedful.sources.examples import Example
from heedful.sources.parquet import read_rows, write_rows
from heedful.stages.run import Run


@dataclass(frozen=True)
class Evaluator:
    generator: Generator
    layout: Layout
    settings: Evaluation
    splits: dict[str, list[Example]]
    scratch: Path

    @classmethod
    def of(cls, run: Run, task: str, generator: Generator, layout: Layout) -> Self:
        """This takes the run's scratch folder, so ask for the stage's own params first."""
        settings = run.param(f"focus.tasks.{task}.evaluation")
        splits = {
            split: list(read_rows(run.input(f"data/focus/{task}/splits/{split}.parquet"), Example))
            for split in ("dev", "test")
        }
        return cls(generator, layout, settings, splits, run.scratch(generator.runtime))

    def on_dev(self, steering: Steering) -> list[Output]:
        """Likelihoods alone, for one point of a curve."""
        settings = self.settings.model_copy(update={"generation_limit": 0})
        return list(self._outputs(steering, "dev", settings))

    def write(self, folder: str, methods: Sequence[Steering], curve: Sequence[Output] = ()) -> None:
        """Evaluate the methods in full on both splits, and store them with the curve's points."""
        for split in self.splits:
            outputs = (row for each in methods for row in self._outputs(each, split, self.settings))
            rows = chain(outputs, curve if split == "dev" else ())
            write_rows(
                Path(folder, f"{split}.parquet"), Output, rows, self.generator.runtime.provenance
            )

    def _outputs(self, steering: Steering, split: str, settings: Evaluation) -> Iterator[Output]:
        # Rows that share an input then share a shard, and so its pass through the encoder.
        examples = sorted(self.splits[split], key=lambda example: example.group_id)
        job = evaluation_job(self.generator, self.layout, steering, settings, examples)
        scratch = self.scratch / steering.method / split
        return run_shards(job, examples, len(examples), scratch, self.generator.runtime)
