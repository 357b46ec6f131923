"""Examples for focus control: sentences, a target and, optionally, highlights."""

from collections.abc import Iterator
from dataclasses import dataclass

from heedful.sources.identity import content_id
from heedful.sources.records import Record
from heedful.sources.settings import Source


@dataclass(frozen=True)
class Example:
    id: str
    group_id: str  # shared by the examples that have the same sentences
    sentences: tuple[str, ...]
    target: str
    highlights: tuple[int, ...]
    persona_lines: int  # in dialogue, how many of the first sentences are the persona

    @classmethod
    def of(
        cls,
        sentences: tuple[str, ...],
        target: str,
        highlights: tuple[int, ...] = (),
        persona_lines: int = 0,
    ) -> "Example":
        row_id = content_id(sentences, target, highlights, persona_lines)
        return cls(row_id, content_id(sentences), sentences, target, highlights, persona_lines)


def parse_example(record: Record, source: Source) -> Iterator[Example]:
    sentences = record.texts("sentences")
    if not any(sentences):
        raise record.error("'sentences' is empty; fill it in or remove the row")
    highlights = record.indices("highlights", sentences) if "highlights" in record.fields else ()
    yield Example.of(sentences, record.text("target"), highlights)
