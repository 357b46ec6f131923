"""What the audit stores for each example."""

from dataclasses import dataclass

from heedful.order.words import as_written
from heedful.sources.pairs import Pair, Texts


@dataclass(frozen=True)
class Permuted(Pair):
    """A pair with its permutations, each as tokens joined by single spaces.

    A side that is not permuted has none, and neither has any if the pair is left out.
    """

    language: str
    rejoined: tuple[str, ...]  # the originals, spaced as the permutations are
    premises: tuple[str, ...]
    hypotheses: tuple[str, ...]

    @property
    def count(self) -> int:
        return max(len(self.premises), len(self.hypotheses))

    def permuted_sides(self) -> list[tuple[list[str], list[list[str]]]]:
        """For each side that is permuted, its tokens and those of each permutation."""
        sides = zip(self.rejoined, (self.premises, self.hypotheses), strict=False)
        return [(one.split(), [each.split() for each in many]) for one, many in sides if many]

    def texts(self, *, cue_free: bool) -> list[Texts]:
        """The original and then its permutations. Cue-free, they differ in word order alone."""

        def written(spaced: str) -> str:
            return as_written(spaced.lower() if cue_free else spaced, self.language)

        originals = map(written, self.rejoined) if cue_free else self.sides
        sides = (
            [original, *(map(written, permuted) if permuted else [original] * self.count)]
            for original, permuted in zip(originals, (self.premises, self.hypotheses), strict=False)
        )
        return list(zip(*sides, strict=True))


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


@dataclass(frozen=True)
class Trait:
    """Something measured on each of a pair's permutations, with no classifier."""

    id: str
    name: str
    values: tuple[float, ...]
