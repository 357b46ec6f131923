"""An example's sentences with their scores."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Attribution:
    id: str
    sentence_indices: tuple[int, ...]  # those that the model saw
    scores: tuple[float, ...]

    def by_sentence(self) -> dict[int, float]:
        return dict(zip(self.sentence_indices, self.scores, strict=True))

    def shades(self) -> dict[int, float]:
        """For display, from 0 to 1: each positive score over the highest."""
        highest = max(self.scores)
        return {at: score / highest if score > 0 else 0 for at, score in self.by_sentence().items()}

    def top(self, k: int) -> tuple[int, ...]:
        """The k best-scored sentences, in the input's order."""
        scores = self.by_sentence()
        return tuple(sorted(sorted(scores, key=lambda index: -scores[index])[:k]))


def top_is_highlighted(scores: Mapping[int, float], highlights: Collection[int]) -> float:
    """The chance that the best-scored sentence is a highlighted one, with ties broken at random."""
    top = max(scores.values())
    best = [index for index, score in scores.items() if score == top]
    return sum(index in highlights for index in best) / len(best)
