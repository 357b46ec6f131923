"""Show and control what a language model pays heed to."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from heedful.api.attribution import attribute
    from heedful.api.auditing import audit
    from heedful.api.diffing import diff
    from heedful.api.focus_model import FocusModel, generate
    from heedful.api.focus_training import train_focus
    from heedful.api.hardening import harden
    from heedful.api.permuting import permute
    from heedful.api.publishing import report
    from heedful.api.workspace import init
    from heedful.errors import InputError
    from heedful.playground.server import serve

__all__ = [
    "FocusModel",
    "InputError",
    "attribute",
    "audit",
    "diff",
    "generate",
    "harden",
    "init",
    "permute",
    "report",
    "serve",
    "train_focus",
]

# Each is imported on first use, so that help and the cheap stages start without torch.
_MODULES = {
    "FocusModel": "api.focus_model",
    "InputError": "errors",
    "attribute": "api.attribution",
    "audit": "api.auditing",
    "diff": "api.diffing",
    "generate": "api.focus_model",
    "harden": "api.hardening",
    "init": "api.workspace",
    "permute": "api.permuting",
    "report": "api.publishing",
    "serve": "playground.server",
    "train_focus": "api.focus_training",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'heedful' has no attribute {name!r}")
    return getattr(import_module(f"heedful.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
