"""Loading and saving transformers checkpoints."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Self

import torch
import transformers

from heedful.errors import InputError
from heedful.models.hub import fetching, loading_options
from heedful.models.outputs import rename_outputs
from heedful.models.packing import pack_linear_layers
from heedful.models.pointer import Pointer
from heedful.models.positions import lengthen_positions, usable_positions
from heedful.runtime.device import Runtime
from heedful.sources.atomic import replacing

_FINGERPRINT_SAMPLE = 4096  # values from each weight matrix


@dataclass(frozen=True)
class Pretrained:
    """A stock transformers model with its tokenizer, on a runtime."""

    role: ClassVar[str]
    unused: ClassVar[tuple[str, ...]] = ()  # prefixes of weights that a checkpoint may lack

    name: str
    model: Any
    tokenizer: Any
    runtime: Runtime
    pointer: Pointer | None = None  # where it can be loaded again, if it is frozen

    def __reduce_ex__(self, protocol: Any) -> Any:
        """A worker is told where the weights are, and not sent them."""
        if self.pointer is None:
            return super().__reduce_ex__(protocol)
        # Ray shows each worker only its own GPU, whatever its number is here.
        runtime = replace(self.runtime, device=torch.device(self.runtime.device.type))
        return type(self).load, (self.pointer.absolute(), runtime)

    @classmethod
    def auto_class(cls, config: Any) -> Any:
        raise NotImplementedError

    @classmethod
    def read_config(cls, name: str | Path | Pointer) -> Any:
        """What a checkpoint says of itself, without loading its weights."""
        pointer = Pointer.to(name)
        with cls._fetching(pointer) as options:
            config = transformers.AutoConfig.from_pretrained(pointer.source, **options)
        if pointer.labels:
            rename_outputs(config, pointer.labels)
        return config

    @classmethod
    def load(cls, name: str | Path | Pointer, runtime: Runtime, *, trainable: bool = False) -> Self:
        """A frozen model is cast to the runtime's precision; a trainable one stays in float32."""
        pointer, config = Pointer.to(name), cls.read_config(name)
        with cls._fetching(pointer) as options:
            tokenizer = transformers.AutoTokenizer.from_pretrained(pointer.source, **options)
            model, report = cls.auto_class(config).from_pretrained(
                pointer.source,
                config=config,
                dtype=torch.float32 if trainable else runtime.dtype,
                use_safetensors=True,
                output_loading_info=True,
                **options,
            )
        if missing := [key for key in report["missing_keys"] if not key.startswith(cls.unused)]:
            raise InputError(
                f"{pointer.source} is not {cls.role}: it has no weights for"
                f" {min(missing)}, which would be random"
            )
        if pointer.positions:
            lengthen_positions(model, pointer.positions)
            tokenizer.model_max_length = pointer.positions
        again = None if trainable else pointer
        return cls(pointer.source, model.to(runtime.device), tokenizer, runtime, again)._ready(
            trainable
        )

    @classmethod
    def adopt(cls, model: Any, tokenizer: Any, *, trainable: bool = False) -> Self:
        """Work on a caller's loaded model, on its device, and leave it as it is.

        A frozen one shares the caller's weights; a trainable one is a copy in float32.
        """
        name = model.name_or_path or type(model).__name__
        expected = cls.auto_class(model.config)._model_mapping.get(type(model.config), None)
        if expected is None or not isinstance(model, expected):
            raise InputError(f"{name} was loaded as {type(model).__name__}, not as {cls.role}")
        if tokenizer is None:
            with cls._fetching(Pointer(source=name)) as options:
                tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
        weights = {
            id(each): torch.nn.Parameter(
                each.detach().to(torch.float32, copy=True) if trainable else each.detach(),
                requires_grad=trainable,
            )
            for each in model.parameters()
        }
        runtime = Runtime.on(model.device, model.dtype)
        return cls(name, deepcopy(model, weights), tokenizer, runtime)._ready(trainable)

    @classmethod
    @contextmanager
    def _fetching(cls, pointer: Pointer) -> Iterator[dict[str, Any]]:
        with fetching(
            f"load {pointer.source} as {cls.role}",
            "Give a Hub id or a folder with a tokenizer and safetensors weights; pickles and remote"
            " code are not run.",
        ):
            yield loading_options(pointer.source, pointer.revision)

    def _ready(self, trainable: bool) -> Self:
        # Without its files, transformers makes a tokenizer that knows only the special tokens.
        if len(self.tokenizer) <= len(self.tokenizer.all_special_ids) + 1:
            raise InputError(f"{self.name} has no tokenizer; save one beside the model")
        if getattr(self.model.config, "pad_token_id", None) is None:
            self.model.config.pad_token_id = self.pad_id
        self.model.eval()
        # On a CPU, plain attention is faster than the fused kernel in bf16, and in a backward pass.
        if self.runtime.device.type == "cpu" and (trainable or self.runtime.precision == "bf16"):
            self.model.set_attn_implementation("eager")
        if not trainable:
            pack_linear_layers(self.model.requires_grad_(False))
        return self

    def save(self, folder: Path) -> None:
        """Write a plain transformers checkpoint."""
        with replacing(folder) as draft:
            self.model.save_pretrained(draft)
            self.tokenizer.save_pretrained(draft)

    @property
    def pad_id(self) -> int:
        """Padding is always masked, so a model that has no token for it gets its end token."""
        stated = getattr(self.model.config, "pad_token_id", None)
        for id_ in (self.tokenizer.pad_token_id, stated, self.tokenizer.eos_token_id):
            if id_ is not None:
                return int(id_)
        raise InputError(f"the tokenizer of {self.name} has no pad or end token; give it one")

    @property
    def window(self) -> int:
        """The most tokens that the model can read at once."""
        stated = int(self.tokenizer.model_max_length)
        return min(stated, usable_positions(self.model) or stated)

    def fingerprint(self) -> str:
        """A hash of a sample of the weights, the same in float32 and in bf16."""
        hashed = hashlib.sha256()
        for _, weight in sorted(self.model.named_parameters(), key=lambda named: named[0]):
            flat = weight.detach().flatten()
            sample = flat[:: max(1, len(flat) // _FINGERPRINT_SAMPLE)]
            hashed.update(sample.bfloat16().float().cpu().numpy().tobytes())
        return hashed.hexdigest()[:16]
