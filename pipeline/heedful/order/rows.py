"""What the audit stores for each example."""

from dataclasses import dataclass

from heedful.sources.pairs import Pair


@dataclass(frozen=True)
class Permuted(Pair):
    """A pair with its permutations. It has none if it is left out of the audit."""

    rejoined: tuple[str, ...]  # the two originals, spaced as the permutations are
    premises: tuple[str, ...]
    hypotheses: tuple[str, ...]

    def texts(self, *, cue_free: bool) -> list[tuple[str, str]]:
        """The original and then its permutations. Cue-free, they differ in word order alone."""
        permuted = list(zip(self.premises, self.hypotheses, strict=True))
        if not cue_free:
            return [(self.premise, self.hypothesis), *permuted]
        return [(first.lower(), second.lower()) for first, second in [self.rejoined, *permuted]]


@dataclass(frozen=True)
class Prediction:
    id: str
    label: str | None
    classes: tuple[str, ...]
    # [texts, classes], in the order of `Permuted.texts`; empty with no label, or if not asked for.
    probabilities: tuple[tuple[float, ...], ...]
    cue_free: tuple[tuple[float, ...], ...]

    @property
    def group_id(self) -> str:
        return self.id
