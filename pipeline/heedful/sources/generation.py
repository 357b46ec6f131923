"""A user's own inputs for a generator: text with marks, or a list of sentences."""

from collections.abc import Iterator

from heedful.errors import InputError
from heedful.sources.examples import Example
from heedful.sources.marks import parse_marked
from heedful.sources.records import Record, clean
from heedful.sources.settings import Source


def parse_example(record: Record, source: Source) -> Iterator[Example]:
    yield parse_input(record, source, record.text("target"))


def parse_input(record: Record, source: Source, target: str) -> Example:
    if "sentences" in record.fields and "text" not in source.columns:
        sentences = record.texts("sentences")
        if not any(sentences):
            raise record.error("'sentences' is empty; fill it in or remove the row")
        whole = _highlights(record, sentences)
        return Example.of(sentences, target, whole, _phrases(record, whole))
    text = record.text("text")
    try:
        marked = parse_marked(text, target)
    except InputError as error:
        raise record.error(str(error)) from None
    whole = _highlights(record, marked.sentences)
    phrases = tuple(phrase for phrase in marked.phrases if phrase[0] not in whole)
    return Example.of(marked.sentences, target, (*whole, *marked.highlights), phrases)


def _highlights(record: Record, sentences: tuple[str, ...]) -> tuple[int, ...]:
    # CNN/DailyMail's `highlights` are its summary, which a user may have named as the target.
    if (
        record.fields.get("highlights") is record.fields.get("target")
        or "highlights" not in record.fields
    ):
        return ()
    return record.indices("highlights", sentences)


def _phrases(record: Record, highlights: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """The user counts characters in the text as it was written, and we in the cleaned text."""
    written, phrases = record.listed("sentences"), set()
    given = record.listed("phrases") if "phrases" in record.fields else []
    given = given if isinstance(given, list) else [given]
    record.require_within("phrases", len(given), "highlights")
    for phrase in given:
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
