"""Sample generations, as Markdown."""

import re
from collections.abc import Mapping

from heedful.sources.examples import Example
from heedful.sources.identity import subset

SAMPLES = 10


def samples_page(generations: Mapping[Example, Mapping[str, str]]) -> str:
    """Each method's text for the examples with the lowest ids: nobody picks the good ones."""
    lines = ["# Sample generations", "", "Highlights are in bold."]
    examples = sorted(subset(list(generations), SAMPLES), key=lambda row: (row.group_id, row.id))
    for example in examples:
        sentences = [_marked(example, index) for index in range(len(example.sentences))]
        lines += ["", f"## Example {example.id}", "", " / ".join(filter(None, sentences))]
        lines += ["", "| method | text |", "| --- | --- |"]
        texts = [("reference", example.target), *generations[example].items()]
        lines += [f"| {method} | {_literal(text)} |" for method, text in texts]
    return "\n".join(lines) + "\n"


def _marked(example: Example, index: int) -> str:
    sentence, text, done = example.sentences[index], "", 0
    for start, end in example.spans(index) if index in example.highlights else ():
        start = max(start, done)
        text += f"{_literal(sentence[done:start])}<b>{_literal(sentence[start:end])}</b>"
        done = max(done, end)
    return text + _literal(sentence[done:])


def _literal(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$#!@+-])", r"\\\1", re.sub(r"\s", " ", text))
