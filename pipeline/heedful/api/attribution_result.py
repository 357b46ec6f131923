"""Sentence scores, as a table, as text and in a notebook."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path

import pandas as pd

from heedful.api.outputs import output_file
from heedful.focus.ranking import Attribution
from heedful.sources.examples import Example
from heedful.sources.export import export

_SHOWN = 10


@dataclass(frozen=True)
class Scored:
    row: int
    sentence_index: int
    sentence: str
    score: float | None  # None if the sentence was cut off


@dataclass(frozen=True)
class ScoredForOutput(Scored):
    output: str


@dataclass(frozen=True, repr=False)
class Attributions:
    rows: list[tuple[Example, Attribution]]
    generated: bool  # the targets are the model's own output

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(map(vars, self._scored()))

    def save(self, path: str | Path) -> None:
        export(output_file(path), ScoredForOutput if self.generated else Scored, self._scored())

    def __repr__(self) -> str:
        blocks = []
        for example, found in self.rows[:_SHOWN]:
            (best,) = found.top(1)
            source = example.sentences[best].strip()
            blocks.append(f"{example.target!r}\n  draws most on sentence {best}: {source!r}")
        return "\n".join([*blocks, *self._more()])

    def _repr_html_(self) -> str:
        blocks = []
        for example, found in self.rows[:_SHOWN]:
            scores, shades = found.by_sentence(), found.shades()
            sentences = " ".join(
                f'<span title="{score:.3g}" style="background:rgba(255,170,0,'
                f'{0.6 * shades[at]:.2f})">{escape(example.sentences[at])}</span>'
                for at, score in scores.items()
            )
            blocks.append(f"<p>{sentences}<br>→ <b>{escape(example.target)}</b></p>")
        body = "".join([*blocks, *self._more()])
        # A notebook would otherwise typeset what stands between two dollar signs.
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'

    def _more(self) -> list[str]:
        return [f"… and {len(self.rows) - _SHOWN} more rows"] * (len(self.rows) > _SHOWN)

    def _scored(self) -> Iterator[Scored]:
        for row, (example, found) in enumerate(self.rows):
            scores = found.by_sentence()
            for index, sentence in enumerate(example.sentences):
                if sentence:
                    cells = (row, index, sentence.strip(), scores.get(index))
                    yield (
                        ScoredForOutput(*cells, example.target)
                        if self.generated
                        else Scored(*cells)
                    )
