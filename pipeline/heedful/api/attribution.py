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
from heedful.api.resuming import resuming
from heedful.errors import InputError
from heedful.focus.attribution import METHODS, attribution_job
from heedful.focus.encoding import encode
from heedful.focus.ranking import Attribution
from heedful.focus.settings import AttributionName, Layout
from heedful.models.generator import Generator
from heedful.runtime.shards import run_shards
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
    with resuming(model, generator, path, "attribute", examples, layout, method) as scratch:
        if not targets:
            _log.warning("%s has no `target`, so the model's own output is attributed", given.name)
            written = FocusModel(generator, layout).write(examples, 0, scratch / "outputs")
            examples = [
                replace(each, target=text) for each, text in zip(examples, written, strict=True)
            ]
        say_what_is_cut(layout, (encode(generator, layout, [each])[0] for each in examples))
        scores = attributed(generator, layout, method, examples, scratch)
        found = Attributions(scores, generated=not targets)
        if path:
            found.save(path)
    return found


def attributed(
    generator: Generator,
    layout: Layout,
    method: AttributionName,
    examples: Sequence[Example],
    scratch: Path,
) -> list[tuple[Example, Attribution]]:
    job = attribution_job(generator, layout, method)
    return list(zip(examples, run_shards(job, examples, len(examples), scratch), strict=True))


def require_method(method: str) -> None:
    if method not in METHODS:
        raise InputError(f"there is no attribution method {method}; use {', '.join(METHODS)}")
