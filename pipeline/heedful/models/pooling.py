"""Skipping the work of a classifier's last layer on tokens that its head never reads."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import takewhile
from typing import Any

import torch

from heedful.models.hooks import edit_input, edit_output
from heedful.models.layers import layers_of

# These read the first token alone, and their layers normalise after attention, not before it.
FIRST_TOKEN = {"bert", "camembert", "deberta-v2", "distilbert", "electra", "roberta", "xlm-roberta"}


def pooled_token_only(model: Any) -> Any:
    """A block in which the last layer does all that follows attention on the first token alone."""
    return _narrowed(model) if model.config.model_type in FIRST_TOKEN else nullcontext()


@contextmanager
def _narrowed(model: Any) -> Iterator[None]:
    parts = list(layers_of(model.base_model)[-1].modules())
    attention = list(takewhile(lambda part: not isinstance(part, torch.nn.LayerNorm), parts))
    *_, projection = (part for part in attention if isinstance(part, torch.nn.Linear))
    # The residual sum between these two widens the states again.
    with edit_input(projection, _first), edit_output(parts[len(attention)], _first):
        yield


def _first(states: torch.Tensor) -> torch.Tensor:
    return states[:, :1]
