"""How far results move when only the arithmetic changes: `python -m benchmarks.rounding DIR`."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from benchmarks.contest import CLASSIFIER, GENERATOR, read, runtime
from heedful.focus.encoding import encode
from heedful.focus.likelihood import log_likelihoods
from heedful.focus.settings import Layout
from heedful.models.classifier import Classifier
from heedful.models.generator import Generator
from heedful.order.permutations import permute_pair
from heedful.order.settings import Permutations
from heedful.reporting.markdown import markdown_lines

# Each is compared with the row that it names, from which it differs in one way.
CHANGES = {
    "fp32": (None, {}),
    "fp32, other batches": ("fp32", {"batch_tokens": 512}),
    "fp32, two threads": ("fp32", {"threads": 2}),
    "bf16, against fp32": ("fp32", {"precision": "bf16"}),
    "bf16, other batches": ("bf16, against fp32", {"precision": "bf16", "batch_tokens": 512}),
    "bf16, two threads": ("bf16, against fp32", {"precision": "bf16", "threads": 2}),
}
HEADER = [
    "change",
    "a probability, at most",
    "labels that differ",
    "a target's log-likelihood, at most",
    "perplexity",
]


def measure(texts, examples, precision="fp32", batch_tokens=3072, threads=1):
    """The classifier's probabilities, the generator's log-likelihoods, and its perplexity."""
    torch.set_num_threads(threads)
    on = replace(runtime(precision), batch_tokens=batch_tokens)
    generator = Generator.load(GENERATOR, on)
    rows = encode(generator, Layout(), examples)
    log_p = np.array([*map(log_likelihoods(generator, rows).get, rows)])
    perplexity = np.exp(-log_p.sum() / sum(len(row.target_ids) for row in rows))
    return np.array(Classifier.load(CLASSIFIER, on).probabilities(texts)), log_p, perplexity


def main(data: Path) -> None:
    pairs = read(data / "nli/mnli_matched.jsonl.gz", format="nli")[:100]
    permuted = (permute_pair(pair, Permutations(count=10), 0) for pair in pairs)
    texts = [each for row in permuted for each in row.texts(cue_free=False)]
    examples = read(data / "personachat/train_sample.jsonl.gz", format="personachat")[:64]
    found, rows = {}, []
    for name, (base, settings) in CHANGES.items():
        found[name] = probabilities, log_p, perplexity = measure(texts, examples, **settings)
        if base:
            before = found[base]
            differ = (probabilities.argmax(1) != before[0].argmax(1)).sum()
            rows.append(
                [
                    name,
                    f"{abs(probabilities - before[0]).max():.1g}",
                    f"{differ} of {len(texts)}",
                    f"{abs(log_p - before[1]).max():.1g}",
                    f"{abs(perplexity / before[2] - 1):.3%}",
                ]
            )
    print(*markdown_lines(HEADER, rows), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
