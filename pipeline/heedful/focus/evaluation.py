"""Running a way of steering on examples with human highlights."""

from collections import defaultdict
from collections.abc import Sequence

from heedful.focus.encoding import encode
from heedful.focus.likelihood import log_likelihoods
from heedful.focus.outputs import Output
from heedful.focus.settings import Evaluation, Layout
from heedful.focus.steering import Steering, generate
from heedful.models.generator import Generator
from heedful.runtime.shards import Job
from heedful.sources.examples import Example
from heedful.sources.identity import subset


def evaluation_job(
    generator: Generator,
    layout: Layout,
    steering: Steering,
    settings: Evaluation,
    split: Sequence[Example],
) -> Job[Example, Output]:
    """A job over the examples of `split`, where it finds the highlights to swap in."""
    to_generate = {example.id for example in subset(split, settings.generation_limit)}
    marked: dict[str, set[tuple[int, ...]]] = defaultdict(set)
    for example in split:
        marked[example.group_id].add(example.highlights)

    def compute(examples: list[Example]) -> list[Output]:
        rows = list(zip(examples, encode(generator, layout, examples), strict=True))
        own = {example.id: steering.rewrite(row) for example, row in rows}
        swapped = {
            example.id: [
                steering.rewrite(row.highlight(other))
                for other in sorted(marked[example.group_id] - {example.highlights})
            ]
            for example, row in rows
        }
        wanted = [*own.values(), *(row for others in swapped.values() for row in others)]
        log_p = log_likelihoods(generator, wanted, steering.control)
        ids = [id_ for id_ in own if id_ in to_generate]
        texts = generate(generator, [own[id_] for id_ in ids], settings.decoding, steering.control)
        generations = dict(zip(ids, texts, strict=True))
        return [
            Output(
                example.id,
                example.group_id,
                example.target,
                target_tokens=len(row.target_ids),
                log_likelihood=log_p[own[example.id]],
                swapped=tuple(log_p[other] for other in swapped[example.id]),
                highlights=len(example.highlights),
                highlights_lost=len(set(example.highlights) - set(row.sentences())),
                generation=generations.get(example.id),
            )
            for example, row in rows
        ]

    return Job("evaluate", compute, Output, shard_size=256)
