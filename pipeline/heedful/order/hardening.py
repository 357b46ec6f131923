"""Retraining a classifier not to accept permutations."""

import random
from collections.abc import Callable, Sequence

import torch

from heedful.models.classifier import Classifier
from heedful.order.permutations import permute_pair
from heedful.order.settings import Hardening, HardeningName, Language, Permutations
from heedful.order.training import Item, classifier_objective
from heedful.runtime.training import Objective
from heedful.sources.labels import UNREADABLE
from heedful.sources.pairs import Pair, Texts


def max_entropy(log_p: torch.Tensor, labels: Sequence[str]) -> torch.Tensor:
    """Minus the entropy, which is lowest for a uniform prediction."""
    return (log_p.exp() * log_p).sum(dim=-1)


def abstain(log_p: torch.Tensor, labels: Sequence[str]) -> torch.Tensor:
    return -log_p[:, labels.index(UNREADABLE)]


# The loss on each of [permutations, labels] log-probabilities. The control sees no permutation.
PENALTIES: dict[HardeningName, Callable[[torch.Tensor, Sequence[str]], torch.Tensor] | None] = {
    "control": None,
    "max-entropy": max_entropy,
    "abstain": abstain,
}


def hardening_objective(
    classifier: Classifier,
    pairs: Sequence[Pair],
    language: Language,
    method: HardeningName,
    settings: Hardening,
    seed: int,
) -> Objective[Item]:
    """`pairs` must have labels. For `abstain`, the classifier gains its extra output."""
    if method == "abstain" and UNREADABLE not in classifier.labels:
        classifier.add_output(UNREADABLE, seed)
    penalty, labels = PENALTIES[method], classifier.labels
    if settings.freeze_embeddings:
        classifier.model.get_input_embeddings().requires_grad_(False)
    count = settings.permutations if penalty else 0
    both = Permutations(count=count, language=language, min_tokens=settings.min_tokens)

    def texts(pair: Pair, epoch: int) -> list[Texts]:
        draw = f"{seed} hardening {epoch}"
        rng = random.Random(f"{draw} {pair.id}")
        # Half of the examples hide case and spacing, or those would be all that the model learns.
        cue_free = rng.random() < 0.5
        one_side = pair.hypothesis and rng.random() < settings.one_side
        sides = rng.choice(["premise", "hypothesis"]) if one_side else "both"
        return permute_pair(pair, both.changed(sides=sides), draw).texts(cue_free=cue_free)

    scale = settings.weight / settings.permutations
    weighted = (lambda log_p: scale * penalty(log_p, labels).sum()) if penalty else None
    return classifier_objective(f"harden ({method})", classifier, pairs, texts, weighted)
