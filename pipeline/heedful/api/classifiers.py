"""A caller's transformers classifier, whose labels can be checked before its weights load."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

from heedful.api.loading import config_of, load
from heedful.errors import InputError
from heedful.models.classifier import Classifier, labels_of
from heedful.models.loading import rename_outputs

_OTHER_HEADS = ("LM", "LMHeadModel", "Generation", "TokenClassification", "QuestionAnswering")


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
    saved_as = config.architectures or []
    if isinstance(model, str) and any(each.endswith(_OTHER_HEADS) for each in saved_as):
        raise InputError(f"{model} is a {saved_as[0]}, not {Classifier.role}; fine-tune it first")
    if names is not None:
        rename_outputs(config, names)

    def loaded() -> Classifier:
        classifier = load(Classifier, model, tokenizer, device, precision, trainable=trainable)
        if names is not None:
            rename_outputs(classifier.model.config, names)
        return classifier

    return labels_of(config), loaded
