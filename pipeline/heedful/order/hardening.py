"""Retraining a classifier not to accept permutations."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch

from heedful.models.classifier import Classifier, Tokens
from heedful.order.permutations import permute_pair
from heedful.order.settings import Hardening, HardeningName
from heedful.runtime.training import Objective
from heedful.sources.pairs import ENTAILMENT, NON_ENTAILMENT, Pair


def negative_entropy(log_p: torch.Tensor) -> torch.Tensor:
    """For each row of [rows, labels] log-probabilities. It is lowest for a uniform prediction."""
    return (log_p.exp() * log_p).sum(dim=-1)


# The loss on a permutation, which is added to the cross-entropy on its original.
PENALTIES: dict[HardeningName, Callable[[torch.Tensor], torch.Tensor]] = {
    "max-entropy": negative_entropy
}


@dataclass(frozen=True)
class Item:
    texts: list[Tokens]  # the original, then its permutations; a short pair has none
    gold: list[bool]  # the outputs that count as right

    def size(self) -> int:
        return len(self.texts) * max(len(text["input_ids"]) for text in self.texts)


def hardening_objective(
    classifier: Classifier,
    pairs: Sequence[Pair],
    method: HardeningName,
    settings: Hardening,
    seed: int,
) -> Objective[Item]:
    """`pairs` must have labels."""
    classes, device = classifier.labels, classifier.runtime.device

    def item(pair: Pair, epoch: int) -> Item:
        draw = f"{seed} hardening {epoch}"
        # Half of the examples hide case and spacing, or those would be all that the model learns.
        cue_free = random.Random(f"{draw} {pair.id}").random() < 0.5
        texts = permute_pair(pair, settings.permutations, draw).texts(cue_free=cue_free)
        return Item(classifier.encode(texts), [_agrees(name, pair.label) for name in classes])

    def loss(items: list[Item]) -> torch.Tensor:
        originals = [each.texts[0] for each in items]
        permuted = [text for each in items for text in each.texts[1:]]
        log_p = classifier.log_probabilities(originals + permuted)
        gold = torch.tensor([each.gold for each in items], device=device)
        cross_entropy = -log_p[: len(items)].where(gold, -torch.inf).logsumexp(dim=-1)
        penalty = PENALTIES[method](log_p[len(items) :]).sum() / settings.permutations
        return cross_entropy.sum() + settings.weight * penalty

    return Objective(
        f"harden ({method})",
        classifier.model,
        items=lambda epoch: [item(pair, epoch) for pair in pairs],
        size=Item.size,
        weight=lambda _: 1,
        loss=loss,
    )


def _agrees(output: str, label: str | None) -> bool:
    """Non-entailment, on either side, stands for both neutral and contradiction."""
    if NON_ENTAILMENT in (output, label):
        return ENTAILMENT not in (output, label)
    return output == label
