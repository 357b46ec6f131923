"""The schema of params.yaml.

No stage depends on the `params` modules, so a default that can change a result belongs in the
`settings.py` of its package.
"""

from pathlib import Path
from typing import Self

from pydantic import NonNegativeInt, model_validator
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from heedful.errors import InputError
from heedful.models.settings import FolderModel, HubModel, WordVectors
from heedful.reporting.settings import Report
from heedful.runtime.settings import RuntimeSettings
from heedful.settings import Settings
from heedful.sources.settings import FileSource, HubSource, Source
from heedful.stages.params_focus import Focus
from heedful.stages.params_names import Key, unique
from heedful.stages.params_order import Order


class Sources(Settings):
    files: dict[Key, FileSource]
    hub: dict[Key, HubSource]


class Models(Settings):
    hub: dict[Key, HubModel]
    folders: dict[Key, FolderModel]
    vectors: dict[Key, WordVectors]


class Params(Settings):
    preset: str
    seed: NonNegativeInt
    runtime: RuntimeSettings
    sources: Sources
    models: Models
    focus: Focus
    order: Order
    report: Report = Report()

    @model_validator(mode="after")
    def _names_are_unique_and_refer_to_something(self) -> Self:
        sources: dict[str, Source] = {**self.sources.files, **self.sources.hub}
        pairs = [name for name, source in sources.items() if source.format == "nli"]
        models = [*self.models.hub, *self.models.folders]
        made = [*self.models.vectors, *self.focus.made_models(), *self.order.made_models()]
        unique("sources", [*self.sources.files, *self.sources.hub])
        unique("models, given or trained,", [*models, *made])
        unique("seeds", [str(seed) for seed in (self.seed, *self.report.more_seeds)])
        self.focus.check_names([name for name in sources if name not in pairs], models)
        self.order.check_names(pairs, models, self.models.vectors)
        if not self.order.classifiers and not self.focus.tasks:
            raise ValueError("focus.tasks and order.classifiers are both empty; fill in one")
        return self


def load_params(path: Path) -> Params:
    try:
        # The parser that DVC uses: PyYAML would read 1e-5 as text.
        return Params.checked(YAML(typ="safe", pure=True).load(path), path)
    except (OSError, YAMLError) as error:
        raise InputError(f"{path} cannot be read: {error}") from None
