"""`heedful.train_focus`"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from heedful.api.attribution import attributed, require_method
from heedful.api.examples import examples_in, say_what_is_cut, usual_layout
from heedful.api.focus_model import FocusModel
from heedful.api.loading import load
from heedful.api.outputs import output_folder
from heedful.api.resuming import resuming
from heedful.errors import InputError
from heedful.focus.annotation import annotate
from heedful.focus.encoding import encode
from heedful.focus.evaluation import Steering, evaluation_job
from heedful.focus.metrics import focus_ratios
from heedful.focus.settings import AttributionName, Evaluation, HighlightCount, Layout, Recipe
from heedful.focus.storage import save_vectors
from heedful.focus.training import vectors_objective, wrong_highlights
from heedful.focus.vectors import FocusVectors
from heedful.models.generator import Generator
from heedful.reporting.intervals import Figure, figures
from heedful.runtime.settings import Training
from heedful.runtime.shards import run_job
from heedful.runtime.training import train
from heedful.sources.examples import Example
from heedful.sources.given import Data, Given, Reading
from heedful.sources.identity import distinct, lowest_groups, subset, without_leaks

RECIPE = Recipe(paired=True, contrast=2, shrink=0.7, offset=0.4)  # `focus-plus`
_COUNT = HighlightCount(share=1, of="target", min=1, max=5)
_FEWEST, _MOST_HELD_OUT, _GENERATED = 10, 100, 20
_COLUMNS = {
    "perplexity": "of the targets; lower is better",
    "swap_accuracy": "the target is likelier under its own highlights than under others",
    "highlight_recall_non_lead": "the output is about a random later sentence that was highlighted",
}


@dataclass(frozen=True, repr=False)
class TrainedFocus:
    model: FocusModel
    figures: dict[str, dict[str, Figure]]  # on held-out rows, for "plain", "offset" and "focus"
    trained_on: int

    @property
    def works(self) -> bool:
        """Highlights steer by more than chance explains, and cost under 10% in perplexity."""
        plain, focus = self.figures["plain"], self.figures["focus"]
        fluent = focus["perplexity"] < 1.1 * plain["perplexity"]
        return fluent and (focus["swap_accuracy"].low or 0) > 0.5

    def __repr__(self) -> str:
        columns = [name for name in _COLUMNS if name in self.figures["focus"]]
        cells = {
            name: {row: repr(each[name]) for row, each in self.figures.items()} for name in columns
        }
        notes = [
            f"{name} (n = {self.figures['focus'][name].n}): {_COLUMNS[name]}" for name in columns
        ]
        verdict = (
            "The vectors work: the model follows highlights on rows that it was not trained on."
            if self.works
            else "The vectors were not shown to work. Give more rows, each of several sentences,"
            " for a task that the model already does; or lower the learning rate."
        )
        head = f"Trained on {self.trained_on} rows. On held-out rows, with 95% intervals:"
        return "\n\n".join([head, pd.DataFrame(cells).to_string(), "\n".join(notes), verdict])


def train_focus(
    model: Any,
    data: Data,
    output: str | Path,
    *,
    method: AttributionName = "cross-loo",
    limit: int | None = None,
    epochs: int | None = None,
    lr: float | None = None,
    seed: int = 0,
    prefix: str | None = None,
    suffix: str | None = None,
    chat: bool | None = None,
    max_input_tokens: int | None = None,
    tokenizer: Any = None,
    device: str = "auto",
    precision: str = "auto",
    **reading: Unpack[Reading],
) -> TrainedFocus:
    """From inputs and targets to saved focus vectors, tried on rows that were held out.

    A row that has no highlights of its own gets them by attribution, with `method`.
    """
    require_method(method)
    folder, given = output_folder(output), Given.read(data, **reading)
    placed = examples_in(given, targets=True)
    examples = subset(distinct(each for _, each in placed), limit)
    held_out = _held_out(examples, placed)
    rest = without_leaks(examples, held_out, lambda example: example.sentences)
    if len(examples) < _FEWEST or not rest:
        raise InputError(
            f"{given.name} gives too few rows to train on and to hold out; it needs {_FEWEST} with"
            " different inputs, and a few hundred work well"
        )
    usual = Training(epochs=min(4, math.ceil(400 / len(rest))), batch_size=8, lr=2e-2)
    training = usual.changed(epochs=epochs, lr=lr)
    generator = load(Generator, model, tokenizer, device, precision)
    layout = usual_layout(generator, examples).changed(
        prefix=prefix, suffix=suffix, chat=chat, max_input_tokens=max_input_tokens
    )
    with resuming(
        model, generator, folder, held_out, rest, layout, method, training, seed
    ) as scratch:
        marked = _highlighted(generator, layout, [*held_out, *rest], method, scratch)
        vectors, rows = FocusVectors(generator), encode(generator, layout, marked[len(held_out) :])
        objective = vectors_objective(vectors, generator, rows, RECIPE.contrast, seed)
        train(objective, training, generator.runtime, seed, scratch)
        vectors.requires_grad_(False).blend(RECIPE.shrink, RECIPE.offset)
        steered = FocusModel(generator, layout, vectors)
        tried = _tried(steered, marked[: len(held_out)], seed)
        save_vectors(output_folder(folder), vectors, generator, layout)
    return TrainedFocus(steered, tried, len(rows))


def _held_out(examples: list[Example], placed: list[tuple[str, Example]]) -> list[Example]:
    """A dialogue's later turns quote its earlier ones, so it is held out whole."""
    last = {place: example.group_id for place, example in placed}
    whole = {example.id: last[place] for place, example in placed}
    count = min(len(examples) // 5, _MOST_HELD_OUT)
    chosen = lowest_groups((whole[example.id] for example in examples), count)
    return [example for example in examples if whole[example.id] in chosen]


def _highlighted(
    generator: Generator,
    layout: Layout,
    examples: Sequence[Example],
    method: AttributionName,
    scratch: Path,
) -> list[Example]:
    """A row keeps its own highlights, unless the cut took them all."""
    rows = encode(generator, layout, examples)
    say_what_is_cut(layout, rows)
    bare = [each for each, row in zip(examples, rows, strict=True) if not row.highlighted]
    made = {
        each.id: annotate(each, scores, _COUNT, paired=RECIPE.paired)
        for each, scores in attributed(generator, layout, method, bare, scratch)
    }
    return [made.get(example.id, example) for example in examples]


def compared_ways(steered: FocusModel, name: str) -> list[Steering]:
    """No steering, the offset alone, and the model's vectors under this name."""
    return [
        # With no highlights, a swap leaves the same row, and so ties exactly.
        Steering("plain", rewrite=lambda example, row: row.highlight(())),
        Steering("offset", replace(steered, vectors=None).control(1)),
        Steering(name, steered.control(1)),
    ]


def _tried(steered: FocusModel, examples: list[Example], seed: int) -> dict[str, dict[str, Figure]]:
    generator, layout = steered.generator, steered.layout
    rows = encode(generator, layout, examples)
    # Each example is set against a twin that has other highlights.
    twins = [
        replace(
            each, highlights=tuple(wrong_highlights(row, seed).highlighted_sentences()), phrases=()
        )
        for each, row in zip(examples, rows, strict=True)
    ]
    longest = max(len(row.target_ids) for row in rows)
    settings = Evaluation(
        decoding=steered.decoding(max_tokens=min(longest, steered.decoding().max_tokens)),
        generation_limit=2 * _GENERATED,
        lead=1,
    )
    found = {}
    for way in compared_ways(steered, "focus"):
        job = evaluation_job(generator, layout, way, settings, [*examples, *twins])
        outputs = zip(examples, run_job(job, examples, len(examples)), strict=True)
        found[way.method] = figures(
            (each, focus_ratios(each, output, summaries=False)) for each, output in outputs
        )
    return found
