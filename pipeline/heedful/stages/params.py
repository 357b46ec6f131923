"""The schema of params.yaml."""

from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
    model_validator,
)
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from heedful.errors import InputError
from heedful.focus.settings import (
    AttributionName,
    BaselineName,
    BertScore,
    Dial,
    Evaluation,
    HighlightCount,
    Keywords,
    Layout,
)
from heedful.models.settings import FolderModel, HubModel
from heedful.order.settings import Audit, Hardening, HardeningName, Permutations
from heedful.runtime.settings import RuntimeSettings, Training
from heedful.settings import Settings
from heedful.sources.settings import FileSource, HubSource, Selection, Source

# Keys become stage names, file names and words of a shell command.
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]


class Sources(Settings):
    files: dict[Key, FileSource]
    hub: dict[Key, HubSource]


class Models(Settings):
    hub: dict[Key, HubModel]
    folders: dict[Key, FolderModel]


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
    head_offsets: bool
    dial: Dial


class Focus(Settings):
    tasks: dict[Key, Task]
    attributions: Annotated[list[AttributionName], Field(min_length=1)]
    baselines: dict[BaselineName, dict[Key, Keywords]]  # only `keywords` has settings, by task
    vectors: dict[Key, Vectors]
    bertscore: Annotated[dict[Key, BertScore], Field(max_length=1)]


class AuditedSet(Settings):
    split: Literal["dev", "test"]
    limit: PositiveInt | None


class HardeningRuns(Settings):
    models: dict[Key, Selection]
    methods: dict[HardeningName, Hardening]


class Order(Settings):
    sets: dict[Key, AuditedSet]
    permutations: Permutations
    classifiers: dict[Key, Audit]
    hardening: HardeningRuns


class Params(Settings):
    preset: str
    seed: NonNegativeInt
    runtime: RuntimeSettings
    sources: Sources
    models: Models
    focus: Focus
    order: Order

    @model_validator(mode="after")
    def _names_are_unique(self) -> Self:
        focus, hardening = self.focus, self.order.hardening
        trained = [f"{task}-{method}" for task in focus.tasks for method in focus.baselines]
        trained += [f"{name}-{method}" for name in hardening.models for method in hardening.methods]
        _unique("sources", [*self.sources.files, *self.sources.hub])
        _unique("models, given or trained,", [*self.models.hub, *self.models.folders, *trained])
        controls = [f"{name}-random" for name in focus.vectors]
        _unique("focus methods", [*focus.baselines, "offset", *focus.vectors, *controls])
        _unique("attribution methods", focus.attributions)
        return self

    @model_validator(mode="after")
    def _names_refer_to_something(self) -> Self:
        sources: dict[str, Source] = {**self.sources.files, **self.sources.hub}
        pairs = [name for name, source in sources.items() if source.format == "nli"]
        examples = [name for name in sources if name not in pairs]
        models = [*self.models.hub, *self.models.folders]
        for name, task in self.focus.tasks.items():
            _among(f"focus.tasks.{name}", name, "`models`", models)
            _among("focus.baselines", "vanilla", "those listed", self.focus.baselines)
            if (keywords := self.focus.baselines.get("keywords")) is not None:
                _among("focus.baselines.keywords", name, "the tasks with settings there", keywords)
            for split, selection in task.data:
                key = f"focus.tasks.{name}.data.{split}.source"
                _among(key, selection.source, "the sources of examples", examples)
        for name in self.focus.bertscore:
            _among(f"focus.bertscore.{name}", name, "`models`", models)
        for name in self.order.sets:
            _among(f"order.sets.{name}", name, "the nli sources", pairs)
        for name in self.order.classifiers:
            _among(f"order.classifiers.{name}", name, "`models`", models)
        for name, selection in self.order.hardening.models.items():
            key = f"order.hardening.models.{name}"
            _among(key, name, "`order.classifiers`", self.order.classifiers)
            _among(f"{key}.source", selection.source, "the nli sources", pairs)
        if self.order.classifiers and not self.order.sets:
            raise ValueError("order.sets is empty, so the classifiers have nothing to be tested on")
        if not self.order.classifiers and not self.focus.tasks:
            raise ValueError("focus.tasks and order.classifiers are both empty; fill in one")
        return self


def load_params(path: Path) -> Params:
    try:
        # The parser that DVC uses: PyYAML would read 1e-5 as text.
        return Params.model_validate(YAML(typ="safe", pure=True).load(path))
    except (OSError, YAMLError) as error:
        raise InputError(f"{path} cannot be read: {error}") from None
    except ValidationError as error:
        problems = [
            ": ".join(filter(None, [str(path), ".".join(map(str, each["loc"])), each["msg"]]))
            for each in error.errors()
        ]
        raise InputError("\n".join(problems).replace("Value error, ", "")) from None


def _unique(what: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"two {what} are named '{name}'; rename one")


def _among(key: str, name: str, what: str, known: Collection[str]) -> None:
    if name not in known:
        raise ValueError(f"{key}: '{name}' must be among {what} ({', '.join(known) or 'none'})")
