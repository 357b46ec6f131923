"""Training, against transformers' `Trainer` on the same rows for the same steps."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
import transformers

from benchmarks.contest import CLASSIFIER, GENERATOR, Contest, Match, Run, read, runtime
from heedful.focus.encoding import Batch, Encoded, encode
from heedful.focus.likelihood import likelihood_objective
from heedful.focus.settings import Layout
from heedful.focus.training import vectors_objective
from heedful.focus.vectors import FocusVectors
from heedful.models.classifier import Classifier
from heedful.models.generator import Generator
from heedful.order.hardening import hardening_objective
from heedful.order.settings import Hardening
from heedful.runtime.settings import Training
from heedful.runtime.training import Objective, train

LAYOUT = Layout(separator="\n", lowercase=True, max_input_tokens=256, keep="end")
DEV = 32  # rows, after those that are trained on


class Task:
    """A fresh model, as an objective of ours and as what `Trainer` takes."""

    settings: Training
    model: Any
    objective: Objective[Any]

    def collate(self, items: list[Any]) -> dict[str, Any]:
        raise NotImplementedError


class Finetune(Task):
    settings = Training(epochs=1, batch_size=16, lr=6e-5)

    def __init__(self, rows: list[Any], precision: str) -> None:
        self.generator = Generator.load(GENERATOR, runtime(precision), trainable=True)
        self.model, encoded = self.generator.model, encode(self.generator, LAYOUT, rows)
        self.objective = likelihood_objective("", self.model, self.generator, lambda _: encoded)

    def collate(self, items: list[Encoded]) -> dict[str, Any]:
        batch = Batch.of(self.generator, items)
        inputs = {"input_ids": batch.input_ids, "attention_mask": batch.attention_mask}
        return inputs | {"labels": batch.targets}


class _Steered(torch.nn.Module):
    def __init__(self, generator: Generator, vectors: FocusVectors) -> None:
        super().__init__()
        self.generator, self.model, self.vectors = generator, generator.model, vectors

    def forward(self, highlighted: torch.Tensor, **inputs: Any) -> Any:
        inputs.pop("num_items_in_batch", None)
        with self.vectors.steer(self.generator, highlighted):
            return self.model(**inputs)


class Focus(Finetune):
    settings = Training(epochs=1, batch_size=16, lr=2e-2)

    def __init__(self, rows: list[Any], precision: str) -> None:
        self.generator = Generator.load(GENERATOR, runtime(precision))
        vectors, encoded = FocusVectors(self.generator), encode(self.generator, LAYOUT, rows)
        self.model = _Steered(self.generator, vectors)
        self.objective = vectors_objective(vectors, self.generator, encoded, 0, 0)

    def collate(self, items: list[Encoded]) -> dict[str, Any]:
        return super().collate(items) | {"highlighted": Batch.of(self.generator, items).highlighted}


class Harden(Task):
    settings = Training(epochs=1, batch_size=16, lr=5e-5)

    def __init__(self, rows: list[Any], precision: str) -> None:
        self.classifier = Classifier.load(CLASSIFIER, runtime(precision), trainable=True)
        self.model, settings = self.classifier.model, Hardening(training=self.settings)
        self.objective = hardening_objective(self.classifier, rows, "en", "abstain", settings, 0)

    def collate(self, items: list[Any]) -> dict[str, Any]:
        labelled = [
            text | {"labels": item.gold.index(True) if at == 0 else len(item.gold) - 1}
            for item in items
            for at, text in enumerate(item.texts)
        ]
        return dict(self.classifier.tokenizer.pad(labelled, return_tensors="pt"))


def ours(task: Task, items: list[Any], precision: str, scratch: str) -> None:
    objective = replace(task.objective, items=lambda _: items)
    train(objective, task.settings, runtime(precision), 0, Path(scratch))


def trainer(task: Task, items: list[Any], precision: str, scratch: str, best: bool) -> None:
    """At its best it has bf16, batches of like length, the faster attention and no dropout."""
    on = runtime(precision)
    arguments = transformers.TrainingArguments(
        scratch,
        num_train_epochs=1,
        per_device_train_batch_size=task.settings.batch_size,
        learning_rate=task.settings.lr,
        bf16=on.precision == "bf16",
        use_cpu=on.device.type == "cpu",
        save_strategy="no",
        remove_unused_columns=False,
    )
    made = transformers.Trainer(task.model, arguments, task.collate, items)
    for layer in task.model.modules():
        vars(layer).pop("forward", None)  # heedful's packed weights
    if best:
        lengths = [task.objective.size(item) for item in items]
        sampler = transformers.trainer_pt_utils.LengthGroupedSampler
        made._get_train_sampler = lambda *_: sampler(task.settings.batch_size, lengths=lengths)
        task.model.train = lambda *_: task.model
    else:
        getattr(task, "generator", task).model.set_attn_implementation("sdpa")
    made.train()


def contender(kind: Callable[..., Task], precision: str, fit: Callable[..., None]) -> list[Run]:
    def prepare(rows: list[Any]) -> Callable[[], Any]:
        """Each run needs fresh weights, whose loading is not timed."""
        task = kind(rows, precision)
        items = list(task.objective.items(0))

        def dev_loss() -> float:
            task.model.eval()
            with torch.no_grad(), runtime(precision).autocast():
                loss = task.objective.loss(items[-DEV:]).item()
            return loss / sum(map(task.objective.weight, items[-DEV:]))

        def run() -> Callable[[], float]:
            with TemporaryDirectory() as scratch:
                fit(task, items[:-DEV], precision, scratch)
            return dev_loss

        return run

    return [prepare]


def no_worse(one: float, other: float) -> tuple[bool, str]:
    return one < 1.1 * other, f"dev loss {one:.2f} and {other:.2f}"


def contest(kind: Callable[..., Task], file: str, **source: Any) -> Contest:
    return Contest(
        lambda data: read(data / file, **source),
        (32, 128),
        {
            "ours": partial(contender, kind, "auto", ours),
            "Trainer, docs": partial(contender, kind, "fp32", partial(trainer, best=False)),
            "Trainer, best": partial(contender, kind, "auto", partial(trainer, best=True)),
        },
        [Match("ours", ("Trainer, docs", "Trainer, best"), no_worse)],
        held_out=DEV,
    )


_CHATS = {"file": "personachat/human_highlights.json.gz", "format": "persona-highlights"}
FINETUNE, FOCUS = contest(Finetune, **_CHATS), contest(Focus, **_CHATS)
HARDEN = contest(Harden, "nli/mnli_train_sample.jsonl.gz", format="nli")
