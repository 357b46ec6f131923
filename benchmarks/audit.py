"""The audit, against transformers' `pipeline` on every permutation."""

from functools import cache, partial
from pathlib import Path
from statistics import fmean

import transformers

import heedful
from benchmarks.contest import CLASSIFIER, Contest, Match, Run, read, runtime
from heedful.order.permutations import permute_pair
from heedful.order.settings import Permutations
from heedful.sources.pairs import Pair


def loaded(precision: str) -> transformers.Pipeline:
    on = runtime(precision)
    return transformers.pipeline(
        "text-classification", CLASSIFIER, dtype=on.dtype, device=on.device
    )


def ours(exact: bool) -> list[Run]:
    """The whole Python call, from rows to intervals."""
    model = loaded("auto")

    def run(pairs: list[Pair]) -> list[float]:
        found = heedful.audit(model, map(vars, pairs), exact=exact)
        return [found.omega_max, found.omega_rand, found.figures["p_c_all"]]

    return [run]


def stock(precision: str, settings: list[tuple[int, str]]) -> list[Run]:
    model = loaded(precision)

    def run(size: int, attention: str, pairs: list[Pair]) -> list[float]:
        model.model.set_attn_implementation(attention)
        texts = [_texts(pair) for pair in pairs]
        flat = [each for some in texts for each in some]
        if size > 1:
            flat.sort(key=lambda each: len(each[0] + each[1]))
        answers = model([{"text": a, "text_pair": b} for a, b in flat], batch_size=size)
        said = {each: answer["label"] for each, answer in zip(flat, answers, strict=True)}
        right = [
            [said[each] == pair.label for each in some]
            for pair, some in zip(pairs, texts, strict=True)
        ]
        shares = [fmean(each[1:]) for each in right]
        return [
            fmean(share > 0 for share in shares),
            fmean(share > 1 / 3 for share in shares),
            fmean(share for share, each in zip(shares, right, strict=True) if each[0]),
        ]

    return [partial(run, *each) for each in settings]


@cache
def _texts(pair: Pair) -> list[tuple[str, ...]]:
    return permute_pair(pair, Permutations(), 0).texts(cue_free=False)


def rows(data: Path) -> list[Pair]:
    """The peer gets its permutations for free."""
    pairs = read(data / "nli/mnli_mismatched.jsonl.gz", format="nli")[:60]
    return [pair for pair in pairs if len(_texts(pair)) > 1]


def close(most: float, one: list[float], other: list[float]) -> tuple[bool, str]:
    gap = max(abs(a - b) for a, b in zip(one, other, strict=True))
    return gap <= most, f"figures within {gap:.3f}"


_PEERS = ("pipeline, docs", "pipeline, best")
MNLI = Contest(
    rows,
    (4, 24),
    {
        "default": partial(ours, exact=False),
        "exact": partial(ours, exact=True),
        "pipeline, docs": partial(stock, "fp32", [(1, "sdpa")]),
        "pipeline, best": partial(stock, "auto", [(16, "sdpa"), (32, "eager")]),
    },
    [Match("default", _PEERS, partial(close, 0.1)), Match("exact", _PEERS, partial(close, 0.05))],
)
