"""Examples for focus control: sentences, a target and, optionally, highlights."""

from collections.abc import Iterator
from dataclasses import dataclass

from heedful.sources.identity import content_id
from heedful.sources.records import Record, clean
from heedful.sources.settings import Source


@dataclass(frozen=True)
class Example:
    id: str
    group_id: str  # shared by the examples that have the same sentences
    sentences: tuple[str, ...]
    target: str
    highlights: tuple[int, ...]  # the sentences that are highlighted, in whole or in part
    # (sentence, start, end) in characters. Of a sentence that has any, only these are highlighted.
    phrases: tuple[tuple[int, ...], ...]
    persona_lines: int  # in dialogue, how many of the first sentences are the persona

    @classmethod
    def of(
        cls,
        sentences: tuple[str, ...],
        target: str,
        highlights: tuple[int, ...] = (),
        phrases: tuple[tuple[int, ...], ...] = (),
        persona_lines: int = 0,
    ) -> "Example":
        marked = tuple(sorted({*highlights, *(phrase[0] for phrase in phrases)}))
        row_id = content_id(sentences, target, marked, persona_lines, *phrases)
        return cls(row_id, content_id(sentences), sentences, target, marked, phrases, persona_lines)

    def spans(self, sentence: int) -> list[tuple[int, int]]:
        """The highlighted (start, end) characters of one of the `highlights`."""
        phrases = [(start, end) for index, start, end in self.phrases if index == sentence]
        return phrases or [(0, len(self.sentences[sentence]))]


def parse_example(record: Record, source: Source) -> Iterator[Example]:
    sentences = record.texts("sentences")
    if not any(sentences):
        raise record.error("'sentences' is empty; fill it in or remove the row")
    highlights = record.indices("highlights", sentences) if "highlights" in record.fields else ()
    yield Example.of(sentences, record.text("target"), highlights, _phrases(record, highlights))


def _phrases(record: Record, highlights: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """The user counts characters in the text as it was written, and we in the cleaned text."""
    written, phrases = record.get("sentences"), set()
    given = record.fields.get("phrases") or []
    for phrase in given if isinstance(given, list) else [given]:
        match phrase:
            case [int(index), int(start), int(end)] if 0 <= index < len(
                written
            ) and 0 <= start < end <= len(written[index]):
                stop = len(clean(written[index][:end]))
                phrases.add((index, stop - len(clean(written[index][start:end])), stop))
            case _:
                raise record.error(
                    f"the phrase {phrase!r:.60} must be [sentence, start, end], within its sentence"
                )
    return tuple(sorted(phrase for phrase in phrases if phrase[0] not in highlights))
