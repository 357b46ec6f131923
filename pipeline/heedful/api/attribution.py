"""`heedful.attribute`"""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from heedful.api.attribution_result import Attributions
from heedful.api.examples import examples_in, say_what_is_cut, usual_layout
from heedful.api.focus_model import FocusModel
from heedful.api.loading import load
from heedful.api.outputs import output_file
from heedful.errors import InputError
from heedful.focus.attribution import METHODS, attribution_job
from heedful.focus.ranking import Attribution
from heedful.focus.settings import AttributionName, Layout
from heedful.models.generator import Generator
from heedful.runtime.shards import run_job
from heedful.sources.examples import Example
from heedful.sources.given import Data, Given, Reading

_log = logging.getLogger(__name__)


def attribute(
    model: Any,
    data: Data,
    output: str | Path | None = None,
    *,
    method: AttributionName = "loo",
    limit: int | None = None,
    prefix: str | None = None,
    suffix: str | None = None,
    chat: bool | None = None,
    max_input_tokens: int | None = None,
    tokenizer: Any = None,
    device: str = "auto",
    precision: str = "auto",
    **reading: Unpack[Reading],
) -> Attributions:
    """Score each input sentence by how much the target draws on it.

    Data with no targets is scored against the model's own output. `limit` keeps the first rows.
    """
    require_method(method)
    if limit is not None and limit < 1:
        raise InputError("the limit must be at least 1")
    path = None if output is None else output_file(output, data, model)
    given = Given.read(data, **reading)
    targets = given.has("target") or not given.has("text", "sentences")
    examples = [example for _, example in examples_in(given, targets=targets)][:limit]
    generator = load(Generator, model, tokenizer, device, precision)
    layout = usual_layout(generator, examples).changed(
        prefix=prefix, suffix=suffix, chat=chat, max_input_tokens=max_input_tokens
    )
    if not targets:
        _log.warning("%s has no `target`, so the model's own output is attributed", given.name)
        written = zip(examples, FocusModel(generator, layout).write(examples, 0), strict=True)
        examples = [replace(example, target=text) for example, text in written]
    say_what_is_cut(generator, layout, examples)
    found = Attributions(attributed(generator, layout, method, examples), generated=not targets)
    if path:
        found.save(path)
    return found


def attributed(
    generator: Generator, layout: Layout, method: AttributionName, examples: Sequence[Example]
) -> list[tuple[Example, Attribution]]:
    """In shards that are small enough for the progress bar to move."""
    job = replace(attribution_job(generator, layout, method), shard_size=8)
    return list(zip(examples, run_job(job, examples, len(examples)), strict=True))


def require_method(method: str) -> None:
    if method not in METHODS:
        raise InputError(f"there is no attribution method {method}; use {', '.join(METHODS)}")
