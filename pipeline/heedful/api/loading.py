"""A model as a caller gives it: a name, a folder, a loaded model or a transformers pipeline."""

import os
from typing import Any

import torch
import transformers

from heedful.errors import InputError
from heedful.models.loading import Pretrained
from heedful.runtime.device import Runtime
from heedful.runtime.settings import RuntimeSettings


def config_of(kind: type[Pretrained], model: Any) -> Any:
    if isinstance(model, str | os.PathLike):
        return kind.read_config(os.fspath(model))
    return _loaded(model, None)[0].config


def load[Kind: Pretrained](
    kind: type[Kind],
    model: Any,
    tokenizer: Any,
    device: str,
    precision: str,
    *,
    trainable: bool = False,
) -> Kind:
    """A model that is loaded already stays on its device, at its precision."""
    if not isinstance(model, str | os.PathLike):
        return kind.adopt(*_loaded(model, tokenizer), trainable=trainable)
    runtime = Runtime.pick(RuntimeSettings.checked({"device": device, "precision": precision}))
    return kind.load(os.fspath(model), runtime, trainable=trainable)


def _loaded(model: Any, tokenizer: Any) -> tuple[Any, Any]:
    if isinstance(model, torch.nn.Module) and hasattr(model, "name_or_path"):
        return model, tokenizer
    if isinstance(model, transformers.Pipeline):
        return model.model, tokenizer or model.tokenizer
    raise InputError(
        f"the model must be a Hub id, a folder, or a transformers model, not {model!r:.60}"
    )
