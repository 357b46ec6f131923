"""What an audit found, as figures, words and files."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from heedful.api.outputs import output_folder
from heedful.order.acceptance import Outcome
from heedful.order.rows import Prediction
from heedful.reporting.intervals import Figure
from heedful.sources.atomic import replacing
from heedful.sources.export import export
from heedful.sources.pairs import Texts

HEADLINES = {
    "accuracy": "right on the original text",
    "omega_max": "right on at least one scramble",
    "omega_rand": "right on more scrambles than a guess would be",
    "p_c": "share of scrambles right, where the original was",
    "p_f": "share of scrambles right, where the original was not",
}
_SAMPLES = 3


@dataclass(frozen=True)
class Answer:
    example_id: str
    permutation: int  # -1 for the original
    premise: str  # or the single text
    hypothesis: str
    label: str
    prediction: str
    accepted: bool
    outputs: tuple[str, ...]
    probabilities: tuple[float, ...]


@dataclass(frozen=True, repr=False)
class Audit:
    """Each figure is a float that also has `low` and `high`, its 95% interval, and `n`."""

    accuracy: Figure
    omega_max: Figure
    omega_rand: Figure
    p_c: Figure
    p_f: Figure
    figures: Mapping[str, Figure]  # these and the rest, by name
    examples: int
    skipped: int
    _judged: list[tuple[Prediction, Outcome]]
    _texts: Callable[[str], list[Texts]]  # by id; drawn again, so that they need not be held

    @property
    def verdict(self) -> str:
        kept, chance = self.figures["p_c_all"], 1 / self._judged[0][1].choices
        if kept.low is None or kept.high is None:
            return "Too few examples were answered correctly to judge; check the labels."
        if kept.low > chance:
            much = kept > (1 + chance) / 2
            finding = "largely ignores word order" if much else "ignores word order in part"
        elif kept.high < chance:
            finding = "depends on word order"
        else:
            finding = "cannot be told from guessing, on this many examples"
        verdict = (
            f"The model {finding}: it keeps {kept:.0%} of its right answers when the words are"
            f" scrambled, where a guess would keep {chance:.0%}."
        )
        if (self.accuracy.high or 1) < chance:
            verdict += " It does worse than a guess on the originals: check the labels' order."
        return verdict

    @property
    def predictions(self) -> pd.DataFrame:
        """One row for each text that the model was given."""
        return pd.DataFrame(map(vars, self._answers()))

    def to_dict(self) -> dict[str, Any]:
        figures = {
            name: {part: getattr(self.figures[name], part) for part in ("value", "low", "high")}
            for name in HEADLINES
        }
        return figures | {"examples": self.examples, "skipped": self.skipped}

    def save(self, folder: str | Path) -> None:
        """Write audit.json and predictions.parquet to a new folder."""
        with replacing(output_folder(folder)) as draft:
            export(draft / "predictions.parquet", Answer, self._answers())
            (draft / "audit.json").write_text(json.dumps(self.to_dict(), indent=2) + "\n", "utf-8")

    def __repr__(self) -> str:
        lines = [
            f"{self.examples} examples; {self.skipped} left out as too short, repeated or"
            " unlabelled. Brackets hold 95% intervals.\n",
            *(f"{name:12}{self.figures[name]!r:22}{words}" for name, words in HEADLINES.items()),
            f"\n{self.verdict}",
        ]
        accepted = (each for each in self._judged if each[1].still_right)
        for row, outcome in islice(accepted, _SAMPLES):
            original, scrambled = outcome.example(self._texts(row.id))
            lines.append(f'\nStill "{outcome.label}":')
            lines.append(f"  original   {_shown(original)}")
            lines.append(f"  scrambled  {_shown(scrambled)}")
        return "\n".join(lines)

    def _answers(self) -> Iterator[Answer]:
        for row, outcome in self._judged:
            labels = [outcome.original, *outcome.predicted.tolist()]
            given = zip(self._texts(row.id), labels, row.probabilities, strict=False)
            for at, (texts, label, probabilities) in enumerate(given, -1):
                first, second, *_ = (*texts, "")
                verdict = (outcome.label, label, label == outcome.label)
                yield Answer(row.id, at, first, second, *verdict, row.classes, probabilities)


def _shown(texts: Texts) -> str:
    """On one line, with nothing that a terminal would act on."""
    short = (text if len(text) <= 160 else f"{text[:159]}…" for text in texts)
    return "".join(each if each.isprintable() else " " for each in " / ".join(short))
