"""Loading and saving transformers checkpoints."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

import torch
import transformers
from safetensors import SafetensorError

from heedful.errors import InputError
from heedful.models.pointer import Pointer
from heedful.models.positions import lengthen_positions
from heedful.runtime.device import Runtime
from heedful.sources.atomic import replacing

_FINGERPRINT_SAMPLE = 4096  # values from each weight matrix


@dataclass(frozen=True)
class Pretrained:
    """A stock transformers model with its tokenizer, on a runtime."""

    auto_class: ClassVar[Any]
    role: ClassVar[str]
    unused: ClassVar[tuple[str, ...]] = ()  # prefixes of weights that a checkpoint may lack

    name: str
    model: Any
    tokenizer: Any
    runtime: Runtime

    @classmethod
    def load(cls, name: str | Path, runtime: Runtime, *, trainable: bool = False) -> Self:
        """A frozen model is cast to the runtime's precision; a trainable one stays in float32."""
        pointer = Pointer.to(name)
        options: dict[str, Any] = {"revision": pointer.revision, "trust_remote_code": False}
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(pointer.source, **options)
            model, report = cls.auto_class.from_pretrained(
                pointer.source,
                dtype=torch.float32 if trainable else runtime.dtype,
                use_safetensors=True,
                output_loading_info=True,
                **options,
            )
        except (ImportError, OSError, ValueError, SafetensorError) as error:
            raise InputError(f"cannot load {pointer.source} as {cls.role}: {error}") from None
        if missing := [key for key in report["missing_keys"] if not key.startswith(cls.unused)]:
            raise InputError(
                f"{pointer.source} is not {cls.role}: it has no weights for"
                f" {min(missing)}, which would be random"
            )
        if tokenizer.pad_token_id is None:
            raise InputError(f"the tokenizer of {pointer.source} has no pad token; give it one")
        if pointer.labels:
            if len(pointer.labels) != model.config.num_labels:
                raise InputError(
                    f"{pointer.source} has {model.config.num_labels} outputs, but its `labels`"
                    f" name {len(pointer.labels)}"
                )
            model.config.id2label = dict(enumerate(pointer.labels))
            model.config.label2id = {label: index for index, label in enumerate(pointer.labels)}
        if pointer.positions:
            lengthen_positions(model, pointer.positions)
            tokenizer.model_max_length = pointer.positions
        model.to(runtime.device).eval()
        loaded = cls(pointer.source, model, tokenizer, runtime)
        if trainable:
            loaded.expect_gradients()
        else:
            model.requires_grad_(False)
        return loaded

    def expect_gradients(self) -> None:
        """On a CPU, plain attention has a backward pass twice as fast as the fused kernel's."""
        if self.runtime.device.type == "cpu":
            self.model.set_attn_implementation("eager")

    def save(self, folder: Path) -> None:
        """Write a plain transformers checkpoint."""
        with replacing(folder) as draft:
            self.model.save_pretrained(draft)
            self.tokenizer.save_pretrained(draft)

    @property
    def window(self) -> int:
        """The most tokens that one input may have."""
        stated = int(self.tokenizer.model_max_length)
        return min(stated, getattr(self.model.config, "max_position_embeddings", stated))

    def fingerprint(self) -> str:
        """A hash of a sample of the weights, the same in float32 and in bf16."""
        hashed = hashlib.sha256()
        for _, weight in sorted(self.model.named_parameters(), key=lambda named: named[0]):
            flat = weight.detach().flatten()
            sample = flat[:: max(1, len(flat) // _FINGERPRINT_SAMPLE)]
            hashed.update(sample.bfloat16().float().cpu().numpy().tobytes())
        return hashed.hexdigest()[:16]
