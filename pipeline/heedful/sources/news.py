"""CNN/DailyMail articles, and sets of highlights on them."""

import re
from collections.abc import Iterator

from heedful.sources.examples import Example
from heedful.sources.records import Record
from heedful.sources.sentences import split_sentences
from heedful.sources.settings import Source

# From Penn Treebank tokens back to text. Ordinary text passes through unchanged.
_DETOKENISE = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"-l[rsc]b-", "("),
        (r"-r[rsc]b-", ")"),
        (r"(?<!`)` (.{1,400}?) '(?= |$)", r"'\1'"),
        (r"`` ?| ?''", '"'),
        (r"` ", "'"),
        (r" (?=(?:[.,!?;:%)]+|n't|'(?:s|m|d|re|ve|ll))(?!\w))", ""),
        (r"(?<=s) '(?= )", "'"),
        (r"(?<=[($£€]) ", ""),
    ]
]


def parse_article(record: Record, source: Source) -> Iterator[Example]:
    sentences = split_sentences(record.text("article"))
    record.require_within("article", len(sentences), "sentences")
    yield Example.of(tuple(map(_sentence, sentences)), _summary(record.text("highlights")))


def parse_highlighted_article(record: Record, source: Source) -> Iterator[Example]:
    sentences = record.texts("article_splits")
    yield Example.of(
        tuple(map(_sentence, sentences)),
        _summary(record.text("summary")),
        record.indices("highlight_split_index", sentences),
    )


def _summary(text: str) -> str:
    return " ".join(_sentence(line) for line in text.split("\n") if line.strip())


def _sentence(text: str) -> str:
    """Copies of this data differ in their spacing and in having final stops; make them alike."""
    text = " ".join(text.split())
    for pattern, replacement in _DETOKENISE:
        text = pattern.sub(replacement, text)
    return f"{text}." if text[-1:].isalnum() else text
