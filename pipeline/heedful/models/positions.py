"""Lengthening a model's table of learned positions."""

from typing import Any

import torch

from heedful.errors import InputError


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
