"""A classifier of sentence pairs, seen as log-probabilities of named labels."""

from collections.abc import Sequence

import torch
import transformers

from heedful.errors import InputError
from heedful.models.loading import Pretrained
from heedful.models.tokens import tokenize
from heedful.runtime.batching import pad
from heedful.sources.pairs import ENTAILMENT, NON_ENTAILMENT, THREE_WAY, label_named

Tokens = dict[str, list[int]]


class Classifier(Pretrained):
    auto_class = transformers.AutoModelForSequenceClassification
    role = "a sequence classifier"

    @property
    def labels(self) -> tuple[str, ...]:
        """The label of each output, by the checkpoint's own names. An order is never guessed."""
        names = [str(name) for _, name in sorted(self.model.config.id2label.items())]
        labels = tuple(label_named(name) or name for name in names)
        if sorted(labels) not in (sorted(THREE_WAY), [ENTAILMENT, NON_ENTAILMENT]):
            raise InputError(
                f"{self.name} calls its outputs {', '.join(names)}; give the model's `labels` in"
                " their order, such as [contradiction, neutral, entailment]"
            )
        return labels

    def encode(self, pairs: Sequence[tuple[str, str]]) -> list[Tokens]:
        if not pairs:
            return []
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
