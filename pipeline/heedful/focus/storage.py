"""Focus vectors on disk: safetensors, and a JSON file that says what they belong to."""

import json
from pathlib import Path

from safetensors.torch import load_file, save_file

from heedful.errors import InputError, require_format
from heedful.focus.settings import Layout
from heedful.focus.vectors import FocusVectors
from heedful.models.generator import Generator
from heedful.sources.atomic import replacing

FORMAT_VERSION = 1
_WEIGHTS, _CARD = "focus.safetensors", "focus.json"


def save_vectors(folder: Path, vectors: FocusVectors, generator: Generator, layout: Layout) -> None:
    card = {
        "format_version": FORMAT_VERSION,
        "base_model": generator.name,
        "fingerprint": generator.fingerprint(),
        "layout": layout.model_dump(),
    }
    with replacing(folder) as draft:
        draft.mkdir()
        save_file(vectors.state_dict(), draft / _WEIGHTS)
        (draft / _CARD).write_text(json.dumps(card, indent=2) + "\n", encoding="utf-8")


def load_vectors(folder: Path, generator: Generator) -> tuple[FocusVectors, Layout]:
    """The vectors and the layout they were trained with. Other weights are refused."""
    card = json.loads((folder / _CARD).read_bytes())
    require_format(folder, card["format_version"], FORMAT_VERSION)
    if card["fingerprint"] != (fingerprint := generator.fingerprint()):
        raise InputError(
            f"the vectors in {folder} were trained on {card['base_model']} (weights"
            f" {card['fingerprint']}), not on {generator.name} (weights {fingerprint});"
            " load that model, or train vectors for this one"
        )
    vectors = FocusVectors(generator)
    vectors.load_state_dict(load_file(folder / _WEIGHTS))
    return vectors.requires_grad_(False), Layout.model_validate(card["layout"])
