"""The names that a classifier's config gives its outputs."""

from collections.abc import Sequence
from typing import Any

from heedful.errors import InputError


def output_names(config: Any) -> list[str]:
    return [name for _, name in sorted(config.id2label.items())]


def name_outputs(config: Any, labels: Sequence[str]) -> None:
    config.id2label = dict(enumerate(labels))
    config.label2id = {label: index for index, label in enumerate(labels)}


def rename_outputs(config: Any, labels: Sequence[str]) -> None:
    """As `name_outputs`, for names that a user gave."""
    if len(labels) != config.num_labels:
        raise InputError(
            f"{config.name_or_path} has {config.num_labels} outputs, but {len(labels)} labels"
            " were given for them"
        )
    name_outputs(config, labels)
