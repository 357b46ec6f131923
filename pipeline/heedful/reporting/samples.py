"""Sample generations, as Markdown."""

from collections.abc import Iterable, Mapping

from heedful.reporting.markdown import literal
from heedful.sources.examples import Example
from heedful.sources.identity import subset

SAMPLES = 10


def first_examples(examples: Iterable[Example], count: int) -> list[Example]:
    """Those with the lowest ids: nobody picks the good ones."""
    return sorted(subset(list(examples), count), key=lambda each: (each.group_id, each.id))


def samples_page(generations: Mapping[Example, Mapping[str, str]]) -> str:
    """Each method's text for the `first_examples`."""
    lines = ["# Sample generations", "", "Highlights are in bold."]
    for example in first_examples(generations, SAMPLES):
        sentences = [_marked(example, index) for index in range(len(example.sentences))]
        lines += ["", f"## Example {example.id}", "", " / ".join(filter(None, sentences))]
        lines += ["", "| method | text |", "| --- | --- |"]
        texts = [("reference", example.target), *generations[example].items()]
        lines += [f"| {method} | {literal(text)} |" for method, text in texts]
    return "\n".join(lines) + "\n"


def _marked(example: Example, index: int) -> str:
    pieces = example.pieces(index)
    return "".join(
        f"<b>{literal(text)}</b>" if marked else literal(text) for text, marked in pieces
    )
