"""A classifier of texts or pairs, seen as log-probabilities of named labels."""

from collections.abc import Sequence
from itertools import batched
from pathlib import Path
from typing import Any

import torch
import transformers

from heedful.errors import InputError
from heedful.models import sentence_pairs  # noqa: F401 (it registers its models for loading)
from heedful.models.loading import Pretrained
from heedful.models.outputs import name_outputs, output_names
from heedful.models.pointer import Pointer
from heedful.models.pooling import pooled_token_only
from heedful.models.tokens import tokenize
from heedful.runtime.batching import map_batches, pad
from heedful.sources.labels import output_labels
from heedful.sources.pairs import Texts

Tokens = dict[str, list[int]]

_NEW_OUTPUT_SCALE = 3.0
_OTHER_HEADS = ("LM", "LMHeadModel", "Generation", "TokenClassification", "QuestionAnswering")
_TOKENISED_AT_ONCE = 64  # a tokenizer holds all of a long text, however little of it is kept


def labels_of(config: Any) -> tuple[str, ...]:
    """The label of each output, by the checkpoint's own names."""
    if config.num_labels < 2 or config.problem_type == "multi_label_classification":
        raise InputError(
            f"{config.name_or_path} gives scores, and does not choose one of several labels;"
            " audit a function that turns them into probabilities"
        )
    return output_labels(config.name_or_path, output_names(config))


class Classifier(Pretrained):
    role = "a sequence classifier"

    @classmethod
    def auto_class(cls, config: Any) -> Any:
        return transformers.AutoModelForSequenceClassification

    @classmethod
    def read_config(cls, name: str | Path | Pointer) -> Any:
        config = super().read_config(name)
        for saved_as in config.architectures or ():
            if saved_as.endswith(_OTHER_HEADS):
                raise InputError(
                    f"{config.name_or_path} is a {saved_as}, not {cls.role}; fine-tune it first"
                )
        return config

    @property
    def labels(self) -> tuple[str, ...]:
        return labels_of(self.model.config)

    @torch.no_grad()
    def add_output(self, label: str, seed: int) -> None:
        """Give the last layer one more output: the mean of the others, plus a new direction.

        Fine-tuning barely changes a weight's size, and the features before it may be bounded.
        With weights no larger than the others', the output could never become confident.
        """
        config = self.model.config
        *_, layer = (
            each
            for each in self.model.modules()
            if isinstance(each, torch.nn.Linear) and each.out_features == config.num_labels
        )
        direction = torch.randn(layer.in_features, generator=torch.Generator().manual_seed(seed))
        used = torch.linalg.qr(layer.weight.float().cpu().T).Q
        direction = torch.nn.functional.normalize(direction - used @ (used.T @ direction), dim=0)
        length = _NEW_OUTPUT_SCALE * layer.weight.norm(dim=1).mean()
        for name, weight in list(layer.named_parameters()):
            setattr(layer, name, torch.nn.Parameter(torch.cat([weight, weight.mean(0)[None]])))
        layer.weight[-1] += length * direction.to(layer.weight)
        self.model.num_labels = layer.out_features = layer.out_features + 1
        name_outputs(config, [*output_names(config), label])

    def encode(self, rows: Sequence[Texts]) -> list[Tokens]:
        window = min(self.window, 2**31)  # a model with no limit states a huge one
        encoded = []
        for some in batched(rows, _TOKENISED_AT_ONCE, strict=False):
            columns = map(list, zip(*some, strict=True))
            sides = dict(zip(("text", "text_pair"), columns, strict=False))
            encoded += tokenize(self.tokenizer, **sides, truncation=True, max_length=window)
        return encoded

    def log_probabilities(self, rows: Sequence[Tokens]) -> torch.Tensor:
        """[rows, labels], in float32."""
        padding = {"input_ids": self.pad_id}
        batch = {
            name: pad([row[name] for row in rows], padding.get(name, 0), self.runtime.device)
            for name in rows[0]
        }
        with pooled_token_only(self.model):
            logits: torch.Tensor = self.model(**batch).logits
        return logits.float().log_softmax(dim=-1)

    @torch.inference_mode()
    def probabilities(self, pairs: Sequence[Texts]) -> list[tuple[float, ...]]:
        """For each pair, in the order of `labels`."""

        def classify(rows: list[Tokens]) -> list[tuple[float, ...]]:
            probabilities = self.log_probabilities(rows).exp()
            if probabilities.isnan().any():
                raise InputError(f"{self.name} gave NaN probabilities; check its weights")
            return list(map(tuple, probabilities.tolist()))

        rows, budget = self.encode(pairs), self.runtime.batch_tokens
        return map_batches(classify, rows, lambda row: len(row["input_ids"]), budget)
