"""A model's table of positions: how long it is, and lengthening it."""

from typing import Any

import torch

from heedful.errors import InputError


def usable_positions(model: Any) -> int | None:
    """None if the model has no limit. RoBERTa's config also counts the rows up to its padding."""
    stated = getattr(model.config, "max_position_embeddings", None)
    embeddings = getattr(getattr(model, "base_model", None), "embeddings", None)
    padding = getattr(getattr(embeddings, "position_embeddings", None), "padding_idx", None)
    return stated if padding is None else stated - padding - 1


def lengthen_positions(model: Any, positions: int) -> None:
    """Keep the trained rows, and start the new ones as repeats of them. Fine-tune afterwards."""
    trained = getattr(model.config, "max_position_embeddings", positions)
    tables = [
        module
        for module in model.modules()
        if isinstance(module, torch.nn.Embedding)
        and type(module).__name__.endswith("LearnedPositionalEmbedding")
    ]
    if not tables or positions < trained:
        raise InputError(
            f"{model.name_or_path} has no table of learned positions that is shorter than"
            f" {positions}; remove its `positions`"
        )
    for table in tables:
        reserved = table.num_embeddings - trained  # BART keeps two rows before position 0
        rows = [*range(reserved), *(reserved + at % trained for at in range(positions))]
        table.weight = torch.nn.Parameter(table.weight.detach()[rows])
        table.num_embeddings = len(rows)
    model.config.max_position_embeddings = positions
