"""Any function from texts to probabilities, as a classifier to audit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Any, Self

import numpy as np

from heedful.errors import InputError
from heedful.sources.labels import output_labels
from heedful.sources.pairs import Texts

_AT_ONCE = 256


@dataclass(frozen=True)
class Function:
    """It is given a list of texts, or of (premise, hypothesis) tuples.

    For each it returns a row of probabilities in the order of `names`, or a dict by name.
    """

    call: Callable[[list[Any]], Any]
    names: tuple[Any, ...]

    @classmethod
    def of(
        cls, call: Callable[[list[Any]], Any], names: Sequence[str] | None, probe: Texts
    ) -> Self:
        if names is None and not isinstance(names := next(iter(call(_given([probe])))), Mapping):
            raise InputError(
                "the function's outputs have no names; pass `model_labels` in their order, or"
                " return a dict from label to probability for each text"
            )
        return cls(call, tuple(names))

    @property
    def labels(self) -> tuple[str, ...]:
        return output_labels("the function", self.names)

    def probabilities(self, pairs: Sequence[Texts]) -> list[tuple[float, ...]]:
        batches = batched(pairs, _AT_ONCE, strict=False)
        return [row for batch in batches for row in self._checked(batch)]

    def _checked(self, pairs: Sequence[Texts]) -> list[tuple[float, ...]]:
        answer = self.call(_given(pairs))
        try:
            rows = answer.tolist() if hasattr(answer, "tolist") else answer
            table = np.array(
                [
                    [row[name] for name in self.names] if isinstance(row, Mapping) else row
                    for row in rows
                ],
                dtype=float,
            )
        except KeyError, TypeError, ValueError:
            table = np.empty(0)
        fits = table.shape == (len(pairs), len(self.names)) and (table >= 0).all()
        if not (fits and np.allclose(table.sum(axis=1), 1, atol=0.02)):
            raise InputError(
                f"the function must return {len(self.names)} probabilities that sum to 1 for each"
                f" of its {len(pairs)} texts, not {answer!r:.100}"
            )
        return list(map(tuple, table.tolist()))


def _given(pairs: Sequence[Texts]) -> list[Any]:
    return [texts if len(texts) == 2 else texts[0] for texts in pairs]
