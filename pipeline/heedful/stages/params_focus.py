"""The schema of the `focus` section of params.yaml."""

from collections.abc import Collection
from typing import Annotated

from pydantic import Field, NonNegativeFloat, PositiveInt

from heedful.focus.settings import (
    AttributionName,
    BaselineName,
    BertScore,
    Dial,
    Evaluation,
    HighlightCount,
    Keywords,
    Layout,
    Recipe,
)
from heedful.runtime.settings import Training
from heedful.settings import Settings
from heedful.sources.settings import Selection
from heedful.stages.params_names import Key, among, unique


class TaskData(Settings):
    finetune: Selection
    vectors: Selection
    dev: Selection
    test: Selection


class Task(Settings):
    data: TaskData
    layout: Layout
    finetune: Training
    highlights: HighlightCount
    vectors: Training
    offsets: Annotated[list[NonNegativeFloat], Field(min_length=1)]
    evaluation: Evaluation
    attribution_limit: PositiveInt | None
    summaries: bool


class Vectors(Settings):
    attribution: AttributionName
    recipe: Recipe
    dial: Dial


class Focus(Settings):
    tasks: dict[Key, Task]
    attributions: Annotated[list[AttributionName], Field(min_length=1)]
    baselines: dict[BaselineName, dict[Key, Keywords]]  # only `keywords` has settings, by task
    vectors: dict[Key, Vectors]
    bertscore: Annotated[dict[Key, BertScore], Field(max_length=1)]

    def made_models(self) -> list[str]:
        return [f"{task}-{method}" for task in self.tasks for method in self.baselines]

    def check_names(self, sources: Collection[str], models: Collection[str]) -> None:
        """`sources` are those of examples, and `models` the pretrained ones."""
        controls = [f"{name}-random" for name in self.vectors]
        unique("focus methods", [*self.baselines, "offset", *self.vectors, *controls])
        unique("attribution methods", self.attributions)
        for name, task in self.tasks.items():
            among(f"focus.tasks.{name}", name, "`models`", models)
            among("focus.baselines", "vanilla", "those listed", self.baselines)
            if (keywords := self.baselines.get("keywords")) is not None:
                among("focus.baselines.keywords", name, "the tasks with settings there", keywords)
            for split, selection in task.data:
                key = f"focus.tasks.{name}.data.{split}.source"
                among(key, selection.source, "the sources of examples", sources)
        for name in self.bertscore:
            among(f"focus.bertscore.{name}", name, "`models`", models)
