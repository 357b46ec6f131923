"""The human study: can people label the permutations that a model accepts?"""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, islice, zip_longest

import numpy as np
import pandas as pd
from sklearn.metrics import accuracy_score, cohen_kappa_score, f1_score

from heedful.errors import InputError
from heedful.order.acceptance import Outcome
from heedful.order.rows import Permuted
from heedful.sources.identity import content_id

GROUPS = {True: "originally right", False: "originally wrong"}


@dataclass(frozen=True)
class Question:
    item: str  # says nothing of the group, and ties a returned sheet to this very study
    premise: str
    hypothesis: str
    label: str
    group: str


def draw_questions(
    audited: Sequence[tuple[Permuted, Outcome]], size: int, seed: int
) -> list[Question]:
    """Accepted permutations in random order, up to half of `size` from each group.

    No pair gives a second one until every pair of its group has given one.
    """

    def accepted(row: Permuted, outcome: Outcome) -> list[Question]:
        permuted, group = row.texts(cue_free=False)[1:], GROUPS[outcome.correct]
        found = [
            Question(
                f"q{content_id(seed, row.id, permuted[at])}",
                premise=permuted[at][0],
                hypothesis=permuted[at][1],
                label=outcome.label,
                group=group,
            )
            for at in np.flatnonzero(outcome.accepted)
        ]
        return sorted(found, key=lambda question: question.item)

    chosen: list[Question] = []
    for correct in GROUPS:
        by_pair = [accepted(*each) for each in audited if each[1].correct == correct]
        random.Random(seed).shuffle(by_pair)
        chosen += islice(filter(None, chain(*zip_longest(*by_pair))), size // 2)
    return sorted(chosen, key=lambda question: question.item)


def score_answers(
    questions: Sequence[Question], sheets: Mapping[str, Mapping[str, str]]
) -> pd.DataFrame:
    """Accuracy and macro F1 for each sheet, and Cohen's kappa for each two, overall and by group.

    A sheet maps items to labels. Each figure is over the `n` items that were answered.
    """
    for name, answers in sheets.items():
        if strangers := answers.keys() - {question.item for question in questions}:
            raise InputError(f"{name} has an item, {min(strangers)}, that is not in this study")
    by_group = {"all": questions} | {
        group: [each for each in questions if each.group == group] for group in GROUPS.values()
    }
    rows = [
        (name, group, *figure)
        for group, asked in by_group.items()
        for name, *figure in _figures({each.item: each.label for each in asked}, sheets)
    ]
    return pd.DataFrame(rows, columns=["sheet", "group", "metric", "value", "n"])


def _figures(
    gold: Mapping[str, str], sheets: Mapping[str, Mapping[str, str]]
) -> Iterator[tuple[str, str, float, int]]:
    def paired(*sources: Mapping[str, str]) -> Iterable[list[str]]:
        items = [item for item in gold if all(item in source for source in sources)]
        return ([source[item] for item in items] for source in sources)

    for name, answers in sheets.items():
        truth, given = paired(gold, answers)
        if truth:
            yield name, "accuracy", accuracy_score(truth, given), len(truth)
            yield name, "macro_f1", f1_score(truth, given, average="macro"), len(truth)
    for one, other in combinations(sheets, 2):
        first, second = paired(sheets[one], sheets[other])
        if len({*first, *second}) > 1:  # kappa is undefined if only one label was ever given
            yield f"{one} and {other}", "kappa", cohen_kappa_score(first, second), len(first)
