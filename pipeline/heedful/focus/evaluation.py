"""Running a way of steering on examples with human highlights."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from heedful.focus.encoding import Encoded, encode
from heedful.focus.generation import generate
from heedful.focus.likelihood import Control, log_likelihoods, no_control
from heedful.focus.outputs import Output
from heedful.focus.settings import Evaluation, Layout
from heedful.models.generator import Generator
from heedful.runtime.shards import Job
from heedful.sources.examples import Example
from heedful.sources.identity import content_id, subset


@dataclass(frozen=True)
class Steering:
    """A method may hook the model, rewrite the input that the model sees, or both."""

    method: str
    control: Control = no_control
    rewrite: Callable[[Example, Encoded], Encoded] = lambda example, row: row


def random_highlights(example: Example, row: Encoded, seed: int) -> Encoded:
    """As many sentences as the person chose, drawn without regard to which those were."""
    rng = random.Random(content_id(seed, example.group_id, example.highlights, example.phrases))
    return row.highlight(rng.sample(row.sentences(), len(row.highlighted_sentences())))


def evaluation_job(
    generator: Generator,
    layout: Layout,
    steering: Steering,
    settings: Evaluation,
    split: Sequence[Example],
) -> Job[Example, Output]:
    """A job over the examples of `split`, where it finds the highlights to swap in."""
    to_generate = {example.id for example in subset(split, settings.generation_limit)}
    groups: dict[str, list[Example]] = defaultdict(list)
    for example in split:
        groups[example.group_id].append(example)

    def swaps(example: Example) -> list[Example]:
        marks = {(other.highlights, other.phrases) for other in groups[example.group_id]}
        others = sorted(marks - {(example.highlights, example.phrases)})
        return [replace(example, highlights=whole, phrases=parts) for whole, parts in others]

    def seen(examples: list[Example]) -> dict[Example, Encoded]:
        rows = zip(examples, encode(generator, layout, examples), strict=True)
        return {example: steering.rewrite(example, row) for example, row in rows}

    def compute(examples: list[Example]) -> list[Output]:
        rows = seen([*examples, *(other for example in examples for other in swaps(example))])
        log_p = log_likelihoods(generator, list(rows.values()), steering.control)
        chosen = [example for example in examples if example.id in to_generate]
        probes = {each: _non_lead(each, rows[each], settings.lead) for each in chosen}
        prompts = seen([*chosen, *filter(None, probes.values())])
        generated = generate(generator, list(prompts.values()), settings.decoding, steering.control)
        texts: dict[Example | None, str] = dict(zip(prompts, generated, strict=True))
        return [
            Output(
                example.id,
                steering.method,
                target_tokens=len(rows[example].target_ids),
                log_likelihood=log_p[rows[example]],
                swapped=tuple(log_p[rows[other]] for other in swaps(example)),
                sentence_indices=tuple(rows[example].sentences()),
                generation=texts.get(example),
                non_lead=probe.highlights[0] if (probe := probes.get(example)) else None,
                non_lead_generation=texts.get(probe),
            )
            for example in examples
        ]

    return Job(f"evaluate ({steering.method})", compute, Output, shard_size=64)


def _non_lead(example: Example, row: Encoded, lead: int | None) -> Example | None:
    """Summarisers favour the first sentences anyway, so following those shows no control."""
    later = [index for index in row.sentences() if lead and index >= lead]
    if not later:
        return None
    return replace(example, highlights=(random.Random(example.id).choice(later),), phrases=())
