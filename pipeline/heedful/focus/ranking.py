"""An example's sentences with their scores."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Attribution:
    id: str
    sentence_indices: tuple[int, ...]  # those that the model saw
    scores: tuple[float, ...]

    def by_sentence(self) -> dict[int, float]:
        return dict(zip(self.sentence_indices, self.scores, strict=True))

    def top(self, k: int) -> tuple[int, ...]:
        """The k best-scored sentences, in the input's order."""
        scores = self.by_sentence()
        return tuple(sorted(sorted(scores, key=lambda index: -scores[index])[:k]))
