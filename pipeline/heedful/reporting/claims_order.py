"""The findings of Sinha et al. (2021), against our scores. A model's sets are pooled."""

from collections.abc import Iterator

import pandas as pd

from heedful.reporting.paired import Difference, difference, shared_difference, within_examples
from heedful.reporting.stored import Stored
from heedful.reporting.verdicts import Finding, decide

_HOLDS = 0.01  # of accuracy
_FLAT = 0.05  # of acceptance

Gaps = dict[str, Difference | None]


def order_findings(stored: Stored) -> Iterator[Finding]:
    order = stored.params.get("order", {})
    options = {name: each["permutations"] for name, each in order.get("sets", {}).items()}
    partial = [
        name for name, each in options.items() if each["sides"] != "both" or each["share"] < 1
    ]
    chunked = [name for name, each in options.items() if each["chunks"]]
    scores = stored.scores.query("table in ('acceptance', 'hardening')")
    scores = scores[~scores.dataset.isin(partial) & ~scores.model.isin([*order.get("bags", {})])]
    models, trained = [*scores.model.unique()], order.get("trained", {})
    simple = [each for each in trained if trained[each]["architecture"]["kind"] != "transformer"]
    transformers = [each for each in models if each not in simple]
    by_subject = dict(iter(scores.groupby(["model", "method"])))

    def of(model: str, metric: str, method: str = "original") -> pd.DataFrame:
        own = by_subject.get((model, method), scores[:0])
        return own[(own.metric == metric) & ~own.dataset.isin(chunked)]

    def bins(model: str, trait: str, low: float, high: float) -> pd.DataFrame:
        own = by_subject.get((model, "original"), scores[:0])
        own = own[own.metric.str.startswith(f"by_{trait}@")]
        edges = own.metric.str.removeprefix(f"by_{trait}@").astype(float)
        return own[edges.between(low, high, inclusive="left")]

    def above(some: pd.DataFrame, level: float) -> Difference | None:
        return difference(some, some.assign(numerator=level * some.denominator))

    def trees(model: str) -> tuple[pd.DataFrame, pd.DataFrame]:
        return bins(model, "pos_ratio", 0.95, 9), bins(model, "pos_ratio", 0, 0.9)

    def flat(model: str) -> Gaps:
        fall = within_examples(*trees(model)[::-1])
        return {f"rise under {_FLAT}": fall and fall.plus(_FLAT)}

    def hardened(model: str) -> Gaps:
        kept = difference(of(model, "accuracy_all", "max-entropy"), of(model, "accuracy_all"))
        return {
            f"loss of accuracy under {_HOLDS}": kept and kept.plus(_HOLDS),
            "fall in p_c": difference(of(model, "p_c"), of(model, "p_c", "max-entropy")),
            "omega_max afterwards": above(of(model, "omega_max", "max-entropy"), 0),
        }

    def confident(model: str) -> Gaps:
        entropy = "accepted_entropy@right"
        return {
            f"entropy under {other}'s": shared_difference(of(other, entropy), of(model, entropy))
            for other in simple
        }

    claims: dict[str, dict[str, Gaps]] = {
        "omega_max is above accuracy": {
            each: {"gap": difference(of(each, "omega_max"), of(each, "accuracy"))}
            for each in models
        },
        "p_f is below p_c": {
            each: {"gap": difference(of(each, "p_c"), of(each, "p_f"))} for each in models
        },
        "Transformers accept more confidently than the other models": {
            each: confident(each) for each in transformers
        },
        "Acceptance rises with BLEU-2": {
            each: {
                "from 0.3 up over under 0.15": within_examples(
                    bins(each, "bleu2", 0.3, 9), bins(each, "bleu2", 0, 0.15)
                )
            }
            for each in models
        },
        "Acceptance is above chance even at BLEU-2 under 0.15": {
            each: {"over a third": above(bins(each, "bleu2", 0, 0.15), 1 / 3)} for each in models
        },
        "Acceptance rises with the mini-tree ratio for transformers": {
            each: {"from 0.95 up over under 0.9": within_examples(*trees(each))}
            for each in transformers
        },
        "It does not rise for the other models": {each: flat(each) for each in simple},
        "People cannot judge the permutations that a model accepts": {},
        "max-entropy keeps accuracy and lowers acceptance, though not to zero": {
            each: hardened(each) for each, method in by_subject if method == "max-entropy"
        },
    }
    for claim, cases in claims.items():
        for model, gaps in (cases or {"": {}}).items():
            yield decide(claim, model, gaps)
