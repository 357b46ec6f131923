"""The findings of Ji et al. (2022), against our scores on the test split."""

from collections.abc import Iterator, Sequence
from math import hypot

from heedful.reporting.paired import Difference, shared_difference
from heedful.reporting.stored import Stored
from heedful.reporting.verdicts import Finding, decide

_NEAR = 0.1  # of vanilla's perplexity
_SIMPLE = ("vanilla", "padding", "keywords")
_TOP, _ROUGE = ["precision_at_1"], ["rouge1", "rouge2", "rougeL"]
# The first methods are better than the second, on these metrics.
_ORDERINGS: dict[str, tuple[Sequence[str], Sequence[str], Sequence[str]]] = {
    "loo agrees best with the highlights": (
        ["loo"],
        ["attention", "grad-norm", "grad-input"],
        _TOP,
    ),
    "attention agrees poorly": (["loo", "grad-norm"], ["attention"], _TOP),
    "Focus vectors beat every baseline on ROUGE and BERTScore": (
        ["focus"],
        [*_SIMPLE, "offset"],
        [*_ROUGE, "bertscore"],
    ),
    "offset beats the other baselines": (["offset"], _SIMPLE, ["rougeL"]),
    "keywords beats vanilla": (["keywords"], ["vanilla"], ["rougeL"]),
    "padding does worse than the other ways of steering": (
        ["keywords", "offset", "focus"],
        ["padding"],
        ["rougeL"],
    ),
}
_STEADY = "On news, perplexity stays within 10% of vanilla's while ROUGE rises"
_DEEPER = "The lead over offset is larger with the deeper encoder"


def focus_findings(stored: Stored) -> Iterator[Finding]:
    test = stored.figures.query("split == 'test' and table in ('attribution', 'focus')")
    figures = {(each.dataset, each.method, each.metric): each for each in test.itertuples()}
    models = dict(zip(test.dataset, test.model, strict=True))

    def gap(task: str, first: str, second: str, metric: str) -> Difference | None:
        one, other = (figures.get((task, method, metric)) for method in (first, second))
        return shared_difference(stored.of(one), stored.of(other)) if one and other else None

    for claim, (firsts, seconds, metrics) in _ORDERINGS.items():
        for task in models or [""]:
            gaps = {
                f"{first} over {second} in {metric}": gap(task, first, second, metric)
                for first in firsts
                for second in seconds
                for metric in metrics
            }
            yield decide(claim, task, gaps)

    tasks = stored.params.get("focus", {}).get("tasks", {})
    for task in [name for name, each in tasks.items() if each["summaries"]] or [""]:
        gaps = {"focus over vanilla in rougeL": gap(task, "focus", "vanilla", "rougeL")}
        if lower := gap(task, "vanilla", "focus", "perplexity"):
            gaps["perplexity under the bound"] = lower.plus(_NEAR * lower.first)
        yield decide(_STEADY, task, gaps)

    # Blenderbot's encoder has 2 layers, and BART's has 6.
    deep, shallow = (
        next(
            (
                gap(task, "focus", "offset", "rougeL")
                for task, model in models.items()
                if kind in model
            ),
            None,
        )
        for kind in ("bart", "blenderbot")
    )
    if deep and shallow:
        error, groups = hypot(deep.error, shallow.error), min(deep.groups, shallow.groups)
        lead = Difference(deep.value, shallow.value, error, groups)
        yield decide(
            _DEEPER, "BART and Blenderbot", {"BART's lead over Blenderbot's in rougeL": lead}
        )
    else:
        yield decide(_DEEPER, "", {})
