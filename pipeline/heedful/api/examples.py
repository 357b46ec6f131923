"""A caller's inputs for a generator, and how they are laid out unless the caller says."""

import logging
from collections.abc import Iterable, Sequence

from heedful.focus.encoding import Encoded
from heedful.focus.settings import Layout
from heedful.models.generator import Generator
from heedful.sources.examples import Example
from heedful.sources.formats import parse_any_example
from heedful.sources.given import Given

_log = logging.getLogger(__name__)

_LONGEST_INPUT, _LONGEST_TARGET = 4096, 1024


def examples_in(given: Given, *, targets: bool) -> list[tuple[str, Example]]:
    """In the file's order, each with its place there. A dialogue gives one for each reply."""
    return [
        (record.place, example)
        for record in given.records
        for example in parse_any_example(record, given.source, targets=targets)
    ]


def usual_layout(generator: Generator, examples: Sequence[Example] = ()) -> Layout:
    """As much as the model's window holds. A dialogue has a line a turn, and loses its start."""
    window, shared = generator.window, generator.decoder_only
    target = min(window // 4 if shared else window, _LONGEST_TARGET)
    layout = Layout(
        max_input_tokens=min(window - target * shared, _LONGEST_INPUT), max_target_tokens=target
    )
    dialogue = any(example.persona_lines for example in examples)
    return layout.changed(separator="\n", keep="end") if dialogue else layout


def say_what_is_cut(layout: Layout, rows: Iterable[Encoded]) -> None:
    total = inputs = targets = 0
    for row in rows:
        total += 1
        inputs += bool(row.cut)
        targets += len(row.target_ids) == layout.max_target_tokens
    for count, part, limit in [
        (inputs, "inputs", layout.max_input_tokens),
        (targets, "targets", layout.max_target_tokens),
    ]:
        if count:
            _log.warning("%d of %d %s were cut to %d tokens", count, total, part, limit)
