"""What a classifier is given: an NLI pair, or a single text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from heedful.sources.identity import content_id
from heedful.sources.labels import ENTAILMENT, NON_ENTAILMENT, THREE_WAY, parse_label, two_way
from heedful.sources.records import Record
from heedful.sources.settings import Source

Texts = tuple[str, ...]  # one or two

_FIRST, _SECOND = ("premise", "sentence1", "context"), ("hypothesis", "sentence2")
_SINGLE = ("text", "sentence")


@dataclass(frozen=True)
class Pair:
    id: str
    premise: str
    hypothesis: str  # empty for a single text
    label: str | None  # None where the annotators did not agree

    @classmethod
    def of(cls, premise: str, hypothesis: str, label: str | None) -> Pair:
        return cls(content_id(premise, hypothesis, label), premise, hypothesis, label)

    @property
    def group_id(self) -> str:
        return self.id

    @property
    def sides(self) -> Texts:
        return (self.premise, self.hypothesis) if self.hypothesis else (self.premise,)


def classes_of(pairs: Iterable[Pair]) -> tuple[str, ...]:
    """The outputs of an NLI classifier for these pairs."""
    return (ENTAILMENT, NON_ENTAILMENT) if two_way(pair.label for pair in pairs) else THREE_WAY


def parse_pair(record: Record, source: Source) -> Iterator[Pair]:
    yield Pair.of(record.text(*_FIRST), record.text(*_SECOND), parse_label(record, source))


def parse_sides(record: Record, source: Source) -> tuple[str, str]:
    """A premise and a hypothesis; or a text and "", if the row has no column of a pair."""
    paired = record.fields.keys() & {*_FIRST[:2], *_SECOND}
    if "text" in source.columns or (record.fields.keys() & set(_SINGLE) and not paired):
        return record.text(*_SINGLE), ""
    if not paired:
        raise record.error(
            f"no columns 'premise' and 'hypothesis', or 'text', among {', '.join(record.fields)};"
            " name yours under `columns`, as in --column text=NAME"
        )
    return record.text(*_FIRST), record.text(*_SECOND)
