"""Focus vectors on disk, with what they belong to."""

from dataclasses import dataclass
from pathlib import Path

import torch

from heedful.errors import InputError
from heedful.focus.settings import Layout
from heedful.focus.vectors import FocusVectors
from heedful.models.generator import Generator
from heedful.sources.cards import Arrays, load_with_card, save_with_card

FORMAT_VERSION = 2  # version 1 had no `suffix` or `chat` in its layout; their defaults suit it


def save_vectors(folder: Path, vectors: FocusVectors, generator: Generator, layout: Layout) -> None:
    card = {
        "base_model": generator.name,
        "fingerprint": generator.fingerprint(),
        "layout": layout.model_dump(),
    }
    arrays = {name: each.cpu().numpy() for name, each in vectors.state_dict().items()}
    save_with_card(folder, "focus", FORMAT_VERSION, card, arrays)


@dataclass(frozen=True)
class StoredVectors:
    folder: Path
    base_model: str
    fingerprint: str
    layout: Layout
    arrays: Arrays

    @classmethod
    def read(cls, folder: Path) -> StoredVectors:
        card, arrays = load_with_card(folder, "focus", FORMAT_VERSION)
        layout = Layout.checked(card["layout"], folder)
        return cls(folder, card["base_model"], card["fingerprint"], layout, arrays)

    def on(self, generator: Generator) -> FocusVectors:
        """Other weights than those that they were trained on are refused."""
        if self.fingerprint != (fingerprint := generator.fingerprint()):
            raise InputError(
                f"the vectors in {self.folder} were trained on {self.base_model} (weights"
                f" {self.fingerprint}), not on {generator.name} (weights {fingerprint});"
                " load that model, or train vectors for this one"
            )
        vectors = FocusVectors(generator)
        vectors.load_state_dict({name: torch.tensor(each) for name, each in self.arrays.items()})
        return vectors.requires_grad_(False)
