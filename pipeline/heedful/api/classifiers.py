"""A caller's transformers classifier, whose labels can be checked before its weights load."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

from heedful.api.loading import config_of, load
from heedful.models.classifier import Classifier, labels_of
from heedful.models.outputs import rename_outputs


def named_classifier(
    model: Any,
    names: Sequence[str] | None,
    tokenizer: Any,
    device: str,
    precision: str,
    *,
    trainable: bool = False,
) -> tuple[tuple[str, ...], Callable[[], Classifier]]:
    """Its outputs' labels, and a call that loads it. `names` replace the checkpoint's own."""
    config = deepcopy(config_of(Classifier, model))
    if names is not None:
        rename_outputs(config, names)

    def loaded() -> Classifier:
        classifier = load(Classifier, model, tokenizer, device, precision, trainable=trainable)
        if names is not None:
            rename_outputs(classifier.model.config, names)
        return classifier

    return labels_of(config), loaded
