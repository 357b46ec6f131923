"""BERTScore F1 (Zhang et al., 2020), with no idf weights and no rescaling."""

from collections.abc import Sequence

import torch

from heedful.models.encoder import Encoder
from heedful.models.tokens import tokenize
from heedful.runtime.batching import map_batches


@torch.inference_mode()
def bertscore(encoder: Encoder, layer: int, pairs: Sequence[tuple[str, str]]) -> list[float]:
    """For each (reference, generation). An empty text scores 0."""
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    # The leading space makes RoBERTa read the first word as it reads the others.
    spaced = [f" {text.strip()}" for text in texts]
    rows = tokenize(encoder.tokenizer, text=spaced, truncation=True, max_length=encoder.window)
    ids = [row["input_ids"] for row in rows]
    found = map_batches(lambda b: encoder.states(b, layer), ids, len, encoder.runtime.batch_tokens)
    states = dict(zip(texts, found, strict=True))
    return [_f1(states[one], states[other]) if other.strip() else 0.0 for one, other in pairs]


def _f1(reference: torch.Tensor, generation: torch.Tensor) -> float:
    """Each token is matched to its nearest. The special ones at the ends are only matched to."""
    unit = torch.nn.functional.normalize
    similarity = unit(reference) @ unit(generation).T
    recall, precision = similarity[1:-1].amax(dim=1).mean(), similarity[:, 1:-1].amax(dim=0).mean()
    return float((2 * precision * recall / (precision + recall)).nan_to_num(0.0))
