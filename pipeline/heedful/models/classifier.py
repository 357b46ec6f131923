"""A classifier of sentence pairs, seen as log-probabilities of named labels."""

from collections.abc import Sequence

import torch
import transformers

from heedful.errors import InputError
from heedful.models import sentence_pairs  # noqa: F401 (it registers its models for loading)
from heedful.models.loading import Pretrained
from heedful.models.tokens import tokenize
from heedful.runtime.batching import map_batches, pad
from heedful.sources.pairs import ENTAILMENT, NON_ENTAILMENT, THREE_WAY, UNREADABLE, label_named

Tokens = dict[str, list[int]]


class Classifier(Pretrained):
    auto_class = transformers.AutoModelForSequenceClassification
    role = "a sequence classifier"

    @property
    def labels(self) -> tuple[str, ...]:
        """The label of each output, by the checkpoint's own names. An order is never guessed."""
        names = [str(name) for _, name in sorted(self.model.config.id2label.items())]
        labels = tuple(label_named(name) or name for name in names)
        classes = sorted(label for label in labels if label != UNREADABLE)
        if classes not in (sorted(THREE_WAY), [ENTAILMENT, NON_ENTAILMENT]):
            raise InputError(
                f"{self.name} calls its outputs {', '.join(names)}; give the model's `labels` in"
                " their order, such as [contradiction, neutral, entailment]"
            )
        return labels

    def add_output(self, label: str) -> None:
        """Give the last layer one more output, which starts as the mean of the others."""
        config = self.model.config
        *_, layer = (
            each
            for each in self.model.modules()
            if isinstance(each, torch.nn.Linear) and each.out_features == config.num_labels
        )
        for name, weight in list(layer.named_parameters()):
            grown = torch.cat([weight, weight.mean(dim=0, keepdim=True)])
            setattr(layer, name, torch.nn.Parameter(grown.detach()))
        layer.out_features += 1
        config.id2label = {**config.id2label, config.num_labels: label}
        config.label2id = {name: index for index, name in config.id2label.items()}

    def encode(self, pairs: Sequence[tuple[str, str]]) -> list[Tokens]:
        premises, hypotheses = map(list, zip(*pairs, strict=True))
        return tokenize(
            self.tokenizer,
            text=premises,
            text_pair=hypotheses,
            truncation=True,
            max_length=self.window,
        )

    def log_probabilities(self, rows: Sequence[Tokens]) -> torch.Tensor:
        """[rows, labels], in float32."""
        padding = {"input_ids": self.tokenizer.pad_token_id}
        batch = {
            name: pad([row[name] for row in rows], padding.get(name, 0), self.runtime.device)
            for name in rows[0]
        }
        logits: torch.Tensor = self.model(**batch).logits
        return logits.float().log_softmax(dim=-1)

    @torch.inference_mode()
    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[float, ...]]:
        """For each pair, in the order of `labels`."""

        def classify(rows: list[Tokens]) -> list[tuple[float, ...]]:
            probabilities = self.log_probabilities(rows).exp()
            if probabilities.isnan().any():
                raise InputError(f"{self.name} gave NaN probabilities; check its weights")
            return list(map(tuple, probabilities.tolist()))

        rows, budget = self.encode(pairs), self.runtime.batch_tokens
        return map_batches(classify, rows, lambda row: len(row["input_ids"]), budget)
