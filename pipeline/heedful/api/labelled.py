"""A caller's labelled texts or pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from heedful.errors import InputError
from heedful.order.settings import Permutations
from heedful.order.words import language_of
from heedful.sources.given import Given
from heedful.sources.identity import distinct
from heedful.sources.labels import parse_label, written_label
from heedful.sources.pairs import Pair, parse_sides


@dataclass(frozen=True)
class Labelled:
    given: Given
    sides: list[tuple[str, str]]  # for each record

    @classmethod
    def of(cls, given: Given) -> Self:
        sides = [parse_sides(record, given.source) for record in given.records]
        for record, (_, hypothesis) in zip(given.records, sides, strict=True):
            if bool(hypothesis) != bool(sides[0][1]):
                raise record.error("pairs and single texts are mixed; give them in separate files")
        return cls(given, sides)

    def require_labels(self) -> None:
        if not [each for each in self.given.records if written_label(each, self.given.source)]:
            raise InputError(f"{self.given.name} has no labelled rows; check its label column")

    def pairs(self, outputs: Sequence[str]) -> list[Pair]:
        """Distinct and sorted by id, with each label named as among a model's `outputs`."""
        return distinct(
            Pair.of(*sides, parse_label(record, self.given.source, outputs))
            for record, sides in zip(self.given.records, self.sides, strict=True)
        )

    def permutations(self, **options: object) -> Permutations:
        """The language is told from the script, unless it is among the `options`."""
        found = Permutations(language=language_of(first for first, _ in self.sides))
        settings = found.changed(**options)
        if not settings.count:
            raise InputError("there must be at least one permutation")
        if settings.sides != "both" and not self.sides[0][1]:
            raise InputError(f"{self.given.name} has single texts, which have no sides to choose")
        return settings

    def nothing_to_permute(self, settings: Permutations) -> InputError:
        return InputError(
            f"no row of {self.given.name} can be permuted: each text needs {settings.min_tokens}"
            f" tokens and {settings.count} different orders; use longer texts or fewer permutations"
        )
