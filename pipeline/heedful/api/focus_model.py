"""`heedful.FocusModel` and `heedful.generate`"""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self, overload

from heedful.api.examples import examples_in, usual_layout
from heedful.api.loading import load
from heedful.api.outputs import output_file
from heedful.api.resuming import resuming
from heedful.errors import InputError
from heedful.focus import generation
from heedful.focus.encoding import encode
from heedful.focus.likelihood import Control, no_control
from heedful.focus.offset import offset
from heedful.focus.settings import Decoding, Layout
from heedful.focus.storage import StoredVectors
from heedful.focus.vectors import FocusVectors
from heedful.models.generator import Generator
from heedful.runtime.contents import digest
from heedful.runtime.shards import Job, run_job, run_shards
from heedful.sources.examples import Example
from heedful.sources.export import export
from heedful.sources.files import READERS, file_kind
from heedful.sources.given import Data, Given, Reading
from heedful.sources.marks import as_marked, parse_marked
from heedful.sources.records import clean

_log = logging.getLogger(__name__)

OFFSET = 2.0  # at strength 1, for a model with no vectors
MAX_STRENGTH = 100


@dataclass(frozen=True)
class Generated:
    row: int
    text: str
    output: str


@dataclass(frozen=True)
class _Written:
    text: str


@dataclass(frozen=True, repr=False)
class FocusModel:
    """A generator that writes about what is [[highlighted]] in its input."""

    generator: Generator
    layout: Layout
    vectors: FocusVectors | None = None

    @classmethod
    def from_pretrained(
        cls,
        model: Any,
        focus: str | Path | None = None,
        *,
        prefix: str | None = None,
        suffix: str | None = None,
        chat: bool | None = None,
        max_input_tokens: int | None = None,
        tokenizer: Any = None,
        device: str = "auto",
        precision: str = "auto",
    ) -> Self:
        """`focus` is a folder of vectors, which bring their own `prefix` and the like.

        Without vectors, the model is steered by attention offset.
        """
        stored = None if focus is None else StoredVectors.read(Path(focus))
        generator = load(Generator, model, tokenizer, device, precision)
        layout = (stored.layout if stored else usual_layout(generator)).changed(
            prefix=prefix, suffix=suffix, chat=chat, max_input_tokens=max_input_tokens
        )
        return cls(generator, layout, stored.on(generator) if stored else None)

    def __repr__(self) -> str:
        way = "focus vectors" if self.vectors else "attention offset"
        return f"{self.generator.name}, steered by {way}"

    @overload
    def generate(self, text: str, strength: float = 1.0, **decoding: Any) -> str: ...

    @overload
    def generate(self, text: Data, strength: float = 1.0, **decoding: Any) -> list[str]: ...

    def generate(self, text: Data, strength: float = 1.0, **decoding: Any) -> str | list[str]:
        """One output for a text, or a list of them for a list, a table or a `Path`.

        `decoding` takes `beams`, `min_tokens`, `max_tokens`, `no_repeat_ngram`, `length_penalty`.
        """
        outputs = self.write(self.fit(_inputs(text, {})), strength, **decoding)
        return outputs[0] if isinstance(text, str) else outputs

    def fit(self, inputs: Sequence[tuple[str, Example]]) -> list[Example]:
        """Each input, given with its place, cut to fit."""
        fitted, dropped = [], []
        for place, example in inputs:
            try:
                short = generation.shortened(self.generator, self.layout, example)
            except InputError as error:
                raise InputError(f"{place}: {error}") from None
            fitted.append(short or example)
            dropped += [place] * bool(short)
        if dropped:
            _log.warning(
                "%s%s: longer than %d tokens, so text that is not highlighted was dropped",
                dropped[0],
                f", and {len(dropped) - 1} more" * (len(dropped) > 1),
                self.layout.max_input_tokens,
            )
        return fitted

    def write(
        self,
        examples: Sequence[Example],
        strength: float,
        scratch: Path | None = None,
        /,
        **decoding: Any,
    ) -> list[str]:
        """With `scratch`, finished rows are kept there."""
        control, settings = self.control(strength), self.decoding(**decoding)

        def compute(some: list[Example]) -> list[_Written]:
            rows = encode(self.generator, self.layout, some)
            return list(map(_Written, generation.generate(self.generator, rows, settings, control)))

        if len(examples) == 1:
            return [compute(list(examples))[0].text]
        work = (Job("generate", compute, _Written, 32), examples, len(examples))
        return [each.text for each in (run_shards(*work, scratch) if scratch else run_job(*work))]

    def control(self, strength: float) -> Control:
        if not _checked(strength):
            return no_control
        if self.vectors:
            return partial(self.vectors.steer, strength=strength)
        return partial(offset, amount=strength * OFFSET)

    def decoding(self, **given: Any) -> Decoding:
        usual = Decoding(
            beams=1 if self.generator.decoder_only else 4,
            max_tokens=max(min(128, self.layout.max_target_tokens), given.get("min_tokens") or 0),
            no_repeat_ngram=3,
        )
        return usual.changed(**given)


def generate(
    model: Any,
    text: Data,
    output: str | Path | None = None,
    *,
    focus: str | Path | None = None,
    strength: float = 1.0,
    **options: Any,
) -> str | list[str]:
    """`FocusModel.from_pretrained` and its `generate` in one call, with the options of both.

    With `output`, also write each input beside what was generated for it.
    """
    decoding = decoding_options(options)
    reading = {name: options.pop(name) for name in Reading.__annotations__ if name in options}
    path = None if output is None else output_file(output, text, model, focus)
    inputs = _inputs(text, reading)
    _checked(strength)
    steered = FocusModel.from_pretrained(model, focus, **options)
    examples, vectors = steered.fit(inputs), focus and digest(Path(focus))
    given = (examples, steered.layout, vectors, strength, steered.decoding(**decoding))
    with resuming(model, steered.generator, path, "generate", given) as scratch:
        outputs = steered.write(examples, strength, scratch, **decoding)
        if path:
            texts = zip((as_marked(example) for _, example in inputs), outputs, strict=True)
            export(path, Generated, (Generated(at, *each) for at, each in enumerate(texts)))
    return outputs[0] if isinstance(text, str) else outputs


def decoding_options(options: dict[str, Any]) -> dict[str, Any]:
    """Take them out of `options`, and check them."""
    taken = {name: options.pop(name) for name in Decoding.model_fields if name in options}
    Decoding(beams=1, max_tokens=2**31).changed(**taken)
    return taken


def _inputs(text: Data, reading: Any) -> list[tuple[str, Example]]:
    if isinstance(text, str):
        if file_kind(Path(text)) in READERS and os.access(text, os.F_OK):
            raise InputError(f"{text} is a file; give it with --input, or in Python as a Path")
        return [("the text", parse_marked(clean(text)))]
    return examples_in(Given.read(text, **reading), targets=False)


def _checked(strength: float) -> float:
    if not abs(strength) <= MAX_STRENGTH:
        raise InputError(f"the strength must be within ±{MAX_STRENGTH}, not {strength}; try 1")
    return strength
