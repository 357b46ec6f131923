"""`heedful.audit`"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Unpack

from heedful.api.audit_result import HEADLINES, Audit
from heedful.api.labelled import Labelled
from heedful.api.outputs import output_folder
from heedful.api.resuming import resuming
from heedful.errors import InputError
from heedful.order.acceptance import acceptance_ratios, outcome_of
from heedful.order.function import Function
from heedful.order.permutations import permute_pair
from heedful.order.prediction import Predictor
from heedful.order.sampling import sampled_ratios, sampling_job
from heedful.order.settings import Permutations
from heedful.reporting.intervals import figures
from heedful.runtime.shards import run_shards
from heedful.sources.given import Data, Given, Reading
from heedful.sources.identity import subset
from heedful.sources.labels import two_way
from heedful.sources.pairs import Pair


def audit(
    model: Any,
    data: Data,
    *,
    permutations: int = 100,
    limit: int | None = None,
    exact: bool = False,
    output: str | Path | None = None,
    cue_free: bool = False,
    seed: int = 0,
    language: str | None = None,
    sides: str = "both",
    share: float = 1.0,
    model_labels: Sequence[str] | None = None,
    tokenizer: Any = None,
    device: str = "auto",
    precision: str = "auto",
    **reading: Unpack[Reading],
) -> Audit:
    """How often does a classifier still give the right label when the words are scrambled?

    `model` may also be a function from a list of texts, or of pairs, to their probabilities.
    Unless `exact`, an example's permutations are predicted only until its outcome is clear.
    """
    if limit is not None and limit < 1:
        raise InputError("the limit must be at least 1")
    folder = None if output is None else output_folder(output)
    labelled = Labelled.of(Given.read(data, **reading))
    labelled.require_labels()
    settings = labelled.permutations(
        count=permutations, language=language, sides=sides, share=share
    )
    load: Callable[[], Predictor]
    libraries = {kind.__module__.partition(".")[0] for kind in type(model).__mro__}
    if isinstance(model, str | os.PathLike) or "transformers" in libraries:
        from heedful.api.classifiers import named_classifier  # imports torch

        outputs, load = named_classifier(model, model_labels, tokenizer, device, precision)
    elif callable(model):
        function = Function.of(model, model_labels, Pair.of(*labelled.sides[0], None).sides)
        outputs, load = function.labels, lambda: function
    else:
        raise InputError(f"the model must be a name, a model or a function, not {model!r:.60}")
    every = labelled.pairs(outputs)
    pairs = subset(every, limit)
    if not any(permute_pair(pair, settings, seed).count for pair in pairs):
        raise labelled.nothing_to_permute(settings)
    repeats = len(labelled.sides) - len(every) if len(pairs) == len(every) else 0
    predictor, choices = load(), {"exact": exact, "cue_free": cue_free}
    with resuming(
        model, predictor, folder, "audit", outputs, pairs, settings, seed, choices
    ) as scratch:
        found = run_audit(predictor, pairs, settings, seed, scratch, **choices, repeats=repeats)
        if folder:
            found.save(folder)
    return found


def run_audit(
    predictor: Predictor,
    pairs: Sequence[Pair],
    settings: Permutations,
    seed: int,
    scratch: Path,
    *,
    exact: bool,
    cue_free: bool,
    repeats: int = 0,
) -> Audit:
    """At least one of the pairs must have permutations."""
    merge = two_way((*predictor.labels, *(pair.label for pair in pairs)))
    job = sampling_job(predictor, settings.count, cue_free=cue_free, merge=merge, exact=exact)
    rows = (permute_pair(pair, settings, seed) for pair in pairs)
    judged = [
        (row, outcome_of(str(row.label), row.classes, row.probabilities, merge))
        for row in run_shards(job, rows, len(pairs), scratch)
    ]
    ratios = acceptance_ratios if exact else sampled_ratios
    found = figures((row, ratios(outcome)) for row, outcome in judged)
    by_id = {pair.id: pair for pair in pairs}
    return Audit(
        **{name: found[name] for name in HEADLINES},
        figures=found,
        examples=len(judged),
        skipped=len(pairs) + repeats - len(judged),
        _judged=judged,
        _texts=lambda id_: permute_pair(by_id[id_], settings, seed).texts(cue_free=cue_free),
    )
