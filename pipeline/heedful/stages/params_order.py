"""The schema of the `order` section of params.yaml."""

from collections.abc import Collection

from heedful.models.settings import Architecture
from heedful.order.settings import (
    Audit,
    AuditedSet,
    Bag,
    Hardening,
    HardeningName,
    Study,
    TrainingSet,
)
from heedful.runtime.settings import Training
from heedful.settings import Settings
from heedful.stages.params_names import Key, among


class Trained(Settings):
    base: str
    data: str
    architecture: Architecture = Architecture()
    training: Training


class HardeningRuns(Settings):
    models: list[str]
    methods: dict[HardeningName, Hardening]


class MiniTrees(Settings):
    tagger: str
    data: str


class Order(Settings):
    sets: dict[Key, AuditedSet]
    training: dict[Key, TrainingSet]
    trained: dict[Key, Trained]
    bags: dict[Key, Bag]
    classifiers: dict[Key, Audit]
    hardening: HardeningRuns
    mini_trees: dict[Key, MiniTrees]
    studies: dict[Key, Study]

    def made_models(self) -> list[str]:
        runs = self.hardening
        hardened = [f"{name}-{method}" for name in runs.models for method in runs.methods]
        return [*self.trained, *self.bags, *hardened]

    def check_names(
        self, sources: Collection[str], models: Collection[str], vectors: Collection[str]
    ) -> None:
        """`sources` are those of pairs, and `models` the pretrained ones."""
        for section in ("sets", "training"):
            for name, each in getattr(self, section).items():
                among(f"order.{section}.{name}.source", each.source, "the nli sources", sources)
        for section in ("trained", "bags", "mini_trees"):
            for name, each in getattr(self, section).items():
                among(f"order.{section}.{name}.data", each.data, "`order.training`", self.training)
        for name, trained in self.trained.items():
            bases = [*models, *(() if trained.architecture.kind == "transformer" else vectors)]
            among(f"order.trained.{name}.base", trained.base, "the models that suit it", bases)
        networks = [*models, *self.trained]
        for name, audit in self.classifiers.items():
            among(f"order.classifiers.{name}", name, "the models", [*networks, *self.bags])
            for each in audit.sets:
                among(f"order.classifiers.{name}.sets", each, "`order.sets`", self.sets)
        for name in self.hardening.models:
            audited = [each for each in self.classifiers if each in networks]
            among("order.hardening.models", name, "the audited networks", audited)
            among("order.hardening.models", name, "the keys of `order.training`", self.training)
        for name in self.mini_trees:
            among(f"order.mini_trees.{name}", name, "`order.sets`", self.sets)
        for name, study in self.studies.items():
            among(f"order.studies.{name}", name, "`order.classifiers`", self.classifiers)
            among(f"order.studies.{name}.set", study.set, "its sets", self.classifiers[name].sets)
        if self.training and not self.sets:
            raise ValueError("order.sets is empty, so order.training has no use; empty it too")
