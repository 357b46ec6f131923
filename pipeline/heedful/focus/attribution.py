"""Which input sentences a target draws on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from heedful.focus.encoding import Encoded, encode
from heedful.focus.likelihood import log_likelihoods
from heedful.focus.settings import AttributionName, Layout
from heedful.models.generator import Generator
from heedful.runtime.shards import Job
from heedful.sources.examples import Example

# For each row, a score for each of its `Encoded.sentences()`.
Method = Callable[[Generator, Sequence[Encoded]], list[list[float]]]


@dataclass(frozen=True)
class Attribution:
    id: str
    sentence_indices: tuple[int, ...]
    scores: tuple[float, ...]

    def top(self, k: int) -> tuple[int, ...]:
        """The k best-scored sentences, in the input's order."""
        ranked = sorted(zip(self.sentence_indices, self.scores, strict=True), key=lambda s: -s[1])
        return tuple(sorted(index for index, _ in ranked[:k]))


def loo(generator: Generator, rows: Sequence[Encoded]) -> list[list[float]]:
    """Leave-one-out: log P(y given x) - log P(y given x with the sentence padded over)."""
    pad_id = generator.tokenizer.pad_token_id
    ablations = [[row.pad_over({index}, pad_id) for index in row.sentences()] for row in rows]
    log_p = log_likelihoods(generator, [*rows, *(each for some in ablations for each in some)])
    return [
        [log_p[row] - log_p[ablated] for ablated in some]
        for row, some in zip(rows, ablations, strict=True)
    ]


METHODS: dict[AttributionName, Method] = {"loo": loo}


def attribution_job(
    generator: Generator, layout: Layout, method: AttributionName
) -> Job[Example, Attribution]:
    def compute(examples: list[Example]) -> list[Attribution]:
        rows = encode(generator, layout, examples)
        scores = METHODS[method](generator, rows)
        return [
            Attribution(example.id, tuple(row.sentences()), tuple(values))
            for example, row, values in zip(examples, rows, scores, strict=True)
        ]

    return Job(f"attribute ({method})", compute, Attribution, shard_size=64)
