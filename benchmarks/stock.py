"""`train_focus` on models as published, tried on people's highlights.

`python -m benchmarks.stock DIR` keeps each example's scores in runs/stock, and builds the tables
there.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import heedful
from benchmarks.contest import read
from heedful.api.focus_training import compared_ways
from heedful.focus.evaluation import evaluation_job
from heedful.focus.metrics import focus_ratios
from heedful.focus.settings import Evaluation
from heedful.reporting.stored import FORMAT_VERSION, RECORD
from heedful.runtime.memory import keep_freed_memory
from heedful.runtime.shards import run_job
from heedful.sources.atomic import write_text
from heedful.sources.identity import distinct, subset
from heedful.sources.parquet import write_rows
from heedful.sources.scores import Score, Subject

RUN = Path(__file__).parents[1] / "runs/stock"
TRAINING = {"limit": 150, "epochs": 1}


@dataclass(frozen=True)
class Trial:
    model: str
    train: str
    test: str
    format: str
    options: dict[str, Any]  # of `train_focus`
    test_rows: int = 200
    generated_rows: int = 0


_DIALOGUE = (
    "personachat/train_sample.jsonl.gz",
    "personachat/human_highlights.json.gz",
    "persona-highlights",
)
TRIALS = {
    "dialogue-gpt2": Trial("openai-community/gpt2", *_DIALOGUE, {}),
    "dialogue-smollm2": Trial(
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        *_DIALOGUE,
        {"prefix": "Write your next reply in this chat.\n"},
    ),
    "news-bart-large-cnn": Trial(
        "facebook/bart-large-cnn",
        "cnn_dailymail/train_sample.jsonl.gz",  # the validation sample overlaps the test rows
        "cnn_dailymail/human_highlights.jsonl.gz",
        "news-highlights",
        {"method": "gate-loo", "max_input_tokens": 320},
        generated_rows=40,
    ),
}


def scores(name: str, data: Path) -> Iterator[Score]:
    trial = TRIALS[name]
    rows = read(data / trial.test, format=trial.format, where={"split": "test"})
    examples = subset(distinct(rows), trial.test_rows)
    with TemporaryDirectory() as folder:
        given = (trial.model, data / trial.train, Path(folder, "vectors"))
        steered = heedful.train_focus(*given, **TRAINING, **trial.options).model
    generator = steered.generator
    settings = Evaluation(
        decoding=steered.decoding(max_tokens=32), generation_limit=trial.generated_rows, lead=3
    )
    for way in compared_ways(steered, "vectors"):
        job = evaluation_job(generator, steered.layout, way, settings, examples)
        precision = generator.runtime.precision
        subject = Subject("focus", name, "test", trial.model, way.method, precision)
        for example, output in zip(examples, run_job(job, examples, len(examples)), strict=True):
            yield from subject.scores(example, focus_ratios(example, output, summaries=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the public data, laid out as docs/data.md says")
    parser.add_argument("--only", nargs="+", choices=TRIALS, default=[*TRIALS])
    given = parser.parse_args()
    keep_freed_memory()
    files = {name: f"scores/focus/{name}.parquet" for name in TRIALS}
    for name in given.only:
        write_rows(RUN / "metrics" / files[name], Score, scores(name, given.data))
    record = {
        "format_version": FORMAT_VERSION,
        "scores": [file for file in files.values() if (RUN / "metrics" / file).exists()],
        "params": {"preset": "stock", "focus": {"vectors": {"vectors": TRAINING}}},
    }
    write_text(RUN / "metrics" / RECORD, json.dumps(record, indent=2) + "\n")
    heedful.report(RUN)


if __name__ == "__main__":
    main()
