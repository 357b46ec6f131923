"""The figures that have no peer: use of the processor, and the cost of permuting."""

import time
from collections.abc import Callable
from pathlib import Path

import torch

from benchmarks.contest import CLASSIFIER, GENERATOR, read, runtime
from benchmarks.labels import DIALOGUE
from heedful.focus.attribution import attribution_job
from heedful.focus.settings import Layout
from heedful.models.classifier import Classifier
from heedful.models.generator import Generator
from heedful.models.loading import Pretrained
from heedful.order.permutations import permute_pair
from heedful.order.settings import Permutations
from heedful.runtime.memory import keep_freed_memory


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def multiply_rate() -> float:
    """The best of several, in operations a second."""
    on = runtime()
    square = torch.randn(2048, 2048, dtype=on.dtype, device=on.device)
    return 2 * 2048**3 / min(seconds(lambda: (square @ square)[0, 0].item()) for _ in range(20))


def linear_rate(loaded: Pretrained, work: Callable[[], object]) -> tuple[float, float]:
    """Operations a second in linear layers alone, and the seconds taken."""
    counts: list[int] = []
    for layer in loaded.model.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.register_forward_hook(
                lambda it, _, out: counts.append(2 * it.in_features * out.numel())
            )
    work()
    counts.clear()
    taken = seconds(work)
    return sum(counts) / taken, taken


def rates(data: Path) -> list[str]:
    keep_freed_memory()
    pairs, settings = read(data / "nli/mnli_matched.jsonl.gz", format="nli"), Permutations()
    permuting = seconds(lambda: sum(permute_pair(pair, settings, 0).count for pair in pairs))
    # Every 10th permutation of 100 pairs stands for all of them.
    sample = [permute_pair(pair, settings, 0).texts(cue_free=False)[1::10] for pair in pairs[:100]]
    texts, classifier = (
        [each for some in sample for each in some],
        Classifier.load(CLASSIFIER, runtime()),
    )
    audit, taken = linear_rate(classifier, lambda: classifier.probabilities(texts))
    predicting = taken * 10 * len(pairs) / 100
    generator, examples = Generator.load(GENERATOR, runtime()), DIALOGUE.rows(data)[:8]
    job = attribution_job(generator, Layout(), "loo")
    loo, _ = linear_rate(generator, lambda: job.compute(examples))
    peak = multiply_rate()
    return [
        f"Matrix multiply: {peak / 1e9:.0f} GFLOP/s. The exact audit reaches {audit / peak:.0%} of"
        f" that, and `loo` {loo / peak:.0%}.",
        f"Permuting all of MNLI matched 100 times: {permuting:.0f} s, which is"
        f" {permuting / predicting:.1%} of the {predicting:.0f} s to predict it (from a sample).",
    ]
