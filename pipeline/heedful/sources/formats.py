"""From records to the typed table that a source's `format` names."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from heedful.errors import InputError
from heedful.sources.examples import Example
from heedful.sources.generation import parse_example, parse_input
from heedful.sources.identity import distinct
from heedful.sources.news import parse_article, parse_highlighted_article
from heedful.sources.pairs import Pair, parse_pair
from heedful.sources.personachat import parse_dialogue, parse_highlighted_reply
from heedful.sources.records import Record, column_key
from heedful.sources.settings import Source

FORMATS: dict[str, tuple[type, Callable[[Record, Source], Iterator[Any]]]] = {
    "nli": (Pair, parse_pair),
    "examples": (Example, parse_example),
    "personachat": (Example, parse_dialogue),
    "persona-highlights": (Example, parse_highlighted_reply),
    "cnn-dailymail": (Example, parse_article),
    "news-highlights": (Example, parse_highlighted_article),
}


# A column that only this format has.
_TELLING = {
    "persona_splits": "persona-highlights",
    "article_splits": "news-highlights",
    "turns": "personachat",
    "utterances": "personachat",
    "article": "cnn-dailymail",
}


def parse_any_example(record: Record, source: Source, *, targets: bool) -> Iterator[Example]:
    """In the format that the row's columns show. Without `targets`, each target is empty."""
    own = record.fields.keys() & {"text", "sentences"}
    if not own and (column := next((each for each in _TELLING if each in record.fields), None)):
        for example in FORMATS[_TELLING[column]][1](record, source):
            yield example if targets else replace(example, target="")
    else:
        yield parse_input(record, source, record.text("target") if targets else "")


@dataclass(frozen=True)
class Table:
    kind: type
    rows: list[Any]  # distinct, and sorted by id
    repeats: int

    def __str__(self) -> str:
        return f"{len(self.rows)} rows, and {self.repeats} exact repeats left out"


def parse(name: str, records: Iterable[Record], source: Source) -> Table:
    kind, parse_record = FORMATS[source.format]
    rows = [row for each in records if _wanted(each, source) for row in parse_record(each, source)]
    if not rows:
        condition = f" with {source.where}" if source.where else ""
        raise InputError(f"{name} has no rows{condition}")
    if kind is Pair and not any(row.label for row in rows):
        raise InputError(f"{name} has no labelled rows; check its label column, or its split")
    kept = distinct(rows)
    return Table(kind, kept, len(rows) - len(kept))


def _wanted(record: Record, source: Source) -> bool:
    return all(
        column_key(str(record.get(column_key(column)))) == column_key(value)
        for column, value in source.where.items()
    )
