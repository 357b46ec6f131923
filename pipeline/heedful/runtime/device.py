"""The one place that picks the device, the precision and the size of a batch."""

from dataclasses import dataclass

import torch

from heedful.errors import InputError
from heedful.runtime.processes import join, process_count
from heedful.runtime.settings import RuntimeSettings

_BATCH_TOKENS = {"cpu": 3072, "mps": 4096, "cuda": 16384}


@dataclass(frozen=True)
class Runtime:
    device: torch.device
    precision: str
    batch_tokens: int
    workers: int = 0
    checkpoint_seconds: float = RuntimeSettings().checkpoint_seconds

    @classmethod
    def pick(cls, settings: RuntimeSettings) -> Runtime:
        device = _device(settings.device)
        if process_count() > 1:
            if device.type != "cpu" and torch.cuda.device_count() < process_count():
                raise InputError("`runtime.processes` is above the number of CUDA GPUs; lower it")
            device = join(device.type)
        fastest = "bf16" if _has_bf16(device) else "fp32"
        return cls(
            device,
            fastest if settings.precision == "auto" else settings.precision,
            _BATCH_TOKENS[device.type]
            if settings.batch_tokens == "auto"
            else settings.batch_tokens,
            settings.workers,
            settings.checkpoint_seconds,
        )

    @classmethod
    def on(cls, device: torch.device, dtype: torch.dtype) -> Runtime:
        """For a model that is loaded already."""
        precision = "bf16" if dtype == torch.bfloat16 else "fp32"
        return cls(device, precision, _BATCH_TOKENS.get(device.type, _BATCH_TOKENS["cpu"]))

    @property
    def dtype(self) -> torch.dtype:
        return torch.bfloat16 if self.precision == "bf16" else torch.float32

    @property
    def provenance(self) -> dict[str, str]:
        return {"device": self.device.type, "precision": self.precision}

    @property
    def arithmetic(self) -> tuple[object, ...]:
        """All that decides the last digits of a result on one machine."""
        threads = torch.get_num_threads() if self.device.type == "cpu" else 0
        spread = (threads, self.workers, process_count())
        return (self.device.type, self.precision, self.batch_tokens, *spread)

    def autocast(self) -> torch.autocast:
        """Run float32 weights, which training needs, at this runtime's precision."""
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.precision == "bf16")


def _device(name: str) -> torch.device:
    present = {
        "cuda": torch.cuda.device_count() if torch.cuda.is_available() else 0,
        "mps": int(torch.backends.mps.is_available()),
        "cpu": 1,
    }
    if name == "auto":
        return torch.device(next(kind for kind, count in present.items() if count))
    device = torch.device(name)
    if (device.index or 0) >= present[device.type]:
        raise InputError(f"this machine has no device '{name}'; set `runtime.device` to auto")
    return device


def _has_bf16(device: torch.device) -> bool:
    """Emulated bf16 is slower than fp32, so only the hardware's own counts."""
    if device.type == "cuda":
        return torch.cuda.get_device_capability(device)[0] >= 8
    features = torch.cpu.get_capabilities()
    return device.type == "cpu" and bool(features.get("avx512_bf16") or features.get("amx_bf16"))
