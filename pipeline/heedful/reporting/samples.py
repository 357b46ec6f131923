"""Sample generations, as Markdown."""

from collections.abc import Mapping

from heedful.reporting.markdown import literal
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
        lines += [f"| {method} | {literal(text)} |" for method, text in texts]
    return "\n".join(lines) + "\n"


def _marked(example: Example, index: int) -> str:
    pieces = example.pieces(index)
    return "".join(
        f"<b>{literal(text)}</b>" if marked else literal(text) for text, marked in pieces
    )
