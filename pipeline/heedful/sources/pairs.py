"""NLI pairs and their labels."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from heedful.sources.identity import content_id
from heedful.sources.records import Record, column_key
from heedful.sources.settings import Source

ENTAILMENT, NON_ENTAILMENT = "entailment", "non-entailment"
THREE_WAY = (ENTAILMENT, "neutral", "contradiction")
UNREADABLE = "unreadable"  # the extra output of a model that can abstain; never a gold label
_SPELLINGS = {
    **{spelling: label for label in THREE_WAY for spelling in (label, label[0])},
    "non_entailment": NON_ENTAILMENT,
    "not_entailment": NON_ENTAILMENT,
}


@dataclass(frozen=True)
class Pair:
    id: str
    premise: str
    hypothesis: str
    label: str | None  # None where the annotators did not agree

    @classmethod
    def of(cls, premise: str, hypothesis: str, label: str | None) -> "Pair":
        return cls(content_id(premise, hypothesis, label), premise, hypothesis, label)

    @property
    def group_id(self) -> str:
        return self.id


def label_named(name: str) -> str | None:
    """The label that a data set or checkpoint means by `name`, if it is an NLI label at all."""
    return _SPELLINGS.get(column_key(name))


def classes_of(pairs: Iterable[Pair]) -> tuple[str, ...]:
    """The outputs of a classifier for these pairs."""
    two_way = any(pair.label == NON_ENTAILMENT for pair in pairs)
    return (ENTAILMENT, NON_ENTAILMENT) if two_way else THREE_WAY


def parse_pair(record: Record, source: Source) -> Iterator[Pair]:
    yield Pair.of(
        record.text("premise", "sentence1", "context"),
        record.text("hypothesis", "sentence2"),
        parse_label(record, source),
    )


def parse_label(record: Record, source: Source) -> str | None:
    # SNLI and GLUE files can have both columns; there `label` is one annotator's opinion.
    gold = "gold_label" in record.fields and "label" not in source.columns
    value = record.get("gold_label" if gold else "label")
    # A column of integers with a gap in it is saved as floats.
    name = "" if value is None else str(value).strip().removesuffix(".0")
    if name in ("", "-", "-1"):
        return None
    if re.fullmatch(r"[0-9]+", name):
        if source.labels is None or int(name) >= len(source.labels):
            raise record.error(
                f"the label {name} has no name; give the source's `labels` in their order,"
                " such as [entailment, neutral, contradiction]"
            )
        name = source.labels[int(name)]
    if (label := label_named(name)) is None:
        raise record.error(
            f"unknown label {name!r}; use {', '.join(THREE_WAY)}, {NON_ENTAILMENT}, or - for none"
        )
    return label
