"""Training a classifier on labelled pairs, and perhaps against their permutations."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch

from heedful.models.classifier import Classifier, Tokens
from heedful.runtime.training import Objective
from heedful.sources.labels import agrees, require_outputs
from heedful.sources.pairs import Pair, Texts

# A pair and an epoch → the texts to show: an original, then any permutations of it.
Showing = Callable[[Pair, int], list[Texts]]
# The permutations' [rows, labels] log-probabilities → a loss to add.
Penalty = Callable[[torch.Tensor], torch.Tensor]


@dataclass(frozen=True)
class Item:
    texts: list[Tokens]
    gold: list[bool]  # the outputs that count as right for the original

    def size(self) -> int:
        return len(self.texts) * max(len(text["input_ids"]) for text in self.texts)


def classifier_objective(
    name: str,
    classifier: Classifier,
    pairs: Sequence[Pair],
    texts: Showing = lambda pair, epoch: [pair.sides],
    penalty: Penalty | None = None,
) -> Objective[Item]:
    """Cross-entropy on each original, plus the penalty. `pairs` must have labels."""
    classes, device = classifier.labels, classifier.runtime.device
    require_outputs({str(pair.label) for pair in pairs}, classes)

    def item(pair: Pair, epoch: int) -> Item:
        gold = [agrees(output, str(pair.label)) for output in classes]
        return Item(classifier.encode(texts(pair, epoch)), gold)

    def loss(items: list[Item]) -> torch.Tensor:
        originals = [each.texts[0] for each in items]
        permuted = [text for each in items for text in each.texts[1:]]
        log_p = classifier.log_probabilities(originals + permuted)
        gold = torch.tensor([each.gold for each in items], device=device)
        cross_entropy = -log_p[: len(items)].where(gold, -torch.inf).logsumexp(dim=-1).sum()
        return cross_entropy + penalty(log_p[len(items) :]) if penalty else cross_entropy

    return Objective(
        name,
        classifier.model,
        items=lambda epoch: [item(pair, epoch) for pair in pairs],
        size=Item.size,
        weight=lambda _: 1,
        loss=loss,
    )
