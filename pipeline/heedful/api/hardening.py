"""`heedful.harden`"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from heedful.api.audit_result import HEADLINES
from heedful.api.auditing import run_audit
from heedful.api.classifiers import named_classifier
from heedful.api.labelled import Labelled
from heedful.api.outputs import output_folder
from heedful.api.resuming import resuming
from heedful.errors import InputError
from heedful.models.classifier import Classifier
from heedful.order.acceptance import score_predictions
from heedful.order.hardening import PENALTIES, hardening_objective
from heedful.order.permutations import permute_pair
from heedful.order.prediction import prediction_job
from heedful.order.settings import Hardening, HardeningName, Permutations
from heedful.reporting.intervals import Figure, figures
from heedful.runtime.settings import Training
from heedful.runtime.training import train
from heedful.sources.given import Data, Given, Reading
from heedful.sources.identity import subset, without_leaks
from heedful.sources.pairs import Pair

_FEWEST, _MOST_HELD_OUT, _AUDITED = 10, 1000, 100
_RECIPES: dict[str, Any] = {"abstain": {"weight": 0.5, "one_side": 0.3, "min_tokens": 5}}
_ROWS = {
    "accuracy_all": HEADLINES["accuracy"],
    "abstained": "calls the original text unreadable",
    "omega_max": HEADLINES["omega_max"],
    "omega_rand": HEADLINES["omega_rand"],
    "p_c_all": HEADLINES["p_c"],
}


@dataclass(frozen=True, repr=False)
class Hardened:
    """Figures on held-out rows, by name. Those of scrambles are cue-free: the harder test."""

    before: dict[str, Figure]
    after: dict[str, Figure]
    trained_on: int

    def __repr__(self) -> str:
        rows = {
            name: [
                repr(self.before[name]) if name in self.before else "",
                repr(figure),
                figure.n,
                words,
            ]
            for name, words in _ROWS.items()
            if (figure := self.after.get(name)) is not None
        }
        table = pd.DataFrame.from_dict(rows, orient="index", columns=["before", "after", "n", ""])
        head = f"Trained on {self.trained_on} rows. On held-out rows, with 95% intervals:"
        return f"{head}\n\n{table.to_string()}"


def harden(
    model: Any,
    data: Data,
    output: str | Path,
    *,
    method: HardeningName = "abstain",
    limit: int | None = None,
    epochs: int | None = None,
    lr: float | None = None,
    permutations: int = 100,
    seed: int = 0,
    language: str | None = None,
    model_labels: Sequence[str] | None = None,
    tokenizer: Any = None,
    device: str = "auto",
    precision: str = "auto",
    **reading: Unpack[Reading],
) -> Hardened:
    """Retrain a copy of a classifier not to accept scrambled text, and save it as a checkpoint.

    `permutations` is for the audits before and after.
    """
    if method not in PENALTIES:
        raise InputError(f"there is no hardening method {method}; use {', '.join(PENALTIES)}")
    folder, labelled = output_folder(output), Labelled.of(Given.read(data, **reading))
    labelled.require_labels()
    audited = labelled.permutations(count=permutations, language=language)
    training = Training(epochs=1, batch_size=16, lr=5e-5).changed(epochs=epochs, lr=lr)
    outputs, load = named_classifier(
        model, model_labels, tokenizer, device, precision, trainable=True
    )
    pairs = subset([pair for pair in labelled.pairs(outputs) if pair.label], limit)
    held_out = subset(pairs, min(len(pairs) // 5, _MOST_HELD_OUT))
    rest = without_leaks(pairs, held_out, lambda pair: pair.sides)
    if len(pairs) < _FEWEST or not rest:
        raise InputError(
            f"{labelled.given.name} gives too few rows to train on and to hold out; it needs"
            f" {_FEWEST} different labelled ones, and a few thousand work well"
        )
    if not any(permute_pair(pair, audited, seed).count for pair in held_out[:_AUDITED]):
        raise labelled.nothing_to_permute(audited)
    classifier = load()
    settings = Hardening(training=training, freeze_embeddings=True, **_RECIPES.get(method, {}))
    with resuming(
        model, classifier, folder, method, outputs, pairs, audited, settings, seed
    ) as scratch:
        before = _measured(classifier, held_out, audited, seed, scratch / "before")
        objective = hardening_objective(classifier, rest, audited.language, method, settings, seed)
        train(objective, training, classifier.runtime, seed, scratch)
        # On a GPU, training that is done twice may not end with quite the same weights.
        after = _measured(classifier, held_out, audited, seed, scratch / classifier.fingerprint())
        classifier.save(output_folder(folder))
    return Hardened(before, after, len(rest))


def _measured(
    classifier: Classifier, pairs: list[Pair], audited: Permutations, seed: int, scratch: Path
) -> dict[str, Figure]:
    originals = [permute_pair(pair, audited.changed(count=0), seed) for pair in pairs]
    with classifier.runtime.autocast():
        predictions = prediction_job(classifier, 0, cue_free=False).compute(originals)
        found = run_audit(
            classifier, pairs[:_AUDITED], audited, seed, scratch, exact=False, cue_free=True
        )
    return {**found.figures, **figures(score_predictions(predictions, permuted=False))}
